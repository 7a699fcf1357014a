//! The level is solid at any speed, whatever it is made of.

use super::*;

fn floors() -> Vec<(&'static str, ColliderBuilder)> {
    let tiles =
        (-20..20_i8).map(|i| (Pose::from_translation(v(f32::from(i) + 0.5, -0.05)), block(1.0, 0.1).shape));
    let points: Vec<_> = (-20..=20_i8).map(|i| v(f32::from(i), 0.0)).collect();
    let cells: Vec<_> = (-20..20).map(|i| IVector::X * i - IVector::Y).collect();
    vec![
        ("thin box", block(40.0, 0.02).translation(v(0.0, -0.01))),
        ("half-space", ColliderBuilder::new(SharedShape::halfspace(Vector::Y))),
        ("compound", ColliderBuilder::compound(tiles.collect())),
        ("mesh", sheet(&points)),
        ("height field", flat_field(40.0)),
        (
            "voxels",
            ColliderBuilder::voxels(Vector::ONE, &cells).translation((v(1.0, 1.0) - Vector::ONE) / 2.0),
        ),
    ]
}

/// The lowest that any point of a shape gets when it is thrown at a floor that has no body.
fn lowest(policy: Policy, floor: &ColliderBuilder, shape: &ColliderBuilder, speed: f32, phase: f32) -> f32 {
    let mut world = PhysicsWorld::default();
    world.insert_collider(floor.clone(), None);
    let body =
        moving(v(-0.3, 1.0 + speed * DT * (1.0 + phase)), v(speed / 9.0, -speed)).rotation(about_z(phase));
    let (_, collider) = world.insert(body, shape.clone());
    let mut ticker = ticker(policy);
    let bottom = |_| {
        ticker.tick(&mut world);
        world.colliders[collider].compute_aabb().mins.y
    };
    (0..8).map(bottom).fold(f32::MAX, f32::min)
}

#[test]
fn no_floor_lets_a_fast_body_sink_in() {
    let shapes = [ball(0.004), ball(0.3), ColliderBuilder::capsule_x(0.3, 0.1), block(0.8, 0.3)];
    for (name, floor) in floors() {
        // Rapier 0.36 panics by itself when a ball moves on voxels.
        for (i, shape) in
            shapes.iter().enumerate().filter(|(_, shape)| name != "voxels" || shape.shape.as_ball().is_none())
        {
            for (speed, phase) in
                [10.0, 60.0, 150.0].into_iter().flat_map(|speed| PHASES.map(|phase| (speed, phase)))
            {
                for policy in PLANNED {
                    let lowest = lowest(policy, &floor, shape, speed, phase);
                    assert!(
                        lowest > -SOLID,
                        "shape {i} at {speed} m/s, phase {phase}, got {lowest} into the {name} under {policy}"
                    );
                }
            }
        }
    }
}

#[test]
fn plain_steps_let_a_car_into_a_thin_wall_and_uniform_holds_it_in_one_step() {
    let worst = |policy| {
        let crash = |(speed, phase): (f32, f32)| {
            let mut world = PhysicsWorld::default();
            add_fixed(
                &mut world,
                v(0.0, -0.5),
                block(90.0, 1.0).friction(0.0).friction_combine_rule(CoefficientCombineRule::Min),
            );
            let wall = add_fixed(&mut world, v(9.0, 3.0), block(0.05, 6.0));
            let car = add(&mut world, moving(v(phase, 0.6), v(speed, 0.0)), block(4.4, 1.2));
            let mut ticker = ticker(policy);
            let depths = (0..50).map(|_| (ticker.tick(&mut world).steps(), depth(&world, car, wall)));
            depths.fold((0, 0.0_f32), |a, b| (a.0.max(b.0), a.1.max(b.1)))
        };
        [12.0, 60.0]
            .into_iter()
            .flat_map(|speed| PHASES.map(|phase| crash((speed, phase))))
            .fold((0, 0.0_f32), |a, b| (a.0.max(b.0), a.1.max(b.1)))
    };
    assert!(worst(Policy::Local).1 < SOLID);
    assert!(matches!(worst(Policy::Uniform), (1, depth) if depth < 0.1));
    assert!(worst(Policy::Plain).1 > SOLID, "{:?}", worst(Policy::Plain));
}

#[test]
fn sliding_over_a_mesh_takes_one_step() {
    let points: Vec<_> = (-5..=60_i8).map(|i| v(f32::from(i), 0.0)).collect();
    let mut world = PhysicsWorld::default();
    world.insert_collider(sheet(&points), None);

    add(&mut world, moving(v(9.3, 0.25), v(30.0, 0.0)), ColliderBuilder::capsule_x(1.0, 0.25).friction(0.0));
    assert!(!run(&mut Ticker::default(), &mut world, 20).iter().any(Report::is_cut));
}

#[test]
fn a_lossless_ball_keeps_its_speed_between_walls() {
    for (policy, speed) in PLANNED.into_iter().flat_map(|policy| [(policy, 5.0), (policy, 300.0)]) {
        let mut world = space();
        for (place, size) in [(v(1.5, 0.0), v(1.0, 4.0)), (v(0.0, 1.5), v(4.0, 1.0))] {
            for place in [place, -place] {
                add_fixed(&mut world, place, block(size.x, size.y).restitution(1.0).friction(0.0));
            }
        }
        let start = v(0.8, 0.6) * speed;
        let ball = add(&mut world, moving(Vector::ZERO, start), ball(0.1).restitution(1.0));
        run(&mut ticker(policy), &mut world, 200);
        assert_near(world.bodies[ball].linvel().abs(), start, speed / 100.0);
        assert!(world.bodies[ball].translation().abs().max_element() < 0.9 + SOLID);
    }
}

#[test]
fn contact_skins_are_kept_apart() {
    for phase in PHASES {
        let mut world = space();
        add_fixed(&mut world, Vector::ZERO, block(1.0, 4.0).contact_skin(0.1));
        let ball = add(&mut world, moving(v(-3.0 - phase, 0.0), v(80.0, 0.0)), ball(0.2).contact_skin(0.05));
        run(&mut Ticker::default(), &mut world, 6);
        assert_near(world.bodies[ball].translation(), v(-0.85, 0.0), SOLID);
    }
}

#[test]
fn moving_compounds_and_meshes_are_solid() {
    let parts = [-0.6, 0.6].map(|y| (Pose::from_translation(v(0.0, y)), block(0.1, 1.0).shape));
    for target in
        [ColliderBuilder::compound(parts.to_vec()), sheet(&[v(0.0, -1.0), v(0.0, 0.0), v(0.0, 1.0)])]
    {
        let passes = |policy| {
            let mut world = space();
            let body = moving(Vector::ZERO, v(-20.0, 0.0)).lock_rotations().additional_mass(50.0);
            let target = add(&mut world, body, target.clone().density(0.0));
            let shot = add(&mut world, moving(v(-4.0, 0.5), v(130.0, 0.0)), ball(0.08));
            run(&mut ticker(policy), &mut world, 6);
            world.bodies[shot].translation().x > world.bodies[target].translation().x
        };
        assert!(!passes(Policy::Local) && !passes(Policy::Adaptive) && passes(Policy::Plain));
    }
}
