//! Which bodies a client simulates, when the server's exact states are few, late or wild.

use super::matches::*;
use super::*;
use api::BodyStates;

fn add_flyer(world: &mut PhysicsWorld, place: Vector, speed: f32) -> RigidBodyHandle {
    let body = add_ball(world, place, v(speed, 0.0));
    world.bodies[body].set_gravity_scale(0.0, true);
    body
}

fn flyers(posts: u16, all: &[(f32, f32)]) -> Match {
    Match::new(Policy::Local, |world| {
        add_posts(world, posts);
        all.iter().map(|&(x, speed)| add_flyer(world, v(x, 9.0), speed)).collect()
    })
}

/// Runs a tick in which the server tells only of some bodies, at once.
fn tell_of(game: &mut Match, ids: &[u64]) -> api::Correction {
    game.run(0.0);
    let named = ids.iter().map(|&id| (id, game.bodies[id as usize]));
    let states = BodyStates::new(game.server.1.ticks(), &game.server.0.bodies, named);
    game.hear([states])
}

#[test]
fn a_walker_whom_only_the_server_moves_costs_no_replays_far_or_near() {
    for (posts, start) in SIZES.into_iter().flat_map(|posts| [(posts, 400.0), (posts, 5.0)]) {
        let mut game = Match::new(Policy::Local, |world| {
            add_posts(world, posts);
            let walker = RigidBodyBuilder::kinematic_position_based().translation(v(start, 2.0));
            vec![add_flyer(world, v(0.0, 9.0), 1.0), world.insert(walker, ColliderBuilder::ball(0.5)).0]
        });
        let mut replays = 0;
        for tick in 1..=200 {
            game.server.0.bodies[game.bodies[1]]
                .set_next_kinematic_translation(v(start + tick as f32 / 32.0, 2.0));
            replays += usize::from(!game.tick(0.0).reports.is_empty());
        }
        assert_eq!(game.predictor.is_proxy(game.bodies[1]), start > 30.0);
        assert!(replays <= 1 && game.gap(1) < 0.01, "{start}: {replays} replays, {} m", game.gap(1));
    }
}

#[test]
fn a_kinematic_body_has_its_own_type_again_when_it_comes_near() {
    let mut game = Match::new(Policy::Local, |world| {
        let tram =
            RigidBodyBuilder::kinematic_velocity_based().translation(v(60.0, 2.0)).linvel(v(-30.0, 0.0));
        vec![add_flyer(world, v(0.0, 9.0), 0.0), world.insert(tram, ColliderBuilder::ball(0.5)).0]
    });
    let types: Vec<_> =
        (0..120).map(|_| (game.tick(0.0), game.world.bodies[game.bodies[1]].body_type()).1).collect();
    assert_eq!(
        [types[30], types[119]],
        [RigidBodyType::KinematicPositionBased, RigidBodyType::KinematicVelocityBased]
    );
    assert_eq!(game.gap(1), 0.0);
}

#[test]
fn a_far_body_that_the_server_never_tells_of_is_not_simulated_until_it_is_near() {
    let mut game = flyers(0, &[(0.0, 20.0), (100.0, 0.0)]);
    let modes = (0..280).map(|_| (tell_of(&mut game, &[0]), game.predictor.is_proxy(game.bodies[1])).1);
    let mut modes: Vec<_> = modes.collect();
    modes.dedup();
    assert_eq!((modes, game.gap(1)), (vec![true, false], 0.0));
}

#[test]
fn a_moving_proxy_that_is_no_longer_told_of_leaves_and_can_enter_again() {
    let mut game = flyers(0, &[(0.0, 0.0), (100.0, 20.0)]);
    (0..30).for_each(|_| drop(tell_of(&mut game, &[0, 1])));
    let left: Vec<_> = (0..120).flat_map(|_| tell_of(&mut game, &[0]).left).collect();
    assert_eq!((left, game.world.bodies[game.bodies[1]].is_enabled()), (vec![1], false));
    assert_eq!(tell_of(&mut game, &[0, 1]).entered, [1]);
    assert!(game.world.bodies[game.bodies[1]].is_enabled() && game.gap(1) < 0.01);
}

#[test]
fn a_body_whose_packets_trail_the_others_is_corrected() {
    for posts in SIZES {
        let (mut game, mut sent) = (flyers(posts, &[(0.0, 1.0), (5.0, 1.0)]), Vec::new());
        for tick in 0..60 {
            game.server.0.bodies[game.bodies[1]]
                .apply_impulse(v(0.0, if tick == 20 { 3.0 } else { 0.0 }), true);
            game.run(0.0);
            let alone =
                |id: u64| BodyStates::new(tick + 1, &game.server.0.bodies, [(id, game.bodies[id as usize])]);
            sent.push([alone(0), alone(1)]);
            let due = [(0, 8), (1, 13)].map(|(id, lag)| sent[sent.len().saturating_sub(lag)][id].clone());
            assert_eq!(game.hear(due).late, 0);
        }
        assert_eq!(game.gap(1), 0.0);
    }
}

#[test]
fn one_packet_from_far_in_the_future_does_not_silence_the_honest_ones() {
    for (when, leap) in [(0, 1 << 40), (30, 1 << 40), (30, 200)] {
        let mut game = flyers(0, &[(0.0, 1.0)]);
        for tick in 0..80 {
            if tick == when {
                game.hear([BodyStates::new(tick + leap, &game.server.0.bodies, [(0, game.bodies[0])])]);
            }
            game.server.0.bodies[game.bodies[0]].apply_impulse(v(0.0, 0.1), true);
            tell_of(&mut game, &[0]);
        }
        assert_eq!((game.ticker.ticks(), game.gap(0)), (80, 0.0), "at {when}, by {leap}");
    }
}

#[test]
fn a_client_follows_a_server_that_really_has_leapt() {
    let mut game = flyers(0, &[(0.0, 1.0)]);
    tell_of(&mut game, &[0]);
    (0..500).for_each(|_| drop(game.server.1.tick(&mut game.server.0)));
    let skips: Vec<_> = (0..4).map(|_| tell_of(&mut game, &[0]).skipped).collect();
    assert_eq!((skips, game.ticker.ticks(), game.gap(0)), (vec![false, false, true, false], 505, 0.0));
}

#[test]
fn a_mismatch_within_the_tolerance_costs_no_replay() {
    let [strict, lenient] = [0.0, 0.01].map(|tolerance| {
        let mut game = flyers(0, &[(0.0, 1.0)]);
        game.predictor.set_tolerance(tolerance).unwrap();
        let replays = (0..120).filter(|_| {
            game.server.0.bodies[game.bodies[0]].apply_impulse(v(0.0, 1e-3), true);
            !game.tick(0.0).reports.is_empty()
        });
        let replays = replays.count();
        assert!(game.gap(0) < 0.02 && game.predictor.set_tolerance(f32::NAN).is_err());
        replays
    });
    assert!(strict > 100 && (1..6).contains(&lenient), "{strict}, {lenient}");
}

#[test]
fn a_client_catches_up_with_a_server_that_sends_once_a_second() {
    let mut game = flyers(0, &[(0.0, 1.0)]);
    for _ in 0..4 {
        (0..59).for_each(|_| drop(game.server.1.tick(&mut game.server.0)));
        tell_of(&mut game, &[0]);
    }
    assert_eq!(game.ticker.ticks(), 240);
}

#[test]
fn a_snapshot_from_when_a_body_was_a_proxy_does_not_leave_it_kinematic() {
    let mut game = flyers(0, &[(0.0, 0.0), (50.0, -30.0)]);
    (0..5).for_each(|_| drop(tell_of(&mut game, &[0, 1])));
    let snapshot = game.ticker.save(&mut game.world);
    (0..60).for_each(|_| drop(tell_of(&mut game, &[0, 1])));
    game.ticker.restore(&mut game.world, &snapshot);
    game.predictor.tick(&mut game.world, &mut game.ticker, 0.0);
    assert!(game.world.bodies[game.bodies[1]].is_dynamic());
}
