//! A whole game through a `Connection`.

use super::matches::{SIZES, add_car, add_posts};
use super::sessions::*;
use super::*;

fn weave(tick: u64) -> i8 {
    [100, -60, 30, -70][tick as usize / 7 % 4]
}

#[test]
fn the_client_keeps_its_lead_through_a_change_of_latency_and_a_drifting_clock() {
    for drift in [1.0, 1.01, 0.99] {
        let mut session = Session { drift, ..balls(&[(0.0, 0.0, 0.0)]) };
        for delay in [3, 12, 2] {
            session.delay = delay;
            (0..300).for_each(|_| drop(session.frame(weave)));
            let missed = session.connection.missed_inputs();
            (0..300).for_each(|_| drop(session.frame(weave)));
            let (missed, spare) =
                (session.connection.missed_inputs() - missed, session.lead() - delay as i64);
            assert!(
                missed <= 5 && (2..=6).contains(&spare),
                "{drift}, {delay}: {missed} missed, {spare} spare"
            );
        }
    }
}

#[test]
fn a_player_who_is_alone_on_the_road_has_no_mismatch() {
    for posts in SIZES {
        let mut session = Session::new(|world| {
            world.gravity = v(0.0, -9.81);
            add_posts(world, posts);
            world.insert_collider(
                ColliderBuilder::new(SharedShape::new(Cuboid::new(Vector::splat(900.0))))
                    .translation(v(0.0, -900.0)),
                None,
            );
            [(0.0, 10.0), (100.0, 20.0), (140.0, -5.0)]
                .map(|(x, speed)| add_car(world, v(x, 0.6), speed))
                .into()
        });
        session.predictor.set_tolerance(1e-4).unwrap();
        session.idle(60);
        let replays = (0..300).filter(|_| !session.frame(weave).reports.is_empty()).count();
        assert_eq!((replays, session.connection.missed_inputs() < 15), (0, true), "{posts}");
    }
}

#[test]
fn a_rivals_inputs_cut_its_error() {
    let [blind, told] = [false, true].map(|sends_pushes| {
        let mut session = Session { sends_pushes, delay: 6, ..balls(&[(0.0, 0.0, 0.0), (0.0, 5.0, 0.0)]) };
        let (mut predicted, mut error) = (Vec::new(), 0.0);
        for tick in 0..600_u64 {
            session.rules.pushes[1] = [[100_i8, -100, -100, 100][tick as usize / 60 % 4] as u8];
            session.idle(1);
            let rival = session.rules.bodies[1];
            predicted.push((session.ticker.ticks(), session.world.bodies[rival].translation()));
            let due = predicted.iter().find(|(own, _)| *own == session.server.ticks() && tick > 60);
            error += due.map_or(0.0, |(_, place)| place.distance(session.served.bodies[rival].translation()));
        }
        error
    });
    assert!(told < blind / 3.0, "{told}, against {blind}");
}

#[test]
fn the_games_own_state_is_taken_as_of_its_tick_and_replays_only_when_it_differs() {
    let mut session = balls(&[(0.0, 0.0, 1.0)]);
    session.idle(60);
    assert!(session.idle(30).iter().all(|correction| correction.reports.is_empty()));
    session.rules.fuel = session.rules.fuel.wrapping_add(100);
    assert_eq!(session.idle(30).iter().filter(|correction| !correction.reports.is_empty()).count(), 1);
    assert_eq!(session.predictor.game().fuel, session.rules.fuel.wrapping_add(session.lead() as u8));
}

#[test]
fn a_passing_car_enters_is_drawn_with_no_jump_and_leaves() {
    for delay in [3, 6] {
        let mut session = Session { delay, ..balls(&[(0.0, 0.0, 0.0), (260.0, 5.0, -40.0)]) };
        let (car, mut story, mut drawn) = (session.rules.bodies[1], Vec::new(), Vec::<(Vector, f64)>::new());
        session.ticker.set_smoothing(0.1, 3.0).unwrap();
        for tick in 0..720 {
            session.rules.pushes[1] = [(weave(tick / 3) / 4) as u8];
            let correction = session.frame(|_| 0);
            let body = &session.world.bodies[car];
            story.push(if body.is_enabled() {
                if body.is_dynamic() { "simulated" } else { "proxy" }
            } else {
                "away"
            });
            assert_eq!(
                correction.entered.len() + correction.left.len() > 0,
                story.ends_with(&["proxy", "away"])
                    || story.ends_with(&["away", "proxy"])
                    || story.ends_with(&["simulated", "away"])
            );
            let pose = session.ticker.pose(car).filter(|_| body.is_enabled() && tick > 60);
            drawn.extend(pose.map(|pose| (pose.translation, session.predictor.view().delay().into())));
        }
        story.dedup();
        assert!(story.ends_with(&["away", "proxy", "simulated", "proxy", "away"]), "{story:?}");
        let steps: Vec<f32> = drawn.windows(2).map(|pair| pair[0].0.x - pair[1].0.x).collect();
        let jump = steps.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
        assert!(
            jump < 0.15 && drawn.iter().all(|&(_, behind)| behind > 2.0 * delay as f64),
            "{delay}: {jump} m"
        );
    }
}

#[test]
fn what_the_client_knocks_over_and_the_server_does_not_is_put_back() {
    let mut session = balls(&[(0.0, 0.0, 0.0), (5.0, 0.0, 0.0)]);
    session.idle(200);
    let (prop, tick) = (session.rules.bodies[1], session.ticker.ticks());
    session.predictor.edit_at(tick, move |edit| edit.world.bodies[prop].set_linvel(Vector::Y, true));
    session.idle(5);
    assert!(session.gap(1) > 0.05);
    session.idle(30);
    assert!(session.gap(1) < 0.002 && session.served.bodies[prop].is_sleeping());
}

#[test]
fn a_late_joiner_gets_the_world_as_it_now_is() {
    let mut session = Session::new(|world| {
        (0..300_u16)
            .map(|i| add_ball(world, v(f32::from(i % 20) * 3.0, f32::from(i / 20) * 3.0), Vector::ZERO))
            .collect()
    });
    let (bodies, served) = (session.rules.bodies.clone(), &mut session.served);
    bodies.iter().for_each(|&body| {
        let place = served.bodies[body].translation();
        served.bodies[body].set_translation(place + v(1.0, 0.5), true);
    });
    served.remove_body(bodies[1]);
    session.predictor.untrack(2);
    (0..5000).for_each(|_| drop(session.server.tick(&mut session.served)));

    let corrections = session.idle(120);
    let all = |pick: fn(&api::Correction) -> &Vec<u64>| {
        corrections.iter().flat_map(pick).copied().collect::<Vec<_>>()
    };
    assert_eq!((all(|one| &one.left), all(|one| &one.entered)), (vec![1], vec![2]));
    assert!(!session.world.bodies[bodies[1]].is_enabled() && (3..10).contains(&session.lead()));
    assert!((3..300).all(|id| session.gap(id) < 0.002));
}

#[test]
fn a_body_that_is_made_for_an_id_that_entered_starts_where_the_server_has_it() {
    let mut session = balls(&[(0.0, 0.0, 0.0)]);
    session.idle(60);
    session.rules.bodies.push(add_ball(&mut session.served, v(-20.0, 5.0), v(10.0, 0.0)));
    session.rules.pushes.push([0]);
    session.sends_pushes = false;
    while session.frame(|_| 0).entered != [1] {}
    session.predictor.edit_at(session.predictor.server_tick().unwrap(), |edit| {
        let body = add_ball(edit.world, Vector::ZERO, Vector::ZERO);
        edit.track(1, body);
    });
    session.idle(1);
    assert!(session.gap(1) < 0.005);
}

#[test]
fn a_client_that_is_far_ahead_or_was_away_for_long_finds_the_server_again() {
    let mut session = balls(&[(0.0, 0.0, 1.0)]);
    (0..900).for_each(|_| drop(session.predictor.tick(&mut session.world, &mut session.ticker, 0)));
    for _ in 0..2 {
        session.idle(300);
        assert!((3..10).contains(&session.lead()) && session.gap(0) < 0.001, "{}", session.lead());
        (session.drift, session.loss) = (0.0, 1.0);
        session.idle(2000);
        (session.drift, session.loss) = (1.0, 0.05);
    }
}

#[test]
fn trains_that_come_and_go_by_parts_stay_coupled() {
    for seed in seeds(4) {
        let mut session = Session::new(|world| {
            let (mut random, mut bodies) =
                (fastrand::Rng::with_seed(seed), vec![add_ball(world, Vector::ZERO, Vector::ZERO)]);
            for line in 1..9_u8 {
                let (start, speed) = (70.0 + random.f32() * 30.0, -20.0 - random.f32() * 20.0);
                let wagons = [0.0, 6.0, 12.0]
                    .map(|x| add_ball(world, v(start + x, f32::from(line) * 2.0), v(speed, 0.0)));
                for pair in wagons.windows(2) {
                    world.impulse_joints.insert(
                        pair[0],
                        pair[1],
                        FixedJointBuilder::new().local_anchor1(v(6.0, 0.0)),
                        true,
                    );
                }
                bodies.extend(wagons);
            }
            bodies
        });
        session.connection.set_radius(if seed % 2 == 0 { 60.0 } else { 35.0 }).unwrap();
        for tick in 0..420 {
            session.served.bodies[session.rules.bodies[0]].apply_impulse(v(0.0, -0.001), true);
            session.idle(1);
            for id in
                (1..25).filter(|&id| tick > 60 && session.world.bodies[session.rules.bodies[id]].is_enabled())
            {
                assert!(session.gap(id) < 0.5, "seed {seed}, tick {tick}: {id} is {} m off", session.gap(id));
            }
        }
    }
}

#[test]
fn a_client_that_sends_only_after_a_tick_goes_on_after_a_pause() {
    let mut session = balls(&[(0.0, 0.0, 1.0)]);
    for is_paused in [false, true, false] {
        session.ticker.set_paused(is_paused);
        session.idle(200);
    }
    assert!((3..10).contains(&session.lead()), "{}", session.lead());
}

#[test]
fn a_leaving_that_overtakes_the_entering_leaves_no_ghost() {
    let Session {
        mut served, mut server, mut connection, mut world, mut ticker, mut predictor, rules, ..
    } = balls(&[(0.0, 0.0, 0.0)]);
    let packets = [1, 0].map(|count| {
        server.tick(&mut served);
        let replicas = [api::Replica::new(9, rules.bodies[0])].into_iter().take(count);
        connection.packet(&mut served, &server, Vector::ZERO, replicas).unwrap()
    });
    for packet in packets.iter().rev() {
        predictor.receive_packet(packet).unwrap();
        let correction = predictor.reconcile(&mut world, &mut ticker);
        assert_eq!((correction.entered, correction.left), (vec![], vec![]));
    }
}
