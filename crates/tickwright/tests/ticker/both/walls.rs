//! Walls hold, whatever they are made of and however many bodies strike them.

use super::*;

#[test]
fn a_front_face_holds_after_a_back_face_of_the_same_surface() {
    for (policy, phase) in PLANNED.into_iter().flat_map(|policy| PHASES.map(|phase| (policy, phase))) {
        for speed in [10.0, 30.0, 60.0] {
            let mut world = space();
            world.insert_collider(one_sided_walls(&[(2.0, 1.0), (2.4, -1.0)]), None);
            let body = add(&mut world, moving(v(-phase * speed * DT, 0.0), v(speed, 0.0)), block(0.2, 0.2));
            run(&mut ticker(policy), &mut world, 20);
            let x = world.bodies[body].translation().x;
            assert!((x - 2.3).abs() < SOLID, "{policy} at {speed}: {x}");
        }
    }
}

#[test]
fn a_box_of_thin_walls_holds_past_the_budget() {
    let kinds = [RigidBodyBuilder::fixed(), RigidBodyBuilder::kinematic_position_based()];
    for (policy, kind) in PLANNED.into_iter().flat_map(|policy| kinds.clone().map(|kind| (policy, kind))) {
        let (mut world, mut random) = (space(), fastrand::Rng::with_seed(2));
        for (axis, side) in (0..DIM).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
            let (mut half, mut place) = (Vector::splat(1.0), Vector::ZERO);
            (half[axis], place[axis]) = (0.01, side * 0.81);
            add(
                &mut world,
                kind.clone().translation(place),
                ColliderBuilder::new(SharedShape::new(Cuboid::new(half))),
            );
        }
        for i in 0..144_u8 {
            let place = v(f32::from(i % 12) - 5.5, f32::from(i / 12) - 5.5) * 0.12;
            let ball = ball(0.03).restitution(0.9).restitution_combine_rule(CoefficientCombineRule::Max);
            add(&mut world, moving(place, random_direction(&mut random) * 90.0), ball);
        }
        let settings = Settings::builder().policy(policy).budget(400).max_steps(8).build().unwrap();
        assert!(run(&mut Ticker::new(settings), &mut world, 20).iter().any(Report::capped));
        let lost =
            world.bodies.iter().filter(|(_, body)| body.translation().abs().max_element() > 0.82).count();
        assert_eq!(lost, 0, "{policy}, {:?}", kind.body_type);
    }
}

#[test]
fn balls_boxes_and_capsules_land_on_voxels_and_roll_on() {
    let cells: Vec<_> = (-40..40).map(|i| IVector::X * i - IVector::Y).collect();
    for policy in CUTTING {
        let mut world = PhysicsWorld::default();
        let floor = ColliderBuilder::voxels(Vector::ONE.with_x(0.25), &cells);
        world.insert_collider(floor.translation((v(1.0, 1.0) - Vector::ONE) / 2.0), None);
        let shapes = [ball(0.4), block(0.4, 0.4), ColliderBuilder::capsule_x(0.2, 0.2), ball(0.2)];
        let drop = |(i, shape): (usize, _)| {
            add(&mut world, moving(v(i as f32 * 2.0 - 6.0, 1.0 + i as f32), v(3.0, -9.0)), shape)
        };
        let bodies: Vec<_> = shapes.into_iter().enumerate().map(drop).collect();
        run(&mut ticker(policy), &mut world, 90);
        assert!(
            bodies.iter().all(|&body| (0.15..0.45).contains(&world.bodies[body].translation().y)),
            "{policy}"
        );
    }
}

#[test]
fn a_heap_that_rides_in_a_turning_drum_stays_out_of_its_walls() {
    let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
    let spin = 3.0;
    let drum = world.insert_body(RigidBodyBuilder::kinematic_velocity_based().angvel(about_z(spin)));
    for side in [-5.5, 5.5] {
        world.insert_collider(block(12.0, 1.0).translation(v(0.0, side)), Some(drum));
        world.insert_collider(block(1.0, 12.0).translation(v(side, 0.0)), Some(drum));
    }
    let grain = |i: u8| {
        let place = v(4.9 - f32::from(i % 12) * 0.2, 4.9 - f32::from(i / 12) * 0.2);
        add(&mut world, moving(place, v(-place.y, place.x) * spin), ball(0.1))
    };
    let grains: Vec<_> = (0..144).map(grain).collect();
    world.bodies[grains[143]].set_linvel(v(20.0, 20.0), true);
    let deepest = (0..30).map(|_| {
        ticker.tick(&mut world);
        grains.iter().map(|&grain| depth(&world, drum, grain)).fold(0.0, f32::max)
    });
    let deepest = deepest.fold(0.0, f32::max);
    assert!(deepest < 0.15, "{deepest}");
}
