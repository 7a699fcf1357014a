use std::io;

use base64::Engine;
use serde_json::{Value, json};
use tickwright_scene::{Error, Loaded, Scene, Simulation, load_bytes};

pub const SPACE: &str = "settings.gravity = [0, 0, 0]\n";

/// A scene from TOML that lacks its `format` line.
pub fn scene(text: &str) -> Scene {
    Scene::from_toml(&format!("format = 1\n{text}")).unwrap_or_else(|error| panic!("{error}"))
}

pub fn after(scene: &Scene, ticks: u64) -> Simulation {
    let mut simulation = Simulation::new(scene).unwrap();
    (0..ticks).for_each(|_| simulation.tick());
    simulation
}

/// What `measure` gives after each tick.
pub fn track<T>(scene: &Scene, ticks: u64, mut measure: impl FnMut(&Simulation) -> T) -> Vec<T> {
    let mut simulation = after(scene, 0);
    let mut next = |_| {
        simulation.tick();
        measure(&simulation)
    };
    (0..ticks).map(&mut next).collect()
}

pub fn position(simulation: &Simulation, body: &str) -> Vec<f32> {
    simulation.state().body(body).unwrap().position.to_vec()
}

pub fn velocity(simulation: &Simulation, body: &str) -> Vec<f32> {
    simulation.state().body(body).unwrap().velocity.to_vec()
}

pub fn spin(simulation: &Simulation, body: &str) -> Vec<f32> {
    simulation.state().body(body).unwrap().spin.to_vec()
}

pub fn distance(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
}

#[track_caller]
pub fn assert_near(found: &[f32], wanted: &[f32], tolerance: f32) {
    assert!(distance(found, wanted) <= tolerance, "{found:?} is not within {tolerance} of {wanted:?}");
}

pub fn no_files(_: &str) -> io::Result<Vec<u8>> {
    Err(io::ErrorKind::NotFound.into())
}

/// A glTF node with physics, and with the keys of `more`.
pub fn node(name: &str, physics: Value, mut more: Value) -> Value {
    more["name"] = name.into();
    more["extensions"] = json!({ "KHR_physics_rigid_bodies": physics });
    more
}

/// A collider of the implicit shape at `index`: 0 is a unit box, 1 a ball of one metre across, 2 a floor.
pub fn shaped(index: usize) -> Value {
    json!({ "geometry": { "shape": index } })
}

/// A glTF document with no `scenes`, in which every root node counts.
pub fn gltf(nodes: Value, definitions: Value) -> Value {
    let shapes = json!([
        { "type": "box", "box": {} },
        { "type": "sphere", "sphere": {} },
        { "type": "box", "box": { "size": [40, 1, 40] } },
    ]);
    json!({
        "asset": { "version": "2.0" },
        "nodes": nodes,
        "extensions": { "KHR_implicit_shapes": { "shapes": shapes }, "KHR_physics_rigid_bodies": definitions },
    })
}

/// Gives a document one mesh in a data URI, and returns the buffer.
pub fn add_mesh(document: &mut Value, vertices: &[[f32; 3]], indices: &[u16]) -> Vec<u8> {
    let mut bytes: Vec<_> = vertices.iter().flatten().flat_map(|number| number.to_le_bytes()).collect();
    let split = bytes.len();
    bytes.extend(indices.iter().flat_map(|index| index.to_le_bytes()));
    document["meshes"] = json!([{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }]);
    document["accessors"] = json!([
        { "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": vertices.len() },
        { "bufferView": 1, "componentType": 5123, "type": "SCALAR", "count": indices.len() },
    ]);
    document["bufferViews"] = json!([
        { "buffer": 0, "byteLength": split },
        { "buffer": 0, "byteOffset": split, "byteLength": bytes.len() - split },
    ]);
    let data = base64::engine::general_purpose::STANDARD.encode(&bytes);
    document["buffers"] =
        json!([{ "byteLength": bytes.len(), "uri": format!("data:application/octet-stream;base64,{data}") }]);
    bytes
}

pub fn read_gltf(document: &Value) -> Result<Loaded, Error> {
    load_bytes("scene.gltf", document.to_string().as_bytes(), no_files)
}
