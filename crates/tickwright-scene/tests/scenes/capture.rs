use tickwright::dim3::Ticker;
use tickwright::dim3::rapier::prelude::*;
use tickwright_scene::{BuiltIn, Scene, dim2, dim3};

/// Captures a scene after five ticks, and holds the next twenty of the capture against those of the original.
macro_rules! follows {
    ($dim:ident, $scene:expr) => {{
        let mut scene: Scene = $scene;
        scene.actions.clear();
        let mut live = $dim::Stage::new(&scene).unwrap();
        (0..5).for_each(|_| drop(live.tick()));
        let names: Vec<_> =
            scene.bodies.iter().map(|body| (live.handle(&body.name).unwrap(), &body.name)).collect();
        let name = |body| names.iter().find(|named| named.0 == body).map(|named| named.1.clone());
        let captured = $dim::capture_named(&mut live.world, &live.ticker, name);
        assert!(
            captured.warnings.iter().all(|warning| !warning.starts_with("left out")),
            "{:?}",
            captured.warnings
        );
        let mut copy = $dim::Stage::new(&Scene::from_toml(&captured.scene.to_toml()).unwrap()).unwrap();
        assert_eq!(copy.ticker.settings(), live.ticker.settings());
        (0..20).for_each(|_| drop((live.tick(), copy.tick())));
        for (body, name) in names {
            let (was, is) = (&live.world.bodies[body], &copy.world.bodies[copy.handle(name).unwrap()]);
            let apart = was.translation().distance(is.translation()) / scene.settings.length_unit;
            assert!(apart < 0.03, "{name} is {apart} m off");
            assert_eq!(
                copy.ticker.body_settings(copy.handle(name).unwrap()),
                live.ticker.body_settings(body)
            );
        }
    }};
}

#[test]
fn a_capture_goes_on_as_the_world_does() {
    for name in ["trailer", "chain", "stack", "sticky"] {
        follows!(dim3, BuiltIn::named(name).unwrap().scene());
    }
    follows!(dim3, Scene::from_toml(include_str!("../fixtures/format-1.toml")).unwrap());
    follows!(dim2, Scene::from_toml(include_str!("../fixtures/format-1-2d.toml")).unwrap());
    follows!(dim2, BuiltIn::named("pinball").unwrap().scene());
}

#[test]
fn groups_collide_in_the_capture_as_they_did() {
    let masks = [
        Group::ALL,
        Group::NONE,
        Group::GROUP_1,
        Group::GROUP_3 | Group::GROUP_32,
        !Group::GROUP_1,
        Group::GROUP_9,
    ];
    for (members, filters) in [(&masks[..], &masks[..]), (&[Group::ALL, Group::GROUP_1], &masks[2..])] {
        let mut world = PhysicsWorld::default();
        for (&own, &filter) in members.iter().flat_map(|own| filters.iter().map(move |filter| (own, filter)))
        {
            let groups = InteractionGroups::new(own, filter, InteractionTestMode::And);
            world.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(1.0).collision_groups(groups));
        }
        let matrix = |world: &PhysicsWorld| {
            let groups: Vec<_> =
                world.colliders.iter().map(|(_, collider)| collider.collision_groups()).collect();
            groups.iter().flat_map(|a| groups.iter().map(|&b| a.test(b))).collect::<Vec<_>>()
        };
        let scene = dim3::capture(&mut world, &Ticker::default()).scene;
        assert!(matrix(&dim3::Stage::new(&scene).unwrap().world) == matrix(&world));
    }
}

#[test]
fn it_says_what_it_left_out() {
    let mut world = PhysicsWorld::default();
    let at = |x: f32| RigidBodyBuilder::dynamic().translation(Vector::X * x);
    let (a, _) = world.insert(
        at(0.0),
        ColliderBuilder::capsule_x(1.0, 0.2).active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS),
    );
    let (b, _) = world.insert(at(3.0), ColliderBuilder::round_cuboid(0.5, 0.5, 0.5, 0.1));
    world.insert(at(f32::NAN), ColliderBuilder::ball(1.0));
    world.insert(at(9.0).enabled(false), ColliderBuilder::ball(1.0));
    world.colliders.insert(ColliderBuilder::voxels_from_points(Vector::ONE, &[Vector::Y * 50.0]));
    world.multibody_joints.insert(
        a,
        b,
        RevoluteJointBuilder::new(Vector::Z).local_anchor1(Vector::X * 3.0),
        true,
    );
    world.integration_parameters.warmstart_coefficient = 0.5;
    let captured = dim3::capture(&mut world, &Ticker::default());
    let said = captured.warnings.join("\n");
    for word in ["hooks", "rounded", "`body2`", "disabled", "voxels", "multibody", "integration parameters"] {
        assert!(said.contains(word), "no {word} in {said}");
    }
    let copy = dim3::Stage::new(&captured.scene).unwrap();
    let capsule = copy.world.colliders.iter().next().unwrap().1.compute_aabb().extents();
    assert!(capsule.distance(Vector::new(2.4, 0.4, 0.4)) < 1e-4 && copy.world.impulse_joints.len() == 1);
}

#[test]
fn important_bodies_and_layers_and_the_world_budget_are_captured() {
    let scene = "format = 1
settings = { world_budget = 9 }
layer = [{ name = 'props' }, { name = 'cars', important = true }]
body = [{ name = 'car', ball = 1, layer = 'cars' }, { name = 'prop', ball = 1, position = [5, 0, 0], layer = 'props', important = true }]";
    let scene = Scene::from_toml(scene).unwrap();
    let wanted = tickwright::Settings::builder().hz(60.0).world_budget(9).important_layers(Group::GROUP_2);
    assert_eq!(*dim3::Stage::new(&scene).unwrap().ticker.settings(), wanted.build().unwrap());
    follows!(dim3, scene);
}
