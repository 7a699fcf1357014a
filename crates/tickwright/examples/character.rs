//! Rapier's character controller, driven from the tick callback: a runner jumps a ledge, and is hit by a
//! cannonball that plain steps would let through. Key presses come in frames, and each reaches one tick.

use tickwright::dim3::rapier::control::KinematicCharacterController;
use tickwright::dim3::rapier::prelude::*;
use tickwright::dim3::{EventKind, Ticker};
use tickwright::{Button, Policy, Settings};

#[derive(Debug, Default, PartialEq)]
struct Outcome {
    jumps: u32,
    hits: usize,
    /// Where the runner stands after three seconds.
    end: Vector,
}

fn play(policy: Policy, frames_a_second: u32) -> Result<Outcome, tickwright::Error> {
    let mut world = PhysicsWorld::default();
    world.insert_collider(ColliderBuilder::cuboid(50.0, 0.5, 50.0).translation(Vector::Y * -0.5), None);
    world.insert_collider(
        ColliderBuilder::cuboid(10.0, 0.3, 2.0).translation(Vector::new(14.0, 0.3, 0.0)),
        None,
    );
    let shape = Capsule::new_y(0.6, 0.3);
    let body = RigidBodyBuilder::kinematic_position_based().translation(Vector::Y * 0.92);
    let (runner, _) = world.insert(body, ColliderBuilder::new(SharedShape::new(shape)));
    let controller = KinematicCharacterController::default();

    let mut ticker = Ticker::new(Settings::builder().policy(policy).build()?);
    let (mut jump, mut rising, mut grounded) = (Button::default(), 0.0, false);
    let mut outcome = Outcome::default();
    for frame in 0..3 * frames_a_second {
        // A tap that lasts one frame, half a second in.
        jump.set(frame == frames_a_second / 2);
        let frame = ticker.advance(&mut world, 1.0 / f64::from(frames_a_second), |tick| {
            let (dt, number) = (tick.dt(), tick.number());
            let world = &mut *tick.world;
            rising = if grounded { 0.0 } else { rising + world.gravity.y * dt };
            if jump.take_press() && grounded {
                rising = 5.0;
                outcome.jumps += 1;
            }
            let pose = *world.bodies[runner].position();
            let queries = world.query_pipeline_with_filter(QueryFilter::only_fixed());
            let moved = controller.move_shape(
                dt,
                &queries,
                &shape,
                &pose,
                Vector::new(4.0, rising, 0.0) * dt,
                |_| {},
            );
            grounded = moved.grounded && rising <= 0.0;
            world.bodies[runner].set_next_kinematic_translation(pose.translation + moved.translation);
            if number == 150 {
                let shot = RigidBodyBuilder::dynamic()
                    .translation(pose.translation + Vector::X * 8.0)
                    .linvel(Vector::X * -200.0);
                world.insert(shot, ColliderBuilder::ball(0.1).restitution(1.0));
            }
        });
        outcome.hits += frame
            .events()
            .filter(|event| event.kind == EventKind::ContactBegan && event.a.body == Some(runner))
            .count();
    }
    outcome.end = world.bodies[runner].translation();
    Ok(outcome)
}

fn main() -> Result<(), tickwright::Error> {
    for (policy, rate) in [(Policy::Plain, 60), (Policy::Local, 30), (Policy::Local, 144)] {
        let Outcome { jumps, hits, end } = play(policy, rate)?;
        println!("{policy} at {rate} frames a second: jumps {jumps}, hits taken {hits}, ends at {end:.2}");
    }
    Ok(())
}

#[test]
fn the_runner_jumps_once_onto_the_ledge_and_is_hit_at_any_frame_rate() {
    let slow = play(Policy::Local, 30).unwrap();
    assert_eq!((slow.jumps, slow.hits), (1, 1));
    assert!(slow.end.x > 11.0 && (slow.end.y - 1.5).abs() < 0.05, "{slow:?}");
    assert_eq!(play(Policy::Local, 144).unwrap(), slow);
    assert_eq!(play(Policy::Plain, 60).unwrap().hits, 0);
}
