//! A client whose world is too large to copy in each tick.

use super::matches::*;
use super::*;
use api::{BodyStates, Predicted, Predictor, Tick};

fn in_a_large_world(build: impl Fn(&mut PhysicsWorld) -> Vec<RigidBodyHandle>) -> Match {
    Match::new(Policy::Local, |world| {
        add_posts(world, SIZES[1]);
        build(world)
    })
}

#[test]
fn a_tick_and_a_correction_allocate_no_more_for_the_level_or_for_sleeping_proxies() {
    let [few, many] = [1, 20].map(|scale: u16| {
        let mut game = Match::new(Policy::Local, |world| {
            add_posts(world, 500 * scale);
            let player = add_car(world, v(0.0, 900.0), 0.0);
            let far =
                (0..20 * scale).map(|i| add_ball(world, v(f32::from(i) * 2.0 - 400.0, 0.5), Vector::ZERO));
            [player].into_iter().chain(far).collect()
        });
        let mut bytes = 0;
        for tick in 0..200 {
            game.server.0.bodies[game.bodies[0]].apply_impulse(v(10.0, 0.0), true);
            let states = game.run(0.0);
            states.iter().for_each(|states| game.predictor.receive(states));
            let (mut replayed, Match { predictor, world, ticker, .. }) = (0, &mut game);
            let used =
                allocation_counter::measure(|| replayed = predictor.reconcile(world, ticker).reports.len());
            assert!(tick < LAG || replayed == LAG);
            bytes += if tick >= 180 { used.bytes_total } else { 0 };
        }
        bytes
    });
    assert!(many <= few + few / 10, "{many} bytes, against {few}");
}

#[test]
fn a_correction_in_the_air_is_exact_and_a_crash_is_solid_and_heard_once() {
    let mut game = in_a_large_world(|world| vec![add_car(world, v(0.0, 300.0), 0.0)]);
    for tick in 0..40 {
        game.server.0.bodies[game.bodies[0]]
            .apply_impulse(v(0.0, if tick == 20 { 9000.0 } else { 0.0 }), true);
        game.tick(tick as f32);
    }
    assert_eq!(game.gap(0), 0.0);

    let mut game = in_a_large_world(|world| {
        vec![add_car(world, v(0.0, 0.6), 20.0), add_car(world, v(80.0, 0.6), -30.0)]
    });
    let (mut heard, mut worst) = (0, 0.0_f32);
    for tick in 0..130 {
        game.server.0.bodies[game.bodies[1]].apply_impulse(v(150.0, 0.0), true);
        let states = game.run(0.0).filter(|_| tick % 3 == 0);
        let predicted = game.ticker.last_report().clone();
        let correction = game.hear(states);
        let events = predicted.events().iter().filter(|event| !event.replayed).chain(correction.new_events());
        heard += events.filter(|event| event.impulse > 5000.0).count();
        worst = worst.max(game.gap(0));
        assert!(api::deepest_overlap(&game.world).is_none_or(|overlap| overlap.depth < 0.02));
    }
    assert!(heard == 1 && worst < 0.3 && game.gap(0) < 0.1, "{heard} bangs, {worst} m");
}

/// The figures in the manual are printed by this.
#[test]
fn a_pile_drifts_further_and_still_comes_to_rest_as_the_server_has_it() {
    let mut game = in_a_large_world(|world| {
        let place = |i: u32| v((i % 5) as f32 * 1.1 + (i / 5) as f32 * 0.23, 0.6 + (i / 5) as f32 * 1.3);
        (0..30)
            .map(|i| world.insert(RigidBodyBuilder::dynamic().translation(place(i)), block(1.0, 1.0)).0)
            .collect()
    });
    let mut ahead = 0.0_f32;
    for tick in 0..700 {
        game.server.0.bodies[game.bodies[29]]
            .apply_impulse(v(if tick < 30 { 1e-4 } else { 0.0 }, 0.0), false);
        let states = game.run(0.0).filter(|_| tick % 3 == 0);
        game.hear(states);
        ahead = (0..30).map(|body| game.gap(body)).fold(ahead, f32::max);
    }
    println!("{DIM}D, in a large world: at the predicted tick {ahead}");
    assert!(ahead < 0.1);
    assert!((0..30).all(|body| game.gap(body) < 1e-3 && game.world.bodies[game.bodies[body]].is_sleeping()));
}

/// Each change builds on the one before, so a rollback that leaves one in place makes it twice.
#[derive(Clone)]
struct Meddler {
    bodies: Vec<RigidBodyHandle>,
    joint: ImpulseJointHandle,
}

impl Predicted for Meddler {
    type World = PhysicsWorld;
    type Input = u8;

    fn on_tick(&mut self, tick: &mut Tick<'_, PhysicsWorld>, change: &u8) {
        let (world, other) = (&mut *tick.world, self.bodies[1]);
        let (body, collider) = (world.bodies[other].clone(), world.bodies[other].colliders()[0]);
        let friction = world.colliders[collider].friction();
        match change {
            0 => world.bodies[other].set_linear_damping(body.linear_damping() + 0.1),
            1 => world.bodies[other].add_force(v(0.1, 0.0), true),
            2 => world.colliders[collider].set_friction(friction + 0.1),
            3 => self.bodies.push(add_ball(world, v(self.bodies.len() as f32 * 3.0, 50.0), Vector::Y)),
            4 if self.bodies.len() > 4 => drop(world.remove_body(self.bodies.remove(4))),
            5 => world.bodies[other].set_enabled(!body.is_enabled()),
            6 => world.gravity.y -= 0.01,
            7 => world.bodies[other].set_translation(body.translation() + Vector::Y, false),
            8 => world.impulse_joints.get_mut(self.joint, true).unwrap().data.user_data += 1,
            9 => drop(world.insert_collider(ColliderBuilder::ball(0.1).translation(v(0.0, -90.0)), None)),
            10 => world.bodies[other].set_body_type(
                if body.is_fixed() { RigidBodyType::Dynamic } else { RigidBodyType::Fixed },
                true,
            ),
            _ => {}
        }
    }
}

#[test]
fn a_rollback_undoes_every_kind_of_change_that_a_tick_makes() {
    for seed in seeds(12) {
        let mut random = fastrand::Rng::with_seed(seed);
        let [(mut served, mut rules), (mut world, own)] = [(); 2].map(|()| {
            let mut world = space();
            add_posts(&mut world, 300);
            let bodies: Vec<_> =
                [0.0, -9.0, -18.0, -27.0].map(|x| add_ball(&mut world, v(x, 0.0), Vector::Y)).into();
            let joint = world.impulse_joints.insert(bodies[2], bodies[3], RopeJointBuilder::new(20.0), true);
            (world, Meddler { bodies, joint })
        });
        let (player, mut server, mut ticker) = (own.bodies[0], Ticker::default(), Ticker::default());
        let (mut predictor, mut sent) = (Predictor::new(own), Vec::new());
        predictor.track(0, player);
        for tick in 0..130 {
            let change = if tick < 110 { random.u8(..60) } else { u8::MAX };
            served.bodies[player].apply_impulse(v(0.0, 0.01), true);
            rules.on_tick(&mut server.next_tick(&mut served), &change);
            server.tick(&mut served);
            sent.push(BodyStates::new(server.ticks(), &served.bodies, [(0, player)]));
            predictor.tick(&mut world, &mut ticker, change);
            predictor.receive(&sent[sent.len().saturating_sub(5)]);
            predictor.reconcile(&mut world, &mut ticker);
        }
        let outline = |world: &PhysicsWorld| {
            let bodies = world.bodies.iter().skip(1).map(|(handle, body)| {
                let friction = world.colliders[body.colliders()[0]].friction();
                (
                    handle,
                    body.translation(),
                    body.user_force(),
                    body.linear_damping(),
                    body.body_type(),
                    friction,
                )
            });
            let joint = world.impulse_joints.get(rules.joint).unwrap().data.user_data;
            (bodies.collect::<Vec<_>>(), world.gravity, world.colliders.len(), joint)
        };
        assert_eq!(outline(&world), outline(&served), "seed {seed}");
    }
}
