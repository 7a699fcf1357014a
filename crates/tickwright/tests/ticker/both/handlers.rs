//! Rapier's own hooks and event handlers.

use super::*;
use std::sync::{Mutex, mpsc};

struct Channels {
    handler: ChannelEventCollector,
    collisions: mpsc::Receiver<CollisionEvent>,
    forces: mpsc::Receiver<ContactForceEvent>,
}

fn channels() -> Channels {
    let ((collision, collisions), (force, forces)) = (mpsc::channel(), mpsc::channel());
    Channels { handler: ChannelEventCollector::new(collision, force, mpsc::channel().0), collisions, forces }
}

#[test]
fn a_handler_hears_a_crash_once_with_the_force_of_the_whole_tick() {
    for (policy, bounce) in PLANNED.into_iter().flat_map(|policy| [(policy, 0.0), (policy, 1.0)]) {
        for phase in PHASES.into_iter().chain([0.99]) {
            let (mut world, mut ticker, channels) = (space(), ticker(policy), channels());
            // A decoy, so that a side world's handles are not the game's.
            add_fixed(&mut world, v(0.0, 50.0), ball(1.0));
            let loud = ball(0.5)
                .restitution(bounce)
                .active_events(ActiveEvents::all())
                .contact_force_event_threshold(100.0);
            let pair = [-1.0, 1.0].map(|side| {
                world.insert(moving(v(side * (1.0 + phase / 2.0), 0.0), v(side * -30.0, 0.0)), loud.clone())
            });
            (0..5).for_each(|_| _ = ticker.tick_with(&mut world, &(), &channels.handler));
            world.remove_body(pair[0].0);
            ticker.tick_with(&mut world, &(), &channels.handler);

            let heard: Vec<_> = channels
                .collisions
                .try_iter()
                .map(|event| (event.started(), event.collider1(), event.collider2()))
                .collect();
            assert_eq!(
                heard,
                [(true, pair[0].1, pair[1].1), (false, pair[0].1, pair[1].1)],
                "{policy}, {bounce}, {phase}"
            );
            let forces: Vec<_> = channels.forces.try_iter().collect();
            let [force] = forces[..] else { panic!("{policy}, {bounce}, {phase}: {forces:?}") };
            assert_eq!((force.collider1, force.collider2, force.started), (pair[0].1, pair[1].1, true));
            assert_near(force.total_force * DT, v(30.0 * (1.0 + bounce), 0.0), 0.5);
            assert!((force.total_force_magnitude - force.total_force.x).abs() < 1.0);
        }
    }
}

#[test]
fn a_handler_hears_of_a_sensor_that_was_crossed_between_steps() {
    for policy in [Policy::Local, Policy::Adaptive, Policy::Uniform, Policy::Plain] {
        let (mut world, mut ticker, channels) = (space(), ticker(policy), channels());
        add_fixed(
            &mut world,
            Vector::ZERO,
            block(0.1, 4.0).sensor(true).active_events(ActiveEvents::COLLISION_EVENTS),
        );
        add(&mut world, moving(v(-5.0, 0.0), v(200.0, 0.0)), ball(0.1));
        (0..4).for_each(|_| _ = ticker.tick_with(&mut world, &(), &channels.handler));
        let heard: Vec<_> =
            channels.collisions.try_iter().map(|event| (event.started(), event.sensor())).collect();
        assert_eq!(heard, [(true, true), (false, true)], "{policy}");
    }
}

/// Lets bodies up through the platform, and keeps the handles that it was shown.
struct OneWay {
    platform: ColliderHandle,
    seen: Mutex<Vec<ColliderHandle>>,
}

impl PhysicsHooks for OneWay {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        self.seen.lock().unwrap().extend([context.collider1, context.collider2]);
        let up = if context.collider1 == self.platform { Vector::Y } else { -Vector::Y };
        context.update_as_oneway_platform(up, 0.1);
    }

    fn filter_contact_pair(&self, _: &PairFilterContext) -> Option<SolverFlags> {
        None
    }
}

#[test]
fn a_hook_sees_the_games_own_handles_in_a_local_crash() {
    for direction in [1.0, -1.0] {
        let (mut world, mut ticker) = (space(), Ticker::default());
        add_fixed(&mut world, v(0.0, 50.0), ball(1.0));
        let platform =
            world.insert_collider(block(4.0, 0.5).active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS), None);
        let (body, collider) =
            world.insert(moving(v(0.0, -2.0 * direction), v(0.0, 50.0 * direction)), ball(0.3));
        let hooks = OneWay { platform, seen: Mutex::default() };
        let reports: Vec<_> = (0..6).map(|_| ticker.tick_with(&mut world, &hooks, &())).collect();
        assert!(reports.iter().any(Report::is_cut) && !reports.iter().any(Report::whole_world));
        assert!(reports.iter().all(|report| report.steps() < 16), "{reports:?}");
        let seen = hooks.seen.into_inner().unwrap();
        assert!(!seen.is_empty() && seen.iter().all(|&handle| handle == platform || handle == collider));
        assert_near(
            world.bodies[body].translation(),
            v(0.0, if direction > 0.0 { 3.0 } else { 0.55 }),
            SOLID,
        );
    }
}

#[test]
fn a_pair_that_a_hook_filters_out_is_not_cut_and_a_far_hook_keeps_crashes_local() {
    let (mut world, mut ticker) = (space(), Ticker::default());
    let platform =
        world.insert_collider(block(0.2, 4.0).active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS), None);
    let shot = add(&mut world, moving(v(-0.5, 0.0), v(50.0, 0.0)), ball(0.1));
    add_crash(&mut world, v(0.0, 30.0));
    let hooks = OneWay { platform, seen: Mutex::default() };
    let [first, second] = [(); 2].map(|()| ticker.tick_with(&mut world, &hooks, &()));
    assert!(!first.is_cut() && second.is_cut() && !second.whole_world());
    assert_eq!(world.bodies[shot].linvel().x, 50.0);
}

#[test]
fn a_pair_and_its_force_come_in_rapiers_order() {
    for wall_first in [true, false] {
        let heard = |policy| {
            let (mut world, mut ticker) = (space(), ticker(policy));
            let mut parts = [
                (RigidBodyBuilder::fixed().translation(v(2.5, 0.0)), block(1.0, 9.0)),
                (moving(Vector::ZERO, v(20.0, 0.0)), ball(0.2).active_events(ActiveEvents::all())),
            ];
            parts.rotate_left(usize::from(!wall_first));
            parts.into_iter().for_each(|(body, collider)| _ = world.insert(body, collider));
            let (sender, forces) = std::sync::mpsc::channel();
            let handler = ChannelEventCollector::new(
                std::sync::mpsc::channel().0,
                sender,
                std::sync::mpsc::channel().0,
            );
            (0..9).for_each(|_| _ = ticker.tick_with(&mut world, &(), &handler));
            let first = forces.try_recv().unwrap();
            (first.collider1, first.collider2, first.total_force.x.round())
        };
        assert_eq!(PLANNED.map(heard), [heard(Policy::Plain); 2]);
    }
}
