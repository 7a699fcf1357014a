use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::*;
use api::{EventKind, Game, History, Snapshot, Tick, Trial, first_difference};

#[track_caller]
fn assert_same(found: &[(u64, Report)], wanted: &[(u64, Report)], case: &str) {
    for (found, wanted) in found.iter().zip(wanted) {
        assert_eq!(found, wanted, "{case}");
    }
}

#[test]
fn restoring_at_any_tick_gives_the_same_bits_on_every_later_one() {
    let (mut cut, mut asleep) = (0, 0);
    for seed in seeds(4) {
        let policy = [Policy::Local, Policy::Local, Policy::Uniform, Policy::Adaptive][seed as usize % 4];
        let (mut world, mut ticker) = (brawl::arena(seed), ticker(policy));
        let (mut snapshots, mut first) = (Vec::new(), Vec::new());
        for _ in 0..170 {
            snapshots.push(ticker.save(&mut world));
            first.extend(brawl::run(seed, &mut world, &mut ticker, 1));
            asleep += world.bodies.iter().filter(|(_, body)| body.is_dynamic() && body.is_sleeping()).count();
        }
        cut += first.iter().filter(|(_, report)| report.is_cut()).count();
        for (tick, snapshot) in snapshots.iter().enumerate().rev() {
            ticker.restore(&mut world, snapshot);
            let again = brawl::run(seed, &mut world, &mut ticker, if tick % 40 == 0 { 100 } else { 3 });
            assert_same(&again, &first[tick..], &format!("seed {seed} from {tick}"));
        }
    }
    assert!(cut > 50 && asleep > 20, "{cut} cut ticks, {asleep} sleepers");
}

#[test]
fn a_future_that_was_rolled_back_leaves_no_trace() {
    for seed in seeds(4) {
        let first = brawl::run(seed, &mut brawl::arena(seed), &mut Ticker::default(), 70);
        let (mut world, mut ticker) = (brawl::arena(seed), Ticker::default());
        for wanted in first.chunks(2) {
            let snapshot = ticker.save(&mut world);
            brawl::run(seed + 1000, &mut world, &mut ticker, 3);
            ticker.restore(&mut world, &snapshot);
            assert_same(&brawl::run(seed, &mut world, &mut ticker, 2), wanted, &format!("seed {seed}"));
        }
    }
}

#[test]
fn bytes_give_another_machine_the_same_future() {
    for seed in seeds(4) {
        let first = brawl::run(seed, &mut brawl::arena(seed), &mut Ticker::default(), 190);
        let (mut world, mut ticker) = (brawl::arena(seed), Ticker::default());
        for tick in (0..160).step_by(16) {
            let snapshot = Snapshot::from_bytes(&ticker.save(&mut world).to_bytes().unwrap()).unwrap();
            let (mut far_world, mut far_ticker) = (PhysicsWorld::default(), Ticker::default());
            far_ticker.restore(&mut far_world, &snapshot);
            assert_eq!(far_ticker.touches().collect::<Vec<_>>(), ticker.touches().collect::<Vec<_>>());
            assert_eq!(far_ticker.last_report(), ticker.last_report());
            let again = brawl::run(seed, &mut far_world, &mut far_ticker, 30);
            assert_same(&again, &first[tick..], &format!("seed {seed} from {tick}"));
            brawl::run(seed, &mut world, &mut ticker, 16);
        }
    }
}

/// Another layout under the same format and version would be misread. Raise the format, and keep a new fixture.
#[test]
fn format_1_of_the_first_release_opens_and_plays_on() {
    let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
    ticker.restore(&mut world, &Snapshot::from_bytes(SNAPSHOT_1).unwrap());
    assert!(world.bodies.len() > 5 && ticker.touches().count() > 0);
    assert_eq!(ticker.tick(&mut world).tick(), 41);
}

#[test]
fn the_level_is_not_copied() {
    let level = || {
        let mut world = PhysicsWorld::default();
        let ground = world.insert_collider(rough_ground(500.0, 5000), None);
        (world, ground)
    };
    let ((mut world, ground), mut ticker) = (level(), Ticker::default());
    add_ball(&mut world, v(0.0, 0.6), v(5.0, 0.0));
    (0..20).for_each(|_| _ = ticker.tick(&mut world));
    let snapshot = ticker.save(&mut world);
    assert!(Arc::ptr_eq(
        &snapshot.colliders()[ground].shared_shape().0,
        &world.colliders[ground].shared_shape().0
    ));

    let lean = snapshot.to_bytes_without_level().unwrap();
    assert!(lean.len() * 20 < snapshot.to_bytes().unwrap().len());
    assert!(Snapshot::from_bytes(&lean).unwrap_err().to_string().contains("a mesh that this level lacks"));
    let ((mut far_world, _), mut far_ticker) = (level(), Ticker::default());
    let received = Snapshot::from_bytes_in_level(&lean, &far_world.colliders).unwrap();
    far_ticker.restore(&mut far_world, &received);
    for _ in 0..30 {
        assert_eq!(far_ticker.tick(&mut far_world), ticker.tick(&mut world));
        assert_eq!(first_difference(&world.bodies, &far_world.bodies), None);
    }
}

#[test]
fn damaged_bytes_are_refused() {
    let bytes = Ticker::default().save(&mut brawl::arena(1)).to_bytes().unwrap();
    for place in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[place] ^= 1 << (place % 8);
        assert!(
            Snapshot::from_bytes(&damaged).is_err() && Snapshot::from_bytes(&bytes[..place]).is_err(),
            "{place}"
        );
    }
    assert!(Snapshot::from_bytes(&bytes[..200]).unwrap_err().to_string().contains("damaged or cut off"));
}

#[test]
fn a_difference_names_the_first_body_and_field() {
    let mut world = space();
    let [a, b, c] = [0.0, 2.0, 4.0].map(|x| add_ball(&mut world, v(x, 0.0), Vector::ZERO));
    let before = world.bodies.clone();
    let found = |world: &PhysicsWorld| {
        first_difference(&before, &world.bodies).map(|found| (found.body, found.field))
    };
    assert_eq!(found(&world), None);
    world.remove_body(c);
    assert_eq!(found(&world), Some((c, "present")));
    world.bodies[b].set_angvel(about_z(1e-30), true);
    assert_eq!(found(&world), Some((b, "spin")));
    world.bodies[a].sleep();
    let text = first_difference(&before, &world.bodies).unwrap().to_string();
    assert_eq!(text, "body 0: `asleep` is false in one and true in the other");
}

#[test]
fn a_history_drops_what_was_rolled_back() {
    let (mut world, mut ticker, mut history) = (space(), Ticker::default(), History::new(4));
    for tick in 1..=6 {
        ticker.tick(&mut world);
        history.push(ticker.save(&mut world), tick);
    }
    assert_eq!(history.ticks().collect::<Vec<_>>(), [3, 4, 5, 6]);
    ticker.roll_back(&mut world, history.get(3).unwrap().0);
    ticker.tick(&mut world);
    history.push(ticker.save(&mut world), 40);
    assert_eq!((history.ticks().collect::<Vec<_>>(), *history.get(4).unwrap().1), (vec![3, 4], 40));
}

#[test]
fn an_event_is_new_once_however_often_its_tick_runs() {
    let (mut world, mut ticker) = (space(), Ticker::default());
    let shot = add_ball(&mut world, v(0.0, 0.0), v(30.0, 0.0));
    add_ball(&mut world, v(4.0, 0.0), Vector::ZERO);
    let bystander = add_ball(&mut world, v(0.0, 4.0), Vector::ZERO);
    let start = ticker.save(&mut world);
    let mut hits = |velocity: Vector| {
        ticker.roll_back(&mut world, &start);
        world.bodies[shot].set_linvel(velocity, true);
        let reports: Vec<_> = (0..14).map(|_| ticker.tick(&mut world)).collect();
        let began =
            reports.iter().flat_map(Report::events).filter(|event| event.kind == EventKind::ContactBegan);
        (
            reports[13].is_replay(),
            began.map(|event| (event.b.body == Some(bystander), event.replayed)).collect::<Vec<_>>(),
        )
    };
    assert_eq!(hits(v(30.0, 0.0)), (false, vec![(false, false)]));
    assert_eq!(hits(v(30.0, 0.0)), (true, vec![(false, true)]));
    assert_eq!(hits(v(22.0, 0.0)), (true, vec![(false, true)]), "the same crash, two ticks later");
    assert_eq!(hits(v(0.0, 30.0)), (true, vec![(true, false)]), "another crash");
    assert_eq!(hits(v(30.0, 0.0)), (true, vec![(false, true)]), "the first crash is back");

    ticker.restore(&mut world, &start);
    let reports: Vec<_> = (0..14).map(|_| ticker.tick(&mut world)).collect();
    assert!(reports.iter().all(|report| !report.is_replay()));
    assert_eq!(
        reports.iter().flat_map(Report::events).map(|event| event.replayed).collect::<Vec<_>>(),
        [false; 2]
    );
}

/// Kicks a ball on its tenth call.
#[derive(Clone)]
struct Kicker {
    ball: RigidBodyHandle,
    calls: u32,
    hidden: Option<Arc<AtomicU32>>,
}

impl Game for Kicker {
    fn on_tick(&mut self, tick: &mut Tick<'_, PhysicsWorld>) {
        self.calls =
            self.hidden.as_ref().map_or(self.calls, |count| count.fetch_add(1, Ordering::Relaxed)) + 1;
        if self.calls == 10 {
            tick.world.bodies[self.ball].apply_impulse(Vector::X, true);
        }
    }
}

#[test]
fn the_sync_test_finds_hidden_state() {
    let mut world = space();
    let [_, ball] = [0.0, 3.0].map(|x| add_ball(&mut world, v(x, 0.0), v(0.0, 1.0)));
    let mut test = |hidden| {
        Trial::new(&mut world, &Ticker::default()).game(Kicker { ball, calls: 0, hidden }).sync_test(30, 4)
    };
    let sound = test(None).unwrap();
    assert_eq!((sound.rollbacks, sound.desync), (30, None));
    let desync = test(Some(Arc::default())).unwrap().desync.unwrap();
    assert_eq!((desync.tick, desync.body.as_deref(), desync.field), (4, Some("body1"), "position"));
    assert!(Trial::new(&mut world, &Ticker::default()).sync_test(30, 0).is_err());
}
