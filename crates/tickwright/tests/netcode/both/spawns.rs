//! Bodies that come and go while a client predicts.

use super::matches::*;
use super::*;
use api::{BodyStates, Predicted, Predictor, Tick};

const ROCKET: u128 = 1;

#[derive(Clone, Default)]
struct Gunner {
    rocket: Option<RigidBodyHandle>,
    is_jammed: bool,
    names_rockets: bool,
}

impl Predicted for Gunner {
    type World = PhysicsWorld;
    type Input = bool;

    fn on_tick(&mut self, tick: &mut Tick<'_, PhysicsWorld>, fires: &bool) {
        if *fires && !self.is_jammed {
            let rocket = add_ball(tick.world, Vector::ZERO, v(50.0, 0.0));
            tick.world.bodies[rocket].user_data = ROCKET;
            self.rocket = Some(rocket);
        }
    }

    fn id_of_spawn(&self, tick: u64, _: RigidBodyHandle) -> Option<u64> {
        self.names_rockets.then_some(1000 + tick)
    }
}

/// It has run ten ticks, and fired in the eighth.
fn after_a_shot(posts: u16, names_rockets: bool) -> (PhysicsWorld, Ticker, Predictor<Gunner>) {
    let (mut world, mut ticker) = (space(), Ticker::default());
    add_posts(&mut world, posts);
    let mut predictor = Predictor::new(Gunner { names_rockets, ..Gunner::default() });
    (1..=10).for_each(|tick| drop(predictor.tick(&mut world, &mut ticker, tick == 8)));
    (world, ticker, predictor)
}

#[test]
fn a_rockets_id_stays_with_it_when_an_edit_takes_its_handle() {
    for posts in SIZES {
        let (mut world, mut ticker, mut predictor) = after_a_shot(posts, false);
        let before = predictor.game().rocket.unwrap();
        predictor.track(1, before);
        let box_ = predictor
            .edit(&mut world, &mut ticker, |world, _, _| add_ball(world, v(0.0, 30.0), Vector::ZERO));
        predictor.track(2, box_);
        assert_eq!((box_, predictor.body(2)), (before, Some(box_)));
        assert_eq!(predictor.body(1), predictor.game().rocket);
        assert_eq!(world.bodies[predictor.body(1).unwrap()].user_data, ROCKET);
    }
}

#[test]
fn a_predicted_rocket_is_matched_to_the_servers_and_corrected() {
    for posts in SIZES {
        let (mut world, mut ticker, mut predictor) = after_a_shot(posts, true);
        let mut served = space();
        let rocket = add_ball(&mut served, v(1.0, 2.0), v(60.0, 0.0));
        predictor.receive(&BodyStates::new(9, &served.bodies, [(1008, rocket)]));
        let correction = predictor.reconcile(&mut world, &mut ticker);
        assert_eq!((correction.errors.len(), correction.entered, world.bodies.len()), (1, vec![], 1));
        assert!(world.bodies[predictor.body(1008).unwrap()].translation().distance(v(2.0, 2.0)) < 1e-5);
    }
}

#[test]
fn a_rocket_that_a_replay_does_not_fire_has_left() {
    for posts in SIZES {
        let (mut world, mut ticker, mut predictor) = after_a_shot(posts, true);
        predictor.edit_at(5, |edit| edit.game.is_jammed = true);
        let correction = predictor.reconcile(&mut world, &mut ticker);
        assert_eq!((correction.left, predictor.body(1008), world.bodies.len()), (vec![1008], None, 0));
    }
}

#[test]
fn dated_edits_share_one_replay_and_are_made_again_by_an_earlier_one() {
    for posts in SIZES {
        let (mut world, mut ticker, mut predictor) = after_a_shot(posts, true);
        let spawn_at = |predictor: &mut Predictor<Gunner>, tick: u64| {
            predictor.edit_at(tick, move |edit| {
                let body = add_ball(edit.world, v(0.0, tick as f32 * 5.0), v(60.0, 0.0));
                edit.track(tick, body);
            });
        };
        [7, 4, 12, 6].into_iter().for_each(|tick| spawn_at(&mut predictor, tick));
        assert_eq!(predictor.reconcile(&mut world, &mut ticker).reports.len(), 6);
        spawn_at(&mut predictor, 2);
        assert_eq!(predictor.reconcile(&mut world, &mut ticker).reports.len(), 8);
        assert_eq!(predictor.body(12), None);
        (0..5).for_each(|_| drop(predictor.tick(&mut world, &mut ticker, false)));
        for tick in [2, 4, 6, 7, 12] {
            let place = world.bodies[predictor.body(tick).unwrap()].translation();
            assert!(place.distance(v(15.0 - tick as f32, tick as f32 * 5.0)) < 1e-4, "{tick}: {place}");
        }
        assert_eq!((world.bodies.len(), world.bodies[predictor.body(1008).unwrap()].user_data), (6, ROCKET));
    }
}

#[test]
fn the_events_of_an_edits_replay_come_with_the_next_correction() {
    let (mut world, mut ticker, mut predictor) = after_a_shot(0, false);
    predictor.edit(&mut world, &mut ticker, |world, _, _| add_ball(world, v(2.0, 0.0), Vector::ZERO));
    let correction = predictor.reconcile(&mut world, &mut ticker);
    assert_eq!(correction.new_events().filter(|event| event.kind == api::EventKind::ContactBegan).count(), 1);
    assert_eq!(predictor.reconcile(&mut world, &mut ticker).reports, []);
}

#[test]
fn a_removal_holds_through_an_earlier_replay_and_a_skip_does_not_hurry_an_edit() {
    for posts in SIZES {
        let (mut world, mut ticker, mut predictor) = after_a_shot(posts, true);
        predictor.edit_at(9, |edit| drop(edit.body(1008).map(|rocket| edit.world.remove_body(rocket))));
        predictor.reconcile(&mut world, &mut ticker);
        for tick in [8, 3] {
            predictor.edit_at(tick, |_| {});
            predictor.reconcile(&mut world, &mut ticker);
            assert_eq!((predictor.body(1008), world.bodies.len()), (None, 0));
        }
        predictor.edit_at(500, |edit| edit.game.is_jammed = true);
        predictor.receive(&BodyStates::new(490, &world.bodies, []));
        assert!(predictor.reconcile(&mut world, &mut ticker).skipped && !predictor.game().is_jammed);
    }
}
