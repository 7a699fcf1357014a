//! Rapier's ray-cast vehicle, driven from the tick callback, tows a trailer into an oncoming car.

use tickwright::dim3::rapier::control::{DynamicRayCastVehicleController, WheelTuning};
use tickwright::dim3::rapier::prelude::*;
use tickwright::dim3::{EventKind, Ticker, deepest_overlap};
use tickwright::{Policy, Settings};

/// A box on four wheels, which faces along x.
fn add_vehicle(
    world: &mut PhysicsWorld,
    position: Vector,
    speed: f32,
    mass: f32,
) -> DynamicRayCastVehicleController {
    let body = RigidBodyBuilder::dynamic().translation(position).linvel(Vector::X * speed);
    let (chassis, _) = world.insert(body, ColliderBuilder::cuboid(2.0, 0.4, 0.9).mass(mass));
    let tuning = WheelTuning {
        suspension_stiffness: 60.0,
        suspension_damping: 6.0,
        suspension_compression: 6.0,
        ..WheelTuning::default()
    };
    let mut vehicle = DynamicRayCastVehicleController::new(chassis);
    for (x, z) in [(1.4, 0.8), (1.4, -0.8), (-1.4, 0.8), (-1.4, -0.8)] {
        vehicle.add_wheel(Vector::new(x, -0.3, z), -Vector::Y, Vector::Z, 0.25, 0.3, &tuning);
    }
    vehicle
}

#[derive(Default)]
struct Outcome {
    /// The tractor's speed just before the crash.
    speed: f32,
    /// The first blow between the cars, in newton seconds.
    blow: Option<f32>,
    overlap: f32,
    hitch_gap: f32,
}

fn drive(policy: Policy) -> Result<Outcome, tickwright::Error> {
    let mut world = PhysicsWorld::default();
    world.insert_collider(ColliderBuilder::cuboid(500.0, 0.5, 500.0).translation(Vector::Y * -0.5), None);
    let mut vehicles = [
        add_vehicle(&mut world, Vector::new(0.0, 0.8, 0.0), 20.0, 1400.0),
        add_vehicle(&mut world, Vector::new(-5.0, 0.8, 0.0), 20.0, 700.0),
        add_vehicle(&mut world, Vector::new(110.0, 0.8, 0.5), -30.0, 1200.0),
    ];
    let [tractor, trailer, oncoming] = [0, 1, 2].map(|i| vehicles[i].chassis);
    let hitch = Vector::X * 2.5;
    world.insert_impulse_joint(
        tractor,
        trailer,
        SphericalJointBuilder::new().local_anchor1(-hitch).local_anchor2(hitch),
    );
    vehicles[0].wheels_mut().iter_mut().for_each(|wheel| wheel.engine_force = 1200.0);

    let mut ticker = Ticker::new(Settings::builder().policy(policy).build()?);
    let mut outcome = Outcome::default();
    for _ in 0..3 * 144 {
        let frame = ticker.advance(&mut world, 1.0 / 144.0, |tick| {
            // The controller gives impulses, so it must run once a tick, however the tick is cut.
            let dt = tick.dt();
            let PhysicsWorld { broad_phase, narrow_phase, bodies, colliders, .. } = &mut *tick.world;
            for vehicle in &mut vehicles {
                let filter = QueryFilter::exclude_dynamic();
                vehicle.update_vehicle(
                    dt,
                    broad_phase.as_query_pipeline_mut(
                        narrow_phase.query_dispatcher(),
                        bodies,
                        colliders,
                        filter,
                    ),
                );
            }
        });
        let crash = frame
            .events()
            .find(|event| event.kind == EventKind::ContactBegan && event.b.body == Some(oncoming));
        outcome.blow = outcome.blow.or(crash.map(|event| event.impulse));
        if outcome.blow.is_none() {
            outcome.speed = world.bodies[tractor].linvel().x;
        }
        outcome.overlap = deepest_overlap(&world).map_or(0.0, |overlap| overlap.depth).max(outcome.overlap);
        let gap =
            (world.bodies[tractor].position() * -hitch).distance(world.bodies[trailer].position() * hitch);
        outcome.hitch_gap = outcome.hitch_gap.max(gap);
    }
    Ok(outcome)
}

fn main() -> Result<(), tickwright::Error> {
    for policy in [Policy::Plain, Policy::Local] {
        let Outcome { speed, blow, overlap, hitch_gap } = drive(policy)?;
        println!(
            "{policy}: hit at {speed:.1} m/s with {:.0} N s, sank {:.1} cm, stretched the hitch {:.1} cm",
            blow.unwrap_or(0.0),
            overlap * 100.0,
            hitch_gap * 100.0
        );
    }
    Ok(())
}

#[test]
fn the_rig_speeds_up_and_crashes_solidly() {
    let (local, plain) = (drive(Policy::Local).unwrap(), drive(Policy::Plain).unwrap());
    assert!(local.speed > 23.0 && local.blow.is_some_and(|blow| blow > 10_000.0));
    assert!(local.overlap < 0.02 && local.hitch_gap < 0.02);
    assert!(plain.overlap > 0.1);
}
