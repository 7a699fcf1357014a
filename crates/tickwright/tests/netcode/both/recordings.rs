use super::*;
use api::{Divergence, Replay};
use tickwright::Recording;

fn recorded(seed: u64, ticks: u64) -> (Vec<u8>, Vec<(u64, Report)>) {
    let (mut world, mut ticker) = (brawl::arena(seed), Ticker::default());
    ticker.start_recording(&mut world).unwrap();
    let run = brawl::run(seed, &mut world, &mut ticker, ticks);
    (ticker.finish_recording(), run)
}

fn replayed(recording: &Recording) -> Result<Vec<(u64, Report)>, Divergence> {
    let (mut replay, mut world, mut ticker) = Replay::start(recording).unwrap();
    replay.check(&world.bodies)?;
    let mut run = Vec::new();
    while replay.prepare(&mut world, &mut ticker) {
        let report = ticker.tick(&mut world);
        replay.check(&world.bodies)?;
        run.push((state_hash(&world.bodies), report));
    }
    Ok(run)
}

#[test]
fn a_game_replays_without_its_code() {
    let failures = seeds(16).filter_map(|seed| {
        let (bytes, run) = recorded(seed, 220);
        let recording = Recording::from_bytes(bytes).unwrap();
        assert_eq!((recording.ticks(), recording.caveats()), (220, vec![]));
        match replayed(&recording) {
            // Equal reports may differ in what they counted, and the budget follows from that.
            Ok(again) => (format!("{again:?}") != format!("{run:?}"))
                .then(|| format!("seed {seed}: the reports differ")),
            Err(divergence) => Some(format!("seed {seed}: {divergence}")),
        }
    });
    assert_eq!(failures.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_kind_of_level_is_recorded() {
    for level in own_levels().into_iter().chain([SharedShape::halfspace(Vector::Y)]) {
        let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
        world.insert_collider(ColliderBuilder::new(level), None);
        let body = world.insert(RigidBodyBuilder::dynamic().translation(v(0.3, 2.0)), block(0.8, 0.5)).0;
        ticker.start_recording(&mut world).unwrap();
        (0..70).for_each(|_| _ = ticker.tick(&mut world));
        assert!(world.bodies[body].translation().y > 0.0);
        assert_eq!(replayed(&Recording::from_bytes(ticker.finish_recording()).unwrap()).unwrap().len(), 70);
    }
}

#[test]
fn format_1_opens_and_plays_and_says_why_it_diverges() {
    let recording = Recording::from_bytes(RECORDING_1).unwrap();
    let (mut replay, mut world, mut ticker) = Replay::start(&recording).unwrap();
    assert_eq!((replay.check(&world.bodies), world.bodies.len()), (Ok(()), 10));
    let mut diverged = false;
    while replay.prepare(&mut world, &mut ticker) {
        ticker.tick(&mut world);
        diverged |= replay.check(&world.bodies).is_err();
    }
    assert!(diverged && recording.caveats()[0].contains("tickwright 0.1.0"), "{:?}", recording.caveats());
    assert_eq!(ticker.ticks(), 70);
}

#[test]
fn ticks_that_are_rolled_back_leave_the_recording() {
    let (mut world, mut ticker) = (brawl::arena(3), Ticker::default());
    let mut bytes = ticker.start_recording(&mut world).unwrap().take_bytes();
    let (start, mut run) = (ticker.save(&mut world), Vec::new());
    for _ in 0..40 {
        let snapshot = ticker.save(&mut world);
        brawl::run(99, &mut world, &mut ticker, 4);
        ticker.restore(&mut world, &snapshot);
        run.extend(brawl::run(3, &mut world, &mut ticker, 5));
        bytes.extend(ticker.recorder().unwrap().take_bytes());
    }
    // This is too far back, so the recording ends here.
    ticker.restore(&mut world, &start);
    brawl::run(3, &mut world, &mut ticker, 5);
    bytes.extend(ticker.finish_recording());
    let recording = Recording::from_bytes(bytes).unwrap();
    assert_eq!(replayed(&recording), Ok(run));
    assert!(recording.caveats()[0].contains("ends early"));
}

#[test]
fn a_game_with_hidden_state_diverges_from_its_own_recording() {
    let build = || {
        let mut world = space();
        let balls = [0.0, 3.0, 6.0].map(|y| add_ball(&mut world, v(0.0, y), v(1.0, 0.0)));
        (world, Ticker::default(), balls[1])
    };
    let play = |(world, ticker, ball): &mut (PhysicsWorld, Ticker, RigidBodyHandle),
                input: &[u8],
                kicks: &mut f32| {
        *kicks += f32::from(input[0]);
        world.bodies[*ball].apply_impulse(v(f32::from(input[0]) * *kicks, 0.0), true);
        ticker.tick(world);
    };
    let (mut game, mut kicks) = (build(), 0.0);
    game.1.start_recording(&mut game.0).unwrap().name(game.2, "player");
    for tick in 1..=20 {
        let input = [u8::from(tick == 12)];
        game.1.recorder().unwrap().input(&input);
        play(&mut game, &input, &mut kicks);
    }
    let recording = Recording::from_bytes(game.1.finish_recording()).unwrap();
    let check = |mut kicks: f32| {
        let (mut game, (mut replay, ..)) = (build(), Replay::start(&recording).unwrap());
        while let Some(input) = replay.next_input() {
            play(&mut game, &input, &mut kicks);
            replay.check(&game.0.bodies)?;
        }
        Ok(game.1.ticks())
    };
    assert_eq!(check(0.0), Ok::<_, Divergence>(20));
    assert_eq!(check(kicks).unwrap_err().to_string(), "the replay diverges at tick 12, first in `player`");
}

#[test]
fn the_answers_of_hooks_are_recorded_and_what_is_not_is_named() {
    struct Ghosts;
    impl PhysicsHooks for Ghosts {
        fn filter_contact_pair(&self, _: &PairFilterContext) -> Option<SolverFlags> {
            None
        }
    }
    let (mut world, mut ticker) = (space(), Ticker::default());
    add_ball(&mut world, v(0.0, 0.0), v(6.0, 0.0));
    world.insert_collider(
        block(1.0, 1.0).translation(v(2.0, 0.0)).active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS),
        None,
    );
    ticker.start_recording(&mut world).unwrap();
    (0..30).for_each(|_| _ = ticker.tick_with(&mut world, &Ghosts, &()));
    let [a, b] = [5.0, 9.0].map(|y| add_ball(&mut world, v(0.0, y), v(0.0, y)));
    world.multibody_joints.insert(a, b, hinge(), true);
    ticker.tick(&mut world);
    let recording = Recording::from_bytes(ticker.finish_recording()).unwrap();
    assert_eq!(replayed(&recording).unwrap_err().tick, 31);
    assert!(matches!(&recording.caveats()[..], [caveat] if caveat.contains("multibodies")));
}

#[test]
fn a_recording_of_a_whole_game_starts_before_the_first_tick() {
    let mut world = brawl::arena(0);
    world.step();
    assert!(Ticker::default().start_recording(&mut world).unwrap_err().to_string().contains("first tick"));
}

#[test]
fn damage_is_refused_and_what_came_before_it_can_be_recovered() {
    let (bytes, run) = recorded(1, 100);
    let mut recovered = Vec::new();
    for place in (0..bytes.len()).step_by(7) {
        let mut damaged = bytes.clone();
        damaged[place] ^= 1 << (place % 8);
        assert!(
            Recording::from_bytes(damaged).is_err() && Recording::from_bytes(&bytes[..place]).is_err(),
            "{place}"
        );
        recovered.extend(Recording::recover(&bytes[..place]));
    }
    recovered.dedup_by_key(|recording| recording.ticks());
    assert_eq!(recovered.iter().map(Recording::ticks).collect::<Vec<_>>(), [0, 30, 60, 90]);
    assert!(recovered[2].loss().unwrap().contains("cut off"));
    assert_eq!(replayed(&Recording::from_bytes(recovered[2].to_bytes()).unwrap()).unwrap(), run[..60]);
}
