//! The flight recorder.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::*;
use api::Replay;
use tickwright::Recording;

fn dumped(ticker: &Ticker) -> Recording {
    Recording::from_bytes(ticker.clip().unwrap().to_bytes()).unwrap()
}

/// Each tick's hash and report, from the keyframe before `near` on. It fails if the replay diverges.
#[track_caller]
fn replayed(recording: &Recording, near: u64) -> Vec<(u64, Report)> {
    let (mut replay, mut world, mut ticker) = Replay::start_near(recording, near).unwrap();
    replay.check(&world.bodies).unwrap();
    let mut run = Vec::new();
    while replay.prepare(&mut world, &mut ticker) {
        let report = ticker.tick(&mut world);
        replay.check(&world.bodies).unwrap();
        run.push((state_hash(&world.bodies), report));
    }
    run
}

fn poses(world: &PhysicsWorld) -> Vec<String> {
    let mut poses: Vec<_> = world.bodies.iter().map(|(_, body)| format!("{:?}", body.position())).collect();
    poses.sort();
    poses
}

fn watched(recording: &Recording) -> PhysicsWorld {
    let (mut replay, mut world, mut ticker) = Replay::start(recording).unwrap();
    while replay.prepare(&mut world, &mut ticker) {
        replay.show(&mut world, &mut ticker);
    }
    assert_eq!(ticker.ticks(), recording.ticks());
    world
}

/// As if another version of Rapier had made it, so that its snapshots do not open.
fn from_another_engine(bytes: &[u8]) -> Recording {
    let (mut rest, mut entries) = (&bytes[8..], Vec::new());
    while let Some((head, tail)) = rest.split_first_chunk::<12>() {
        let (packed, next) = tail.split_at(u32::from_le_bytes(*head.first_chunk().unwrap()) as usize);
        entries.extend(miniz_oxide::inflate::decompress_to_vec(packed).unwrap());
        rest = next;
    }
    let version = api::rapier::VERSION.as_bytes();
    for place in memchr::memmem::find_iter(&entries, version).collect::<Vec<_>>() {
        entries[place] = b'9';
    }
    let (packed, length) =
        (miniz_oxide::deflate::compress_to_vec(&entries, 1), (entries.len() as u32).to_le_bytes());
    let sum = crc32fast::hash(&[&length[..], &packed].concat()).to_le_bytes();
    Recording::from_bytes(
        [&bytes[..8], &(packed.len() as u32).to_le_bytes(), &length, &sum, &packed].concat(),
    )
    .unwrap()
}

#[test]
fn it_starts_at_any_tick_keeps_the_end_and_replays_bit_for_bit() {
    for seed in seeds(16) {
        let (mut world, mut ticker) = (brawl::arena(seed), Ticker::default());
        let mut run = brawl::run(seed, &mut world, &mut ticker, seed * 7);
        ticker.start_flight_recorder(&mut world, 1.0).unwrap();
        for (more, lengths) in [(45, 45..=45), (70, 60..=91), (70, 60..=91), (70, 60..=91)] {
            run.extend(brawl::run(seed, &mut world, &mut ticker, more));
            let recording = dumped(&ticker);
            let first = recording.first_tick();
            assert_eq!((recording.ticks(), recording.caveats()), (ticker.ticks(), vec![]));
            assert!(lengths.contains(&(recording.ticks() - first)), "seed {seed}: from {first}");
            assert_eq!(replayed(&recording, 0), run[first as usize..], "seed {seed}");
            assert_eq!(poses(&watched(&recording)), poses(&world), "seed {seed}");
        }
    }
}

#[test]
fn it_starts_in_the_middle_of_a_crash() {
    let (mut world, mut ticker) = (space(), Ticker::default());
    for place in 0..6_u8 {
        add_ball(&mut world, v(f32::from(place) * 1.4, 0.0), v(if place == 0 { 40.0 } else { 0.0 }, 0.0));
    }
    assert!(ticker.tick(&mut world).is_cut());
    ticker.start_flight_recorder(&mut world, 5.0).unwrap();
    assert!(ticker.tick(&mut world).is_cut());
    let recording = dumped(&ticker);
    assert_eq!((recording.first_tick(), replayed(&recording, 0)[0].0), (1, state_hash(&world.bodies)));
}

#[test]
fn a_joint_that_comes_and_goes_between_two_ticks_wakes_its_bodies_in_the_replay_too() {
    for removes_body in [false, true] {
        let (mut world, mut ticker) = (space(), Ticker::default());
        let [a, b] = [0.0, 5.0].map(|x| add_ball(&mut world, v(x, 0.0), Vector::ZERO));
        (0..200).for_each(|_| _ = ticker.tick(&mut world));
        assert!(world.bodies[a].is_sleeping());
        ticker.start_flight_recorder(&mut world, 5.0).unwrap();
        let joint = world.impulse_joints.insert(a, b, hinge(), true);
        match removes_body {
            true => _ = world.remove_body(b),
            false => _ = world.impulse_joints.remove(joint, true),
        }
        (0..60).for_each(|_| _ = ticker.tick(&mut world));
        assert_eq!(replayed(&dumped(&ticker), 0)[59].0, state_hash(&world.bodies));
    }
}

/// Its answers depend on a number that only the game knows.
struct Weather(f32);

impl PhysicsHooks for Weather {
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        let is_level = pair.rigid_body1.is_none() || pair.rigid_body2.is_none();
        (is_level || self.0.sin() < 0.5).then_some(SolverFlags::COMPUTE_RIGID_IMPULSES)
    }

    fn filter_intersection_pair(&self, _: &PairFilterContext) -> bool {
        self.0.cos() > 0.0
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        if context.collider1.into_raw_parts().0.is_multiple_of(3) {
            context.update_as_oneway_platform(Vector::Y, 1.2);
        }
        let Some(rigid) = context.rigid_mut() else { return };
        (*rigid.friction, *rigid.restitution) = (self.0.sin().abs(), self.0.cos().abs() / 2.0);
        rigid.solver_contacts.reverse();
        rigid.solver_contacts.iter_mut().for_each(|contact| contact.tangent_velocity.x = self.0.sin());
    }
}

fn play_in_weather(
    seed: u64,
    world: &mut PhysicsWorld,
    ticker: &mut Ticker,
    ticks: u64,
) -> Vec<(u64, Report)> {
    let one = |_| {
        brawl::play(seed, world, ticker);
        let report = ticker.tick_with(world, &Weather(ticker.ticks() as f32 / 9.0), &());
        (state_hash(&world.bodies), report)
    };
    (0..ticks).map(one).collect()
}

fn hooked_arena(seed: u64) -> PhysicsWorld {
    let mut world = brawl::arena(seed);
    world.colliders.iter_mut().for_each(|(_, collider)| collider.set_active_hooks(ActiveHooks::all()));
    world
}

#[test]
fn hooks_replay_without_their_code() {
    for seed in seeds(8) {
        let (mut world, mut ticker) = (hooked_arena(seed), Ticker::default());
        ticker.start_flight_recorder(&mut world, 1.5).unwrap();
        let run = play_in_weather(seed, &mut world, &mut ticker, 150);
        let recording = dumped(&ticker);
        assert_eq!(replayed(&recording, 0), run[recording.first_tick() as usize..], "seed {seed}");
        assert_ne!(run, brawl::run(seed, &mut hooked_arena(seed), &mut Ticker::default(), 150));
    }
}

#[test]
fn a_long_one_is_entered_at_a_keyframe() {
    let (mut world, mut ticker) = (brawl::arena(2), Ticker::default());
    ticker.start_flight_recorder(&mut world, 60.0).unwrap();
    let run = brawl::run(2, &mut world, &mut ticker, 1300);
    let recording = dumped(&ticker);
    assert_eq!(recording.keyframes().collect::<Vec<_>>(), [0, 600, 1200]);
    for (near, start) in [(0, 0), (599, 0), (700, 600), (9999, 1200)] {
        assert_eq!(replayed(&recording, near), run[start..]);
    }
}

#[test]
fn on_another_engine_it_plays_from_its_description_and_can_be_watched() {
    let (mut world, mut ticker) = (hooked_arena(5), Ticker::default());
    play_in_weather(5, &mut world, &mut ticker, 100);
    ticker.start_flight_recorder(&mut world, 5.0).unwrap();
    let start = poses(&world);
    play_in_weather(5, &mut world, &mut ticker, 90);
    let recording = from_another_engine(&ticker.clip().unwrap().to_bytes());
    let caveats = recording.caveats();
    assert!(caveats[0].contains("Rapier 9.") && caveats[1].contains("middle of a game"), "{caveats:?}");
    assert_eq!(poses(&watched(&recording)), poses(&world));

    let (mut replay, mut again, mut ticker) = Replay::start(&recording).unwrap();
    assert_eq!(
        (poses(&again), replay.check(&again.bodies), again.narrow_phase.contact_pairs().count()),
        (start, Ok(()), 0)
    );
    while replay.prepare(&mut again, &mut ticker) {
        ticker.tick(&mut again);
    }
    assert_eq!((ticker.ticks(), again.bodies.len()), (190, world.bodies.len()));
}

#[test]
fn ticks_that_are_rolled_back_leave_it_and_a_far_jump_starts_it_anew() {
    let (mut world, mut ticker) = (brawl::arena(3), Ticker::default());
    ticker.start_flight_recorder(&mut world, 0.5).unwrap();
    let (start, mut run) = (ticker.save(&mut world), Vec::new());
    for _ in 0..30 {
        let snapshot = ticker.save(&mut world);
        brawl::run(99, &mut world, &mut ticker, 4);
        ticker.restore(&mut world, &snapshot);
        run.extend(brawl::run(3, &mut world, &mut ticker, 5));
    }
    ticker.restore(&mut world, &start);
    let before = dumped(&ticker);
    assert_eq!(replayed(&before, 0), run[before.first_tick() as usize..]);
    brawl::run(3, &mut world, &mut ticker, 20);
    assert_eq!(replayed(&dumped(&ticker), 0), run[1..20]);
}

#[test]
fn after_a_panic_it_has_the_changes_that_led_to_it() {
    let (mut world, mut ticker) = (brawl::arena(1), Ticker::default());
    ticker.start_flight_recorder(&mut world, 0.2).unwrap();
    brawl::run(1, &mut world, &mut ticker, 40);
    struct Broken;
    impl PhysicsHooks for Broken {
        fn filter_contact_pair(&self, _: &PairFilterContext) -> Option<SolverFlags> {
            panic!("the game's own fault")
        }
    }
    let culprit = ColliderBuilder::ball(9.0).active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS);
    let (culprit, _) = world.insert(RigidBodyBuilder::dynamic(), culprit);
    assert!(catch_unwind(AssertUnwindSafe(|| ticker.tick_with(&mut world, &Broken, &()))).is_err());

    let recording = dumped(&ticker);
    assert!(recording.is_unfinished() && recording.ticks() == 40);
    let (mut replay, mut again, mut ticker) = Replay::start(&recording).unwrap();
    while replay.prepare(&mut again, &mut ticker) && replay.tick() <= 40 {
        ticker.tick(&mut again);
        assert!(replay.check(&again.bodies).is_ok() && !again.bodies.contains(culprit));
    }
    assert!(again.bodies.contains(culprit));
}

#[test]
fn a_body_that_is_not_finite_is_not_finite_again() {
    let (mut world, mut ticker) = (space(), Ticker::default());
    let ball = add_ball(&mut world, v(0.0, 0.0), v(1.0, 0.0));
    ticker.start_flight_recorder(&mut world, 0.1).unwrap();
    (0..30).for_each(|_| _ = ticker.tick(&mut world));
    world.bodies[ball].add_force(v(f32::NAN, 0.0), true);
    assert_eq!(ticker.tick(&mut world).not_finite(), [ball]);
    assert_eq!(replayed(&dumped(&ticker), 0).last().unwrap().1.not_finite(), [ball]);
}

#[test]
fn its_memory_stops_growing_in_a_game_that_names_every_bullet() {
    let (mut world, mut ticker) = (space(), Ticker::default());
    ticker.start_flight_recorder(&mut world, 0.5).unwrap();
    let mut bullets = std::collections::VecDeque::new();
    let mut play = |ticks| {
        for _ in 0..ticks {
            let (lane, name) = ((ticker.ticks() % 10) as f32, format!("bullet{}", ticker.ticks()));
            bullets.push_back(add_ball(&mut world, v(0.0, lane * 3.0), v(50.0, 0.0)));
            ticker.recorder().unwrap().name(bullets[bullets.len() - 1], &name);
            bullets.drain(..bullets.len().saturating_sub(8)).for_each(|old| _ = world.remove_body(old));
            ticker.tick(&mut world);
        }
    };
    play(600);
    let grown = allocation_counter::measure(|| play(3000)).bytes_current;
    assert!(grown < 30_000, "{grown} bytes");
    let (replay, world, _) = Replay::start(&dumped(&ticker)).unwrap();
    assert!(world.bodies.iter().all(|(body, _)| replay.name(body).is_some()));
}

#[test]
fn a_wrong_length_or_a_second_recorder_is_refused() {
    let (mut world, mut ticker) = (space(), Ticker::default());
    for seconds in [0.0, -1.0, f64::NAN, 1e9] {
        assert!(
            ticker.start_flight_recorder(&mut world, seconds).unwrap_err().to_string().contains("`seconds`")
        );
    }
    ticker.start_recording(&mut world).unwrap();
    assert!(ticker.start_flight_recorder(&mut world, 1.0).is_err() && ticker.clip().is_none());
}

#[test]
fn format_2_opens_plays_and_can_be_watched() {
    let recording = Recording::from_bytes(RECORDING_2).unwrap();
    assert_eq!((recording.first_tick(), recording.ticks(), recording.has_motion()), (30, 60, true));
    let (mut replay, mut world, mut ticker) = Replay::start(&recording).unwrap();
    let (start, mut diverged) = (poses(&world), false);
    assert_eq!(replay.check(&world.bodies), Ok(()));
    while replay.prepare(&mut world, &mut ticker) {
        ticker.tick(&mut world);
        diverged |= replay.check(&world.bodies).is_err();
    }
    assert!(!diverged || !recording.caveats().is_empty());
    assert_ne!(poses(&watched(&recording)), start);
}
