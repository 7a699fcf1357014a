//! Sensors see the path really travelled.

use super::*;
use EventKind::{SensorEntered, SensorLeft};

fn add_gate(world: &mut PhysicsWorld, x: f32) -> RigidBodyHandle {
    add_fixed(world, v(x, 0.0), block(0.1, 4.0).sensor(true))
}

fn sensed(reports: &[Report]) -> Vec<(EventKind, RigidBodyHandle)> {
    let events = reports
        .iter()
        .flat_map(Report::events)
        .filter(|event| matches!(event.kind, SensorEntered | SensorLeft));
    events.map(|event| (event.kind, event.a.body.unwrap())).collect()
}

#[test]
fn gates_that_are_crossed_in_one_tick_fire_in_order() {
    let crossing = |policy, phase: f32| {
        let mut world = space();
        let gates = [0.6, 0.0].map(|x| add_gate(&mut world, x));
        add(&mut world, moving(v(-4.0 - phase, 0.0), v(200.0, 0.0)), ball(0.1));
        let wanted = [1, 0].map(|gate| [(SensorEntered, gates[gate]), (SensorLeft, gates[gate])]).concat();
        sensed(&run(&mut ticker(policy), &mut world, 4)) == wanted
    };
    for phase in PHASES {
        for policy in CUTTING {
            assert!(crossing(policy, phase), "{policy} at {phase}");
        }
        assert!(!crossing(Policy::Plain, phase));
    }
}

#[test]
fn a_bounce_trips_the_gate_before_the_wall_twice_and_never_the_one_behind() {
    for (policy, phase) in PLANNED.into_iter().flat_map(|policy| PHASES.map(|phase| (policy, phase))) {
        let mut world = space();
        let [before, _] = [-0.6, 0.4].map(|x| add_gate(&mut world, x));
        add_fixed(&mut world, Vector::ZERO, block(0.2, 4.0).restitution(1.0));
        add(&mut world, moving(v(-3.0 - phase * 3.0, 0.0), v(180.0, 0.0)), ball(0.1).restitution(1.0));
        let reports = run(&mut ticker(policy), &mut world, 5);
        assert_eq!(
            sensed(&reports),
            [(SensorEntered, before), (SensorLeft, before)].repeat(2),
            "{policy} at {phase}"
        );
        assert_eq!(kinds(&reports)[2], EventKind::ContactBegan);
    }
}

#[test]
fn a_body_of_two_colliders_enters_once_sleeps_inside_and_leaves_when_removed() {
    for policy in [Policy::Local, Policy::Plain] {
        let (mut world, mut ticker) = (space(), ticker(policy));
        let zone = add_fixed(&mut world, Vector::ZERO, block(6.0, 4.0).sensor(true));
        let body = world.insert_body(moving(v(-4.0, 0.0), v(12.0, 0.0)).linear_damping(4.0));
        for x in [-0.3, 0.3] {
            world.insert_collider(ball(0.35).translation(v(x, 0.0)), Some(body));
        }
        assert_eq!(sensed(&run(&mut ticker, &mut world, 200)), [(SensorEntered, zone)]);
        assert!(world.bodies[body].is_sleeping());
        world.remove_body(body);
        assert_eq!(sensed(&run(&mut ticker, &mut world, 2)), [(SensorLeft, zone)]);
    }
}

#[test]
fn a_fast_sensor_sees_what_it_sweeps_over_and_not_what_it_passes() {
    let mut world = space();
    let sensor = add(
        &mut world,
        RigidBodyBuilder::kinematic_velocity_based().linvel(v(200.0, 0.0)),
        ball(0.2).sensor(true),
    );
    for y in [0.0, 0.302] {
        add(&mut world, moving(v(5.0 + y * 9.0, y), Vector::ZERO), ball(0.1));
    }
    assert_eq!(
        sensed(&run(&mut Ticker::default(), &mut world, 5)),
        [(SensorEntered, sensor), (SensorLeft, sensor)]
    );
}
