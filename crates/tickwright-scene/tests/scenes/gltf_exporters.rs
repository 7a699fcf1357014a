//! Files as Godot and Blender export them, and glTF 2.1.

use serde_json::{Value, json};
use tickwright_scene::{BodyKind, Loaded, Shape};

use crate::support::*;

const SQUARE: [[f32; 3]; 4] = [[-1.0, 0.0, -1.0], [-1.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 0.0, -1.0]];
const TETRAHEDRON: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

fn omi_node(name: &str, body: Value, mut more: Value) -> Value {
    more["name"] = name.into();
    more["extensions"]["OMI_physics_body"] = body;
    more
}

fn omi(nodes: Value, shapes: Value) -> Value {
    json!({
        "asset": { "version": "2.0" },
        "extensionsUsed": ["OMI_physics_body", "OMI_physics_shape"],
        "extensionsRequired": ["OMI_physics_body"],
        "nodes": nodes,
        "extensions": { "OMI_physics_shape": { "shapes": shapes } },
    })
}

fn dynamic() -> Value {
    json!({ "motion": { "type": "dynamic" }, "collider": { "shape": 0 } })
}

#[test]
fn omi_shapes_have_their_own_defaults_and_godot_s_capsule_includes_its_caps() {
    for (shape, expected) in [
        (json!({ "type": "box" }), Shape::Box([1.0; 3])),
        (json!({ "type": "sphere", "sphere": { "radius": 2 } }), Shape::Ball(2.0)),
        (json!({ "type": "capsule" }), Shape::Capsule { radius: 0.5, length: 1.0 }),
        (json!({ "type": "cylinder" }), Shape::Cylinder { radius: 0.5, height: 2.0 }),
        (
            json!({ "type": "capsule", "capsule": { "height": 3, "radiusTop": 1, "radiusBottom": 1 } }),
            Shape::Capsule { radius: 1.0, length: 3.0 },
        ),
        (
            json!({ "type": "capsule", "capsule": { "height": 3, "radius": 1 } }),
            Shape::Capsule { radius: 1.0, length: 1.0 },
        ),
        (
            json!({ "type": "cylinder", "cylinder": { "height": 3, "radius": 1 } }),
            Shape::Cylinder { radius: 1.0, height: 3.0 },
        ),
    ] {
        let loaded = read_gltf(&omi(json!([omi_node("a", dynamic(), json!({}))]), json!([shape]))).unwrap();
        assert_eq!(loaded.scene.bodies[0].parts[0].shape, expected);
        assert_eq!((loaded.scene.bodies[0].mass, loaded.warnings.len()), (Some(1.0), 0));
    }
}

#[test]
fn omi_meshes_are_hulls_or_triangles() {
    let nodes = [0, 1].map(|shape| omi_node("", json!({ "collider": { "shape": shape } }), json!({})));
    let shapes = ["convex", "trimesh"].map(|kind| json!({ "type": kind, kind: { "mesh": 0 } }));
    let mut file = omi(json!(nodes), json!(shapes));
    add_mesh(&mut file, &TETRAHEDRON, &[0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]);
    let bodies = read_gltf(&file).unwrap().scene.bodies;
    assert!(matches!([0, 1].map(|body| &bodies[body].parts[0].shape), [Shape::Hull(_), Shape::Mesh(_)]));
}

#[test]
fn a_static_motion_or_a_bare_trigger_gathers_the_shapes_below_it() {
    let collider = json!({ "collider": { "shape": 0, "physicsMaterial": -1, "collisionFilter": -1 } });
    let nodes = json!([
        omi_node("room", json!({ "motion": { "type": "static" } }), json!({ "children": [1, 2] })),
        omi_node("floor", collider.clone(), json!({})),
        { "children": [3] },
        omi_node("wall", collider, json!({})),
        omi_node("goal", json!({ "trigger": {} }), json!({ "children": [5] })),
        omi_node("net", json!({ "trigger": { "shape": 0 } }), json!({})),
        omi_node("lift", json!({ "motion": { "type": "kinematic" }, "collider": { "shape": 0 } }), json!({})),
    ]);
    let bodies = read_gltf(&omi(nodes, json!([{ "type": "box" }]))).unwrap().scene.bodies;
    let summary: Vec<_> = bodies.iter().map(|body| (&*body.name, body.kind, body.parts.len())).collect();
    assert_eq!(
        summary,
        [("room", BodyKind::Fixed, 2), ("goal", BodyKind::Fixed, 1), ("lift", BodyKind::Kinematic, 1)]
    );
    assert!(bodies[1].parts[0].sensor);
}

#[test]
fn an_omi_motion_is_in_the_world_s_axes_and_an_inertia_of_zero_is_computed() {
    let motion = json!({
        "type": "dynamic",
        "linearVelocity": [0, 1, 2],
        "angularVelocity": [0, 0, 3],
        "inertiaDiagonal": [0, 0, 0],
        "gravityFactor": 0,
    });
    let body = json!({ "motion": motion, "collider": { "shape": 0 } });
    let nodes = json!([omi_node("a", body, json!({ "rotation": [1, 0, 0, 0] }))]);
    let scene = read_gltf(&omi(nodes, json!([{ "type": "sphere" }]))).unwrap().scene;
    assert!(scene.bodies[0].lock.is_empty());
    assert_near(&position(&after(&scene, 60), "a"), &[0.0, 1.0, 2.0], 1e-3);
    assert_near(&spin(&after(&scene, 60), "a"), &[0.0, 0.0, 3.0], 1e-3);
}

/// A ball of 1 kg that is pinned to the world a metre above it.
fn pendulum(generator: &str, stiffness: f32) -> Loaded {
    let nodes = json!([
        omi_node("bob", dynamic(), json!({ "children": [1] })),
        { "translation": [0, 1, 0] },
        { "name": "pin", "translation": [0, 1, 0], "extensions": { "OMI_physics_joint": { "connectedNode": 1, "joint": 0 } } },
    ]);
    let mut file = omi(nodes, json!([{ "type": "sphere" }]));
    let limit = json!({ "linearAxes": [0, 1, 2], "min": 0, "max": 0, "stiffness": stiffness, "damping": 10 });
    file["extensions"]["OMI_physics_joint"] = json!({ "physicsJoints": [{ "limits": [limit] }] });
    file["asset"]["generator"] = generator.into();
    read_gltf(&file).unwrap()
}

#[test]
fn an_omi_joint_is_as_stiff_as_it_says_unless_that_is_godot_s_bias() {
    for (generator, stiffness, sag, warnings) in [
        ("", -1.0, 0.0, 0),
        ("", 98.1, 0.1, 0),
        ("Godot Engine v4.4", 98.1, 0.1, 0),
        ("Godot Engine v4.4", 0.3, 0.0, 1),
    ] {
        let loaded = pendulum(generator, stiffness);
        assert_near(&position(&after(&loaded.scene, 180), "bob"), &[0.0, -sag, 0.0], 0.01);
        assert_eq!(loaded.warnings.len(), warnings, "{:?}", loaded.warnings);
    }
}

#[test]
fn omi_faults_name_their_place_and_stop_nothing_beside_khronos_physics() {
    let old_joint = json!({ "extensions": { "OMI_physics_joint": { "constraints": [0] } } });
    for (body, more, shape, words) in [
        (
            json!({ "type": "rigid" }),
            json!({}),
            "box",
            "node 0 `a`: its OMI_physics_body follows an older draft",
        ),
        (dynamic(), old_joint, "box", "node 0 `a`: its OMI_physics_joint follows an older draft"),
        (json!({ "motion": { "type": "fast" } }), json!({}), "box", "motion.type: unknown variant `fast`"),
        (json!({ "collider": { "shape": 4 } }), json!({}), "box", "node 0 `a`: there is no implicit shape 4"),
        (dynamic(), json!({}), "convex", "shapes[0]: a `convex` needs a `mesh`"),
        (dynamic(), json!({}), "torus", "node 0 `a`: its shape's type, `torus`"),
    ] {
        let mut file = omi(json!([omi_node("a", body, more)]), json!([{ "type": shape }]));
        let error = read_gltf(&file).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
        file["nodes"][0]["extensions"]["KHR_physics_rigid_bodies"] = json!({ "motion": { "mass": 7 } });
        assert_eq!(read_gltf(&file).unwrap().scene.bodies[0].mass, Some(7.0));
    }
}

#[test]
fn gltf_2_1_has_shapes_of_its_own() {
    let nodes = [0, 1].map(|shape| node("", json!({ "collider": shaped(shape) }), json!({})));
    let shapes = json!([{ "type": "capsule" }, { "type": "convexMesh", "convexMesh": { "mesh": 0 } }]);
    let mut file = json!({ "asset": { "version": "2.1" }, "nodes": nodes, "shapes": shapes });
    add_mesh(&mut file, &TETRAHEDRON, &[0, 2, 1, 0, 1, 3]);
    let bodies = read_gltf(&file).unwrap().scene.bodies;
    assert_eq!(bodies[0].parts[0].shape, Shape::Capsule { radius: 0.5, length: 1.0 });
    assert!(matches!(&bodies[1].parts[0].shape, Shape::Hull(corners) if corners.len() == 4));
}

#[test]
fn a_floor_with_no_thickness_holds_a_box() {
    let cuboid = |height: f32| json!({ "type": "box", "box": { "size": [2, height, 2] } });
    let disc = json!({ "type": "cylinder", "cylinder": { "height": 0, "radiusTop": 1, "radiusBottom": 1 } });
    let hull = json!({ "geometry": { "mesh": 0, "convexHull": true } });
    for (collider, shape, height, warnings) in [
        (hull, cuboid(1.0), 10, 0),
        (shaped(2), cuboid(0.0), 10, 1),
        (shaped(2), cuboid(1e-9), 10, 0),
        (shaped(2), cuboid(1.0), 0, 0),
        (shaped(2), disc, 10, 1),
    ] {
        let nodes = json!([
            node("floor", json!({ "collider": collider }), json!({ "scale": [10, height, 10] })),
            node("box", json!({ "motion": {}, "collider": shaped(0) }), json!({ "translation": [3, 9, -4] })),
        ]);
        let mut file = gltf(nodes, json!({}));
        file["extensions"]["KHR_implicit_shapes"]["shapes"][2] = shape;
        add_mesh(&mut file, &SQUARE, &[0, 1, 2, 0, 2, 3]);
        let loaded = read_gltf(&file).unwrap();
        assert_near(&position(&after(&loaded.scene, 180), "box"), &[3.0, 0.5, -4.0], 0.05);
        assert_eq!(loaded.warnings.len(), warnings, "{:?}", loaded.warnings);
    }
}

#[test]
fn a_flat_body_that_moves_lands_on_the_floor() {
    let card = json!({ "motion": {}, "collider": { "geometry": { "mesh": 0, "convexHull": true } } });
    let nodes = json!([
        node("floor", json!({ "collider": shaped(2) }), json!({})),
        node("card", card, json!({ "translation": [0, 2, 0] })),
    ]);
    let mut file = gltf(nodes, json!({}));
    add_mesh(&mut file, &SQUARE, &[0, 1, 2, 0, 2, 3]);
    let loaded = read_gltf(&file).unwrap();
    assert_near(&position(&after(&loaded.scene, 120), "card"), &[0.0, 0.5, 0.0], 0.02);
    assert!(loaded.warnings[0].contains("`card`: it is flat"), "{:?}", loaded.warnings);
}

#[test]
fn a_pair_that_the_specification_would_keep_apart_is_warned_of() {
    for (accepted, is_warned) in [(json!(["a"]), true), (json!(["a", "b"]), false), (json!(["c"]), false)] {
        let collider = |shape, filter| json!({ "geometry": { "shape": shape }, "collisionFilter": filter });
        let nodes = json!([
            node("floor", json!({ "collider": collider(2, 0) }), json!({})),
            node("ball", json!({ "motion": {}, "collider": collider(1, 1) }), json!({})),
        ]);
        let filters = json!([{ "collisionSystems": ["g"], "collideWithSystems": accepted }, { "collisionSystems": ["a", "b"] }]);
        let warnings = read_gltf(&gltf(nodes, json!({ "collisionFilters": filters }))).unwrap().warnings;
        let expected = "node 1 `ball`: it collides with `floor`, which accepts only some";
        assert_eq!(warnings.iter().any(|warning| warning.starts_with(expected)), is_warned, "{warnings:?}");
        assert_eq!(warnings.len(), usize::from(is_warned));
    }
}
