use super::matches::*;
use super::*;
use api::BodyStates;

/// The player's errors, and the server's cut ticks, while two cars crash across the town.
fn with_a_far_crash(policy: Policy, height: f32) -> (Vec<f32>, usize, Match) {
    let mut game = Match::new(policy, |world| {
        vec![
            add_car(world, v(0.0, height), 10.0),
            add_car(world, v(400.0, 0.6), 30.0),
            add_car(world, v(440.0, 0.6), -30.0),
        ]
    });
    let (mut errors, mut cut) = (Vec::new(), 0);
    for tick in 0..90 {
        errors.extend(game.tick((tick % 7) as f32 * 30.0).errors.iter().map(|error| error.1));
        cut += usize::from(game.server.1.last_report().is_cut());
        assert!(!game.ticker.last_report().is_cut(), "only the server simulates the crash");
    }
    assert!(cut > 0 && game.predictor.is_proxy(game.bodies[1]) && game.gap(1) < 0.1);
    (errors, cut, game)
}

#[test]
fn under_local_a_far_crash_causes_no_mismatch_in_the_air_or_on_the_road() {
    for height in [200.0, 0.6] {
        let (errors, _, game) = with_a_far_crash(Policy::Local, height);
        assert_eq!((errors, game.gap(0)), (vec![], 0.0));
    }
}

#[test]
fn under_uniform_it_moves_a_falling_car_a_little_and_the_next_states_take_that_back() {
    let (errors, cut, game) = with_a_far_crash(Policy::Uniform, 200.0);
    assert!((1..=cut).contains(&errors.len()), "{errors:?}");
    assert!(errors.iter().all(|error| (5e-5..=1e-3).contains(error)), "{errors:?}");
    assert_eq!(game.gap(0), 0.0);
}

#[test]
fn what_only_the_server_knew_is_corrected_and_the_inputs_since_are_replayed() {
    let mut game = Match::new(Policy::Local, |world| vec![add_car(world, v(0.0, 300.0), 0.0)]);
    (0..20).for_each(|tick| _ = game.tick(tick as f32));
    game.server.0.bodies[game.bodies[0]].apply_impulse(v(0.0, 9000.0), true);
    (0..LAG).for_each(|tick| assert!(game.tick(tick as f32 * 50.0).errors.is_empty()));
    assert!(game.gap(0) > 0.5);
    let correction = game.tick(70.0);
    assert_eq!((correction.errors.len(), correction.reports.len(), game.gap(0)), (1, LAG, 0.0));
    assert!(correction.reports.iter().all(Report::is_replay));
}

#[test]
fn a_proxy_is_simulated_while_it_is_near_and_its_trailer_with_it() {
    let mut game = Match::new(Policy::Local, |world| {
        let [tractor, trailer] = [60.0, 80.0].map(|x| add_car(world, v(x, 0.6), -30.0));
        world.impulse_joints.insert(tractor, trailer, RopeJointBuilder::new(21.0), true);
        let player = RigidBodyBuilder::dynamic().translation(v(0.0, 5.0)).gravity_scale(0.0);
        vec![world.insert(player, ColliderBuilder::ball(0.5)).0, tractor, trailer]
    });
    let mut modes = Vec::new();
    for _ in 0..300 {
        game.tick(0.0);
        modes.push([1, 2].map(|body| game.predictor.is_proxy(game.bodies[body])));
        assert!(game.gap(1) < 0.1 && game.gap(2) < 0.1);
    }
    modes.dedup();
    assert_eq!(modes, [[false; 2], [true; 2], [false; 2], [true; 2]]);
}

#[test]
fn a_crash_with_what_was_a_proxy_is_solid_and_heard_once() {
    let mut game = Match::new(Policy::Local, |world| {
        vec![add_car(world, v(0.0, 0.6), 20.0), add_car(world, v(80.0, 0.6), -30.0)]
    });
    let mut heard = 0;
    for tick in 0..130 {
        // The other driver keeps braking, which the client can't foresee.
        game.server.0.bodies[game.bodies[1]].apply_impulse(v(150.0, 0.0), true);
        let states = game.run(0.0).filter(|_| tick % 3 == 0);
        let predicted = game.ticker.last_report().clone();
        let correction = game.hear(states);
        let events = predicted.events().iter().filter(|event| !event.replayed).chain(correction.new_events());
        heard += events.filter(|event| event.impulse > 5000.0).count();
        assert!(api::deepest_overlap(&game.world).is_none_or(|overlap| overlap.depth < 0.02));
    }
    assert_eq!(heard, 1);
    assert!(game.gap(0) < 0.1);
}

#[test]
fn late_doubled_reordered_and_lost_states_do_no_harm() {
    for seed in seeds(6) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut game = Match::new(Policy::Local, |world| {
            [0.0, 9.0, 200.0].map(|x| add_car(world, v(x, 400.0), 3.0)).to_vec()
        });
        let mut pool = Vec::new();
        for tick in 0..150 {
            if tick % 25 == 3 && tick < 100 {
                game.server.0.bodies[game.bodies[tick % 2]].apply_impulse(v(0.0, 5000.0), true);
            }
            let packets = game.run(random.f32()).map_or(Vec::new(), |states| states.to_packets(0));
            pool.extend(packets.iter().map(|packet| BodyStates::from_bytes(packet).unwrap()));
            let recent = pool.len().saturating_sub(12);
            let picks: Vec<_> = (0..3)
                .flat_map(|_| [random.choice(&pool[recent..]), random.choice(&pool)])
                .flatten()
                .cloned()
                .collect();
            game.hear(picks);
        }
        assert_eq!([game.gap(0), game.gap(1)], [0.0; 2], "seed {seed}");
        assert!(game.gap(2) < 1.0);
    }
}

/// The figures in the manual are printed by this.
#[test]
fn a_pile_drifts_a_little_and_comes_to_rest_as_the_server_has_it() {
    let mut game = Match::new(Policy::Local, |world| {
        let mut pile = |x: f32, count: u32| {
            let place =
                |i: u32| v(x + (i % 5) as f32 * 1.1 + (i / 5) as f32 * 0.23, 0.6 + (i / 5) as f32 * 1.3);
            (0..count)
                .map(|i| world.insert(RigidBodyBuilder::dynamic().translation(place(i)), block(1.0, 1.0)).0)
                .collect::<Vec<_>>()
        };
        (0..=30)
            .flat_map(|i| if i == 0 { pile(0.0, 30) } else { pile(100.0 + i as f32 * 12.0, 10) })
            .collect()
    });
    let (mut errors, mut ahead, mut last) = (Vec::new(), 0.0_f32, 0);
    for tick in 0..700 {
        let states = game.run(0.0).filter(|_| tick % 3 == 0);
        let correction = game.hear(states);
        last = if correction.errors.is_empty() { last } else { tick };
        errors.extend(correction.errors.iter().map(|error| error.1));
        ahead = (0..30).map(|body| game.gap(body)).fold(ahead, f32::max);
    }
    errors.sort_by(f32::total_cmp);
    let (median, worst) = (errors.get(errors.len() / 2), errors.last());
    println!(
        "{DIM}D: errors: median {median:?}, worst {worst:?}; at the predicted tick {ahead}; the last at tick {last}"
    );
    assert!(worst.is_some_and(|&worst| worst < 0.01) && last < 650);
    assert!((0..30).all(|body| game.gap(body) < 1e-3 && game.world.bodies[game.bodies[body]].is_sleeping()));
}

#[test]
fn a_client_that_joins_late_skips_to_the_server() {
    let mut game =
        Match::new(Policy::Local, |world| [0.0, 300.0].map(|x| add_car(world, v(x, 900.0), 5.0)).to_vec());
    (0..500).for_each(|_| _ = game.server.1.tick(&mut game.server.0));
    let states = BodyStates::new(500, &game.server.0.bodies, (0..).zip(game.bodies.clone()));
    assert!(game.hear([states]).skipped);
    assert_eq!((game.ticker.ticks(), game.gap(0)), (500, 0.0));
    game.tick(1.0);
    assert!(game.gap(0) == 0.0 && game.gap(1) < 0.01);
}

#[test]
fn an_edit_outlives_later_rollbacks() {
    let mut game = Match::new(Policy::Local, |world| vec![add_car(world, v(0.0, 300.0), 0.0)]);
    (0..20).for_each(|_| _ = game.tick(1.0));
    let served = add_car(&mut game.server.0, v(9.0, 300.0), 4.0);
    let own = game
        .predictor
        .edit(&mut game.world, &mut game.ticker, |world, _, _| add_car(world, v(20.0, 300.0), 0.0));
    game.predictor.track(1, own);
    game.bodies.push(served);
    assert_eq!((game.ticker.ticks(), game.gap(0), own), (20, 0.0, served));
    (0..20).for_each(|_| _ = game.tick(1.0));
    assert_eq!(game.gap(1), 0.0);
}

#[test]
fn no_packet_that_is_accepted_harms_the_client() {
    for seed in seeds(10) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut game = Match::new(Policy::Local, |world| {
            [0.0, 6.0, 200.0].map(|x| add_car(world, v(x, 0.6), 3.0)).to_vec()
        });
        for _ in 0..60 {
            let Some(states) = game.run(0.0) else { continue };
            let packet = states.to_packets(usize::MAX).remove(0);
            let number = random.choice([1e8_f32, -1e8, 1e4, 0.0, 1e-40]).unwrap().to_le_bytes();
            let place = 23 + random.usize(..3) * (packet.len() - 18) / 3 + 4 * random.usize(..2 * DIM + 1);
            let place = if random.u8(..30) == 0 { 6 } else { place };
            game.hear(BodyStates::from_bytes(&states::forged(&packet, place, &number)));
            assert!(game.world.bodies.iter().all(|(_, body)| body.translation().is_finite()), "seed {seed}");
        }
    }
}

#[test]
fn a_proxy_that_is_no_longer_tracked_is_simulated_again() {
    let mut game = Match::new(Policy::Local, |world| {
        [0.0, 200.0].map(|x| add_ball(world, v(x, 0.5), Vector::ZERO)).into()
    });
    let far = game.bodies[1];
    (0..20).for_each(|_| drop(game.tick(0.0)));
    assert!(game.predictor.is_proxy(far) && game.world.bodies[far].is_kinematic());
    game.predictor.untrack(1);
    game.tick(0.0);
    assert!(!game.predictor.is_proxy(far) && game.world.bodies[far].is_dynamic());
}
