//! Corners of the glTF specifications.

use serde_json::{Value, json};
use tickwright_scene::{Loaded, Shape, load_bytes};

use crate::support::*;

fn read(nodes: Value, definitions: Value) -> Loaded {
    read_gltf(&gltf(nodes, definitions)).unwrap()
}

fn drifter(transform: Value) -> Value {
    let motion = json!({ "linearVelocity": [0, 1, 2], "angularVelocity": [1, 0, 3], "gravityFactor": 0 });
    node("a", json!({ "motion": motion, "collider": shaped(1) }), transform)
}

/// A ball that is jointed to the world.
fn jointed(joint: Value) -> Loaded {
    let ball = node("a", json!({ "motion": { "gravityFactor": 0 }, "collider": shaped(1) }), json!({}));
    let post = node("post", json!({ "joint": { "connectedNode": 0, "joint": 0 } }), json!({}));
    read(json!([ball, post]), json!({ "physicsJoints": [joint] }))
}

#[test]
fn a_matrix_of_a_half_turn_is_a_rotation_and_a_mirror_turns_velocities() {
    let half_turn = json!({ "matrix": [1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1] });
    for (transform, velocity, spin) in [
        (json!({ "rotation": [1, 0, 0, 0] }), [0.0, -1.0, -2.0], [1.0, 0.0, -3.0]),
        (half_turn, [0.0, -1.0, -2.0], [1.0, 0.0, -3.0]),
        (json!({ "scale": [1, 1, -1] }), [0.0, 1.0, -2.0], [-1.0, 0.0, 3.0]),
    ] {
        let is_turned = transform["scale"].is_null();
        let simulation = after(&read(json!([drifter(transform)]), json!({})).scene, 0);
        let body = simulation.state().body("a").unwrap();
        assert_near(&body.velocity, &velocity, 1e-6);
        assert_near(&body.spin, &spin, 1e-6);
        assert_eq!(body.rotation[0].abs() == 1.0, is_turned);
    }
}

#[test]
fn a_trigger_senses_a_kinematic_body_and_weighs_nothing() {
    let motion = json!({ "isKinematic": true, "linearVelocity": [6, 0, 0] });
    let ram =
        node("ram", json!({ "motion": motion, "collider": shaped(1) }), json!({ "translation": [-2, 0, 0] }));
    let gate = node("gate", json!({ "trigger": shaped(0) }), json!({}));
    let ghost =
        node("ghost", json!({ "motion": {}, "trigger": shaped(0) }), json!({ "translation": [0, 0, 9] }));
    let scene = read(json!([ram, gate, ghost]), json!({})).scene;
    let events =
        track(&scene, 60, |now| now.state().events().iter().map(|event| event.kind).collect::<Vec<_>>());
    assert_eq!(events.concat(), ["sensor_entered", "sensor_left"]);
    assert_eq!(scene.bodies[2].mass, Some(1.0));
}

#[test]
fn a_slow_drive_does_not_fall_asleep() {
    let drive = json!({ "type": "linear", "mode": "acceleration", "axis": 0, "velocityTarget": 0.03, "damping": 100 });
    let scene = jointed(json!({ "drives": [drive] })).scene;
    assert_near(&position(&after(&scene, 600), "a"), &[0.3, 0.0, 0.0], 0.01);
}

#[test]
fn what_rapier_does_otherwise_is_warned_of() {
    let far = json!({ "type": "angular", "mode": "force", "axis": 0, "positionTarget": 4, "stiffness": 9 });
    let soft_cone = json!({ "angularAxes": [1, 2], "min": 0, "max": 0, "stiffness": 9 });
    let with = |key: &str, value: Value| {
        let mut file = gltf(json!([drifter(json!({}))]), json!({}));
        file[key] = value;
        read_gltf(&file).unwrap()
    };
    let pointer = json!({ "extensions": { "KHR_animation_pointer": { "pointer": "/nodes/0/scale" } } });
    for (loaded, words) in [
        (jointed(json!({ "drives": [far] })), "short way round"),
        (jointed(json!({ "limits": [soft_cone] })), "limit is hard"),
        (jointed(json!({ "limits": [{ "angularAxes": [0], "max": 0.5 }] })), "open end"),
        (with("animations", json!([{ "channels": [{ "target": pointer }] }])), "animated"),
        (with("extensionsRequired", json!(["KHR_materials_unlit", "ACME_magnets"])), "requires ACME_magnets"),
    ] {
        assert!(matches!(&loaded.warnings[..], [only] if only.contains(words)), "{:?}", loaded.warnings);
    }
}

#[test]
fn a_hidden_child_and_a_morph_of_zeros_add_nothing() {
    let physics = json!({ "collider": { "geometry": { "node": 0 } } });
    let floor = node("floor", physics, json!({ "mesh": 0, "children": [1], "weights": [1] }));
    let mut file =
        gltf(json!([floor, { "mesh": 0, "translation": [9, 0, 0], "scale": [0, 0, 0] }]), json!({}));
    let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]];
    add_mesh(&mut file, &corners, &[0, 1, 2]);
    file["accessors"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "componentType": 5126, "type": "VEC3", "count": 3 }));
    file["meshes"][0]["primitives"][0]["targets"] = json!([{ "POSITION": 2 }]);
    let shape = &read_gltf(&file).unwrap().scene.bodies[0].parts[0].shape;
    assert_eq!(*shape, Shape::mesh(corners.to_vec(), vec![[0, 1, 2]]));
}

#[test]
fn an_unknown_chunk_is_ignored() {
    let json = gltf(json!([drifter(json!({}))]), json!({})).to_string();
    let word = |number: usize| (number as u32).to_le_bytes();
    let head = [*b"glTF", word(2), word(json.len() + 32), word(json.len()), *b"JSON"];
    let bytes = [head.as_flattened(), json.as_bytes(), &word(4), b"NOTEnote"].concat();
    assert_eq!(load_bytes("a.glb", &bytes, no_files).unwrap().scene.bodies[0].name, "a");
}
