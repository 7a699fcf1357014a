//! What a glTF file's physics becomes.

use serde_json::{Value, json};
use tickwright_scene::{BodyKind, Combine, Loaded, Shape};

use crate::support::{
    add_mesh, after, assert_near, gltf, node, position, read_gltf, shaped, spin, track, velocity,
};

const QUARTER_ABOUT_Y: [f32; 4] =
    [0.0, std::f32::consts::FRAC_1_SQRT_2, 0.0, std::f32::consts::FRAC_1_SQRT_2];

fn loaded(nodes: Value, definitions: Value) -> Loaded {
    read_gltf(&gltf(nodes, definitions)).unwrap()
}

#[track_caller]
fn assert_warns(loaded: &Loaded, node: &str, words: &str) {
    let fits = |warning: &String| warning.contains(&format!("`{node}`:")) && warning.contains(words);
    assert!(loaded.warnings.iter().any(fits), "{:?}", loaded.warnings);
}

#[test]
fn a_motion_is_in_its_node_s_axes_however_the_transform_is_written() {
    let motion =
        json!({ "motion": { "linearVelocity": [0, 0, 1], "gravityFactor": 0 }, "collider": shaped(0) });
    for parent in [
        json!({ "children": [1], "translation": [0, 5, 0], "rotation": QUARTER_ABOUT_Y, "scale": [2, 2, 2] }),
        json!({ "children": [1], "matrix": [0, 0, -2, 0, 0, 2, 0, 0, 2, 0, 0, 0, 0, 5, 0, 1] }),
    ] {
        let scene = loaded(
            json!([parent, node("a", motion.clone(), json!({ "translation": [1, 0, 0] }))]),
            json!({}),
        )
        .scene;
        assert_eq!(scene.bodies[0].parts[0].shape, Shape::Box([2.0; 3]));
        assert_near(&position(&after(&scene, 60), "a"), &[1.0, 5.0, -2.0], 1e-3);
    }
}

#[test]
fn colliders_below_a_motion_are_one_body_and_names_fall_back_to_indices() {
    let nodes = json!([
        node("twin", json!({ "motion": {} }), json!({ "children": [1, 2, 3, 4] })),
        node(
            "twin",
            json!({ "collider": shaped(0) }),
            json!({ "translation": [0, 2, 0], "scale": [1, -2, 3] })
        ),
        node("lamp", json!({ "trigger": shaped(1) }), json!({})),
        node("off", json!({ "collider": shaped(0) }), json!({ "scale": [0, 0, 0] })),
        node("node0", json!({ "motion": { "isKinematic": true }, "collider": shaped(1) }), json!({})),
    ]);
    let bodies = loaded(nodes, json!({})).scene.bodies;
    let summary: Vec<_> = bodies.iter().map(|body| (&*body.name, body.kind, body.parts.len())).collect();
    assert_eq!(summary, [("node0_", BodyKind::Dynamic, 2), ("node0", BodyKind::Kinematic, 1)]);
    assert_eq!(
        (&bodies[0].parts[0].shape, bodies[0].parts[0].position),
        (&Shape::Box([1.0, 2.0, 3.0]), [0.0, 2.0, 0.0])
    );
    assert!(bodies[0].parts[1].sensor);
}

#[test]
fn a_compound_trigger_is_one_body() {
    let nodes = json!([
        node("gate", json!({ "trigger": { "nodes": [1, 2] } }), json!({ "children": [1, 2] })),
        node("upper", json!({ "trigger": shaped(0) }), json!({})),
        node("lower", json!({ "trigger": shaped(0) }), json!({ "translation": [0, -1, 0] })),
        node("ball", json!({ "motion": {}, "collider": shaped(1) }), json!({ "translation": [0, 2, 0] })),
    ]);
    let scene = loaded(nodes, json!({})).scene;
    assert_eq!((scene.bodies.len(), scene.bodies[0].parts.len()), (2, 2));
    let sensed = track(&scene, 90, |now| {
        now.state().events().iter().map(|event| event.a == "gate").collect::<Vec<_>>()
    });
    assert_eq!(sensed.concat(), [true; 4]);
}

#[test]
fn shapes_that_rapier_lacks_are_hulls_with_a_warning() {
    for (shape, scale, height, warning) in [
        (json!({ "type": "sphere", "sphere": { "radius": 1 } }), [2.0, 0.5, 2.0], 0.5, Some("sphere")),
        (
            json!({ "type": "cylinder", "cylinder": { "radiusBottom": 1, "height": 1 } }),
            [1.0; 3],
            0.5,
            Some("cylinder"),
        ),
        (json!({ "type": "cylinder", "cylinder": { "radiusTop": 0 } }), [4.0, 1.0, 4.0], 0.25, None),
        (json!({ "type": "capsule", "capsule": { "radiusBottom": 1 } }), [1.0; 3], 1.25, Some("capsule")),
    ] {
        let body = json!({ "motion": { "inertiaDiagonal": [0, 0, 0] }, "collider": shaped(0) });
        let floor = node("floor", json!({ "collider": shaped(1) }), json!({}));
        let mut file = gltf(
            json!([node("a", body, json!({ "scale": scale, "translation": [0, 2, 0] })), floor]),
            json!({}),
        );
        file["extensions"]["KHR_implicit_shapes"]["shapes"] = json!([shape, { "type": "plane" }]);
        let loaded = read_gltf(&file).unwrap();
        assert_near(&position(&after(&loaded.scene, 120), "a"), &[0.0, height, 0.0], 0.02);
        assert_eq!(loaded.warnings.len(), usize::from(warning.is_some()));
        warning.into_iter().for_each(|words| assert_warns(&loaded, "a", words));
    }
}

#[test]
fn a_sheared_box_is_its_exact_hull() {
    let child =
        node("a", json!({ "collider": shaped(0) }), json!({ "rotation": [0, 0, 0.382_683_43, 0.923_879_5] }));
    let scene = loaded(json!([{ "scale": [1, 3, 1], "children": [1] }, child]), json!({})).scene;
    let stage = tickwright_scene::dim3::Stage::new(&scene).unwrap();
    let shape = stage.world.colliders.iter().next().unwrap().1;
    let top = shape.shape().as_support_map().unwrap().support_point(shape.position(), [0.0, 1.0, 0.1].into());
    assert_near(&top.to_array(), &[0.0, 3.0 * 0.5f32.sqrt(), 0.5], 1e-4);
}

#[test]
fn a_moving_mesh_is_a_hull_if_it_is_convex_and_is_warned_of_if_not() {
    let body =
        node("a", json!({ "motion": {}, "collider": { "geometry": { "node": 0 } } }), json!({ "mesh": 0 }));
    let vertices = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    let faces = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];
    let read = |faces: &[u16]| {
        let mut file = gltf(json!([body]), json!({}));
        add_mesh(&mut file, &vertices, faces);
        read_gltf(&file).unwrap()
    };
    let closed = read(&faces);
    assert!(matches!(closed.scene.bodies[0].parts[0].shape, Shape::Hull(_)) && closed.warnings.is_empty());
    assert_warns(&read(&faces[..9]), "a", "convex parts");
}

fn balls_on_a_floor(materials: Value) -> Loaded {
    let nodes = materials.as_array().unwrap().iter().enumerate().map(|(i, _)| {
        let collider = json!({ "geometry": { "shape": if i == 0 { 2 } else { 1 } }, "physicsMaterial": i });
        let physics = if i == 0 {
            json!({ "collider": collider })
        } else {
            json!({ "motion": {}, "collider": collider })
        };
        node(&format!("n{i}"), physics, json!({ "translation": [0, 2 * i, 0] }))
    });
    loaded(nodes.collect(), json!({ "physicsMaterials": materials }))
}

#[test]
fn combine_modes_follow_gltf_s_order() {
    for (floor, ball, wanted) in [
        (json!(null), "maximum", Combine::Max),
        (json!("average"), "maximum", Combine::Average),
        (json!("minimum"), "multiply", Combine::Min),
        (json!("maximum"), "minimum", Combine::Min),
        (json!("multiply"), "maximum", Combine::Max),
    ] {
        let loaded = balls_on_a_floor(json!([
            { "restitution": 0.2, "restitutionCombine": floor },
            { "restitution": 0.8, "restitutionCombine": ball },
        ]));
        assert_eq!(
            loaded.scene.bodies.iter().map(|body| body.parts[0].restitution_combine).max(),
            Some(wanted)
        );
        assert!(loaded.warnings.is_empty());
    }
}

#[test]
fn materials_that_rapier_cannot_express_are_warned_of() {
    let loaded = balls_on_a_floor(json!([
        { "restitution": 0.2, "restitutionCombine": "average", "staticFriction": 0.9, "dynamicFriction": 0.3 },
        { "restitution": 0.8, "restitutionCombine": "maximum" },
        { "restitution": 0.5, "restitutionCombine": "maximum" },
    ]));
    assert_warns(&loaded, "n0", "the dynamic 0.3 is used");
    assert_warns(&loaded, "n1", "ranks combine modes");
}

#[test]
fn a_pair_collides_only_if_both_filters_agree() {
    for (filter, falls) in [
        (json!({ "collisionSystems": ["ball"], "collideWithSystems": ["floor"] }), false),
        (json!({ "collisionSystems": ["ball"], "collideWithSystems": ["nobody"] }), true),
        (json!({ "collisionSystems": ["ball"], "notCollideWithSystems": ["floor"] }), true),
        (json!({ "collisionSystems": ["ball"], "notCollideWithSystems": ["ball"] }), false),
        (json!({ "collisionSystems": ["ghost"] }), true),
    ] {
        let collider = |shape, filter| json!({ "geometry": { "shape": shape }, "collisionFilter": filter });
        let nodes = json!([
            node("floor", json!({ "collider": collider(2, 0) }), json!({})),
            node(
                "ball",
                json!({ "motion": {}, "collider": collider(1, 1) }),
                json!({ "translation": [0, 1, 0] })
            ),
        ]);
        let floor = json!({ "collisionSystems": ["floor"], "notCollideWithSystems": ["ghost"] });
        let scene = loaded(nodes, json!({ "collisionFilters": [floor, filter] })).scene;
        assert_eq!(velocity(&after(&scene, 30), "ball")[1] < -1.0, falls, "{filter}");
    }
}

#[test]
fn systems_past_rapier_s_groups_are_warned_of() {
    let collider = |i| json!({ "collider": { "geometry": { "shape": 0 }, "collisionFilter": i } });
    let nodes = (0..40).map(|i| node(&format!("n{i}"), collider(i), json!({})));
    let filters: Value = (0..40).map(|i| json!({ "collisionSystems": [format!("s{i}")] })).collect();
    let loaded = loaded(nodes.collect(), json!({ "collisionFilters": filters }));
    assert_eq!(loaded.warnings.len(), 10);
    assert_warns(&loaded, "n39", "share one of Rapier's groups");
}

/// A ball of 1 kg at the origin, held by a joint from a node of no body.
fn held(joint: Value) -> Loaded {
    let nodes = json!([
        node("hook", json!({ "joint": { "connectedNode": 1, "joint": 0 } }), json!({})),
        node("a", json!({ "motion": { "mass": 1 }, "collider": shaped(1) }), json!({})),
    ]);
    loaded(nodes, json!({ "physicsJoints": [joint] }))
}

#[test]
fn limits_and_drives_hold_and_move() {
    let pin = json!({ "linearAxes": [0, 1, 2], "min": 0, "max": 0 });
    let drive = |damping| json!({ "type": "angular", "mode": "acceleration", "axis": 2, "velocityTarget": 2, "damping": damping });
    for (joint, height, turning) in [
        (json!({ "limits": [{ "linearAxes": [1], "min": -2 }] }), -2.0, 0.0),
        (json!({ "limits": [{ "linearAxes": [0, 1, 2], "max": 1.5 }] }), -1.5, 0.0),
        (
            json!({ "limits": [{ "linearAxes": [1], "min": 0, "max": 0, "stiffness": 49.05, "damping": 9 }] }),
            -0.2,
            0.0,
        ),
        (json!({ "limits": [pin], "drives": [drive(5)] }), 0.0, 2.0),
        (json!({ "limits": [pin], "drives": [drive(0)] }), 0.0, 0.0),
    ] {
        let loaded = held(joint);
        let end = after(&loaded.scene, 180);
        assert_near(&[position(&end, "a")[1], spin(&end, "a")[2]], &[height, turning], 0.02);
        assert!(loaded.warnings.is_empty());
    }
}

#[test]
fn limits_that_rapier_cannot_express_are_warned_of() {
    for (limit, words) in [
        (json!({ "linearAxes": [1], "min": -1, "max": 1, "stiffness": 10 }), "no soft limits"),
        (json!({ "linearAxes": [0, 1], "min": 1, "max": 2 }), "least distance"),
        (json!({ "angularAxes": [0, 1, 2], "max": 1 }), "whole angle"),
        (json!({ "angularAxes": [0], "min": -9, "max": 9 }), "count turns"),
    ] {
        let loaded = held(json!({ "limits": [limit] }));
        assert_warns(&loaded, "hook", words);
        assert!(position(&after(&loaded.scene, 10), "a")[1] < 0.0);
    }
}

#[test]
fn an_animated_collider_is_warned_of() {
    let mut file = gltf(
        json!([{ "children": [1] }, node("door", json!({ "collider": shaped(0) }), json!({}))]),
        json!({}),
    );
    file["animations"] =
        json!([{ "channels": [{ "sampler": 0, "target": { "node": 0, "path": "rotation" } }] }]);
    assert_warns(&read_gltf(&file).unwrap(), "door", "animations are not played");
}
