//! Format 1 is stored by users, so what these files mean must never change.

use std::fs;
use std::path::Path;

use tickwright::{Ccd, Drawing, Policy};
use tickwright_scene::{Axis, Change, Combine, JointKind, Rotation, Scene, Shape, dim2, dim3, load_bytes};

use crate::support::{after, assert_near, no_files, position, scene};

const FORMAT_1: &str = include_str!("../fixtures/format-1.toml");
const FORMAT_1_2D: &str = include_str!("../fixtures/format-1-2d.toml");

#[test]
fn format_1_keeps_its_meaning() {
    let scene = Scene::from_toml(FORMAT_1).unwrap();
    let (car, dumbbell) = (&scene.bodies[0], &scene.bodies[1]);
    assert_eq!((scene.settings.policy, scene.settings.length()), (Policy::Adaptive, 90));
    assert_eq!((car.ccd, car.drawing, &car.lock[..]), (Ccd::Level, Drawing::Extrapolate, &[Axis::TurnX][..]));
    assert_eq!(car.parts[0].shape, Shape::Box([1.8, 1.2, 4.4]));
    assert_eq!(
        (car.parts[0].friction_combine, car.parts[0].restitution_combine),
        (Combine::Min, Combine::Max)
    );
    let surfaces: Vec<_> = dumbbell.parts.iter().map(|part| (part.density, part.friction)).collect();
    assert_eq!(surfaces, [(500.0, 0.9), (7800.0, 0.9), (500.0, 0.2)]);
    assert!(matches!(scene.joints[0].kind, JointKind::Hinge { limits: Some([-1.0, f32::INFINITY]), .. }));
    assert_eq!(scene.actions[5].change, Change::Remove);

    let stage = dim3::Stage::new(&scene).unwrap();
    let solver = stage.world.integration_parameters;
    assert_eq!(
        (solver.dt, solver.num_solver_iterations, solver.prediction_distance()),
        (1.0 / 120.0, 6, 0.03)
    );
    let body = &stage.world.bodies[stage.handle("car").unwrap()];
    assert_near(&[body.mass(), body.local_center_of_mass().y], &[1200.0, -0.3], 1e-3);
    assert_eq!((body.dominance_group(), body.gravity_scale(), body.angular_damping()), (2, 1.5, 0.5));

    let end = after(&scene, 90);
    assert_eq!(position(&end, "lift"), [0.0, 2.0, -10.0]);
    assert_near(&position(&end, "ramp"), &[-10.75, 0.0, 0.0], 1e-3);
    assert_near(&position(&end, "car")[1..2], &[0.6], 0.01);
}

#[test]
fn format_1_keeps_its_meaning_in_two_dimensions() {
    let scene = Scene::from_toml(FORMAT_1_2D).unwrap();
    assert_eq!((scene.bodies[0].rotation, scene.bodies[0].spin), (Rotation::Angle(0.5), [0.0, 0.0, -1.0]));
    assert_eq!(dim2::Stage::new(&scene).unwrap().world.integration_parameters.length_unit, 50.0);
    assert!(dim3::Stage::new(&scene).is_err());
    assert_near(&after(&scene, 0).state().body("crate").unwrap().rotation, &[0.5], 1e-6);
    assert_near(&position(&after(&scene, 120), "corner")[1..], &[2.0], 3.0);
}

#[test]
fn a_bare_scene_leaves_rapier_at_its_defaults() {
    let stage =
        dim3::Stage::new(&scene("body = [{ name = 'a', ball = 1, velocity = [300, 0, 0] }]")).unwrap();
    let fresh = tickwright::dim3::rapier::prelude::PhysicsWorld::new();
    assert_eq!(stage.world.integration_parameters, fresh.integration_parameters);
    assert_eq!(stage.world.gravity, fresh.gravity);
    let body = &stage.world.bodies[stage.handle("a").unwrap()];
    assert!(!body.is_ccd_enabled() && body.soft_ccd_prediction() == 0.0);
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let clean = Scene::from_toml(FORMAT_1).unwrap();
    let saved = format!("\u{feff}{}", FORMAT_1.trim_end().replace(" = ", "\t=\t").replace('\n', "\r\n"));
    assert_eq!(load_bytes("My Scene.TOML", saved.as_bytes(), no_files).unwrap().scene, clean);
}

#[test]
fn the_manual_has_every_key_and_its_examples_load() {
    let manual =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/scene-format.md")).unwrap();
    for (key, _) in FORMAT_1.lines().chain(FORMAT_1_2D.lines()).filter_map(|line| line.split_once(" = ")) {
        assert!(manual.contains(&format!("`{key}`")) || manual.contains(&format!("`{key} = ")), "no `{key}`");
    }
    let examples: Vec<_> =
        manual.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let scene = Scene::from_toml(example).unwrap_or_else(|error| panic!("{error} in {example}"));
        assert_eq!(after(&scene, 60).state().tick(), 60);
    }
}
