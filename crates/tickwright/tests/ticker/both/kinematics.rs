//! Kinematic bodies keep their path through a cut tick.

use super::*;

fn kinds_of_driver() -> [RigidBodyBuilder; 2] {
    [RigidBodyBuilder::kinematic_position_based(), RigidBodyBuilder::kinematic_velocity_based()]
}

/// Drives a body to `pose` by the means that its type has, and runs a tick.
fn drive(
    ticker: &mut Ticker,
    world: &mut PhysicsWorld,
    handle: RigidBodyHandle,
    pose: Pose,
    velocity: Vector,
    spin: f32,
) {
    let body = &mut world.bodies[handle];
    let by_position = body.body_type() == RigidBodyType::KinematicPositionBased;
    if by_position {
        body.set_next_kinematic_position(pose);
    } else {
        body.set_vels(RigidBodyVelocity::new(velocity, about_z(spin)), true);
    }
    ticker.tick(world);
    if by_position {
        assert_eq!(*world.bodies[handle].position(), pose);
    }
    assert_near(world.bodies[handle].translation(), pose.translation, 1e-3);
}

#[test]
fn a_fast_ram_pushes_and_ends_on_target() {
    for (driver, phase) in kinds_of_driver().iter().flat_map(|driver| PHASES.map(|phase| (driver, phase))) {
        let lead = |policy| {
            let (mut world, mut ticker) = (space(), ticker(policy));
            let start = v(-4.0 - phase * 1.5, 0.0);
            let ram = add(&mut world, driver.clone().translation(start), block(0.2, 2.0));
            let ball = add(&mut world, RigidBodyBuilder::dynamic(), ball(0.2));
            for tick in 1..=6_u8 {
                drive(
                    &mut ticker,
                    &mut world,
                    ram,
                    Pose::from_translation(start + v(3.0 * f32::from(tick), 0.0)),
                    v(180.0, 0.0),
                    0.0,
                );
            }
            world.bodies[ball].translation().x - world.bodies[ram].translation().x
        };
        for policy in PLANNED {
            assert!((lead(policy) - 0.3).abs() < SOLID, "{policy}: {}", lead(policy));
        }
        // These miss it too, but `drive` checks that they end on target.
        _ = [Policy::Uniform, Policy::Fixed(5)].map(lead);
        assert!(lead(Policy::Plain) < 0.0);
    }
}

#[test]
fn a_spinning_bat_hits() {
    for (driver, phase) in kinds_of_driver().iter().flat_map(|driver| PHASES.map(|phase| (driver, phase))) {
        let velocity = |policy| {
            let (mut world, mut ticker) = (space(), ticker(policy));
            let angle = |tick: u8| about_z(-0.8 - phase * 0.4 + f32::from(tick) * 40.0 * DT);
            let bat = add(&mut world, driver.clone().rotation(angle(0)), block(2.0, 0.04));
            let ball = add(&mut world, moving(v(0.9, 0.0), Vector::ZERO), ball(0.03));
            (1..=3).for_each(|tick| {
                drive(&mut ticker, &mut world, bat, Pose::new(Vector::ZERO, angle(tick)), Vector::ZERO, 40.0)
            });
            world.bodies[ball].linvel()
        };
        for policy in PLANNED {
            assert!(
                velocity(policy).y > 30.0 && velocity(policy).length() < 60.0,
                "{policy}: {}",
                velocity(policy)
            );
        }
        assert_eq!(velocity(Policy::Plain), Vector::ZERO);
    }
}

#[test]
fn a_rider_stays_on_its_lift_while_every_tick_is_cut() {
    for (driver, policy) in kinds_of_driver().iter().flat_map(|driver| CUTTING.map(|policy| (driver, policy)))
    {
        let (mut world, mut ticker) = (PhysicsWorld::default(), ticker(policy));
        let velocity = v(2.0, 3.0);
        let lift = add(&mut world, driver.clone(), block(3.0, 0.2));
        let rider = add(&mut world, moving(v(0.0, 0.6), velocity), block(1.0, 1.0));
        ticker.set_body_settings(rider, BodySettings::default().min_steps(3)).unwrap();
        for tick in 1..=90_u8 {
            drive(
                &mut ticker,
                &mut world,
                lift,
                Pose::from_translation(velocity * DT * f32::from(tick)),
                velocity,
                0.0,
            );
            assert!(ticker.last_report().is_cut());
            assert_near(
                world.bodies[rider].translation() - world.bodies[lift].translation(),
                v(0.0, 0.6),
                0.01,
            );
        }
    }
}

#[test]
fn a_bat_that_turns_about_its_end_hits_at_its_own_speed() {
    for (driver, phase) in kinds_of_driver().iter().flat_map(|driver| PHASES.map(|phase| (driver, phase))) {
        for (policy, spin) in PLANNED.into_iter().flat_map(|policy| [(policy, 3.0), (policy, 20.0)]) {
            let (mut world, mut ticker) = (space(), ticker(policy));
            let angle = |tick: u8| about_z(-0.15 + (f32::from(tick) - phase) * spin * DT);
            // With no mass at all, its centre of mass is at its origin.
            let centre =
                MassProperties::from_ball(0.0, 1.0).transform_by(&Pose::from_translation(v(-0.5, 0.0)));
            let blade = block(1.0, 0.04).translation(v(0.5, 0.0)).mass_properties(centre);
            let bat = add(&mut world, driver.clone().rotation(angle(0)), blade);
            let ball = add(&mut world, moving(v(0.9, 0.0), Vector::ZERO), ball(0.03));
            for tick in 1..=4 {
                drive(&mut ticker, &mut world, bat, Pose::new(Vector::ZERO, angle(tick)), Vector::ZERO, spin);
            }
            let share = world.bodies[ball].linvel().length() / (0.9 * spin);
            assert!((0.95..1.5).contains(&share), "{policy} at {spin}, phase {phase}: {share}");
        }
    }
}
