//! How a glTF file may be stored, and how it may be broken.

use std::fs;

use serde_json::{Value, json};
use tickwright_scene::{Loader, Shape, Simulation, load, load_bytes};

use crate::support::{add_mesh, gltf, no_files, node, read_gltf, shaped};

const SQUARE: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 1.0]];

/// A floor of two triangles, and its buffer.
fn floor() -> (Value, Vec<u8>) {
    let floor = node("floor", json!({ "collider": { "geometry": { "node": 0 } } }), json!({ "mesh": 0 }));
    let mut file = gltf(json!([floor]), json!({}));
    let buffer = add_mesh(&mut file, &SQUARE, &[0, 1, 2, 1, 3, 2]);
    (file, buffer)
}

fn changed(pointer: &str, key: &str, value: Value) -> Value {
    let mut file = floor().0;
    file.pointer_mut(pointer).unwrap()[key] = value;
    file
}

fn glb() -> Vec<u8> {
    let (mut file, buffer) = floor();
    file["buffers"][0].as_object_mut().unwrap().remove("uri");
    let chunk = |kind: &[u8], mut data: Vec<u8>| {
        data.resize(data.len().next_multiple_of(4), b' ');
        [&(data.len() as u32).to_le_bytes(), kind, &data].concat()
    };
    let chunks = [chunk(b"JSON", file.to_string().into_bytes()), chunk(b"BIN\0", buffer)].concat();
    [&b"glTF"[..], &2u32.to_le_bytes(), &(chunks.len() as u32 + 12).to_le_bytes(), &chunks].concat()
}

fn vertices(file: &Value) -> Vec<[f32; 3]> {
    let Shape::Mesh(mesh) = &read_gltf(file).unwrap().scene.bodies[0].parts[0].shape else {
        panic!("no mesh")
    };
    mesh.vertices.clone()
}

#[test]
fn every_way_to_store_a_buffer_gives_the_same_scene() {
    let (file, buffer) = floor();
    let wanted = read_gltf(&file).unwrap().scene;
    assert_eq!(wanted.bodies[0].parts[0].shape, Shape::mesh(SQUARE.to_vec(), vec![[0, 1, 2], [1, 3, 2]]));
    assert_eq!(load_bytes("FLOOR.GLB", &glb(), no_files).unwrap().scene, wanted);

    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("my data")).unwrap();
    fs::write(folder.path().join("my data/étage.bin"), buffer).unwrap();
    let mut file = changed("/buffers/0", "uri", json!("./my%20data/%C3%A9tage.bin"));
    file["images"] = json!([{ "uri": "missing.png" }]);
    fs::write(folder.path().join("floor.gltf"), format!("\u{feff}{file}")).unwrap();
    assert_eq!(load(folder.path().join("floor.gltf")).unwrap().scene, wanted);
}

#[test]
fn strips_strides_sparse_accessors_and_morphs_are_read() {
    let mut strip = changed("/meshes/0/primitives/0", "mode", json!(5));
    strip["meshes"][0]["primitives"][0].as_object_mut().unwrap().remove("indices");
    assert_eq!(read_gltf(&strip).unwrap().scene, read_gltf(&floor().0).unwrap().scene);

    let mut interleaved = floor().0;
    add_mesh(&mut interleaved, &SQUARE.map(|vertex| [vertex, [9.0; 3]]).concat(), &[0, 1, 2]);
    interleaved["bufferViews"][0]["byteStride"] = json!(24);
    interleaved["accessors"][0]["count"] = json!(4);
    assert_eq!(vertices(&interleaved), SQUARE);

    // The first index, 0, picks the vertex to replace with the fourth.
    let sparse = json!({
        "count": 1,
        "indices": { "bufferView": 1, "componentType": 5123 },
        "values": { "bufferView": 0, "byteOffset": 36 },
    });
    assert_eq!(vertices(&changed("/accessors/0", "sparse", sparse))[0], SQUARE[3]);

    let mut morphed = changed("/meshes/0/primitives/0", "targets", json!([{ "POSITION": 0 }]));
    morphed["nodes"][0]["weights"] = json!([0.5]);
    assert_eq!(vertices(&morphed)[3], [1.5, 0.0, 1.5]);
}

#[test]
fn a_geometry_takes_in_the_nodes_below_it_and_its_collider_s_scale() {
    let mut file = changed("/nodes/0", "children", json!([1]));
    file["nodes"][0]["scale"] = json!([2, 1, 1]);
    file["nodes"][0]["translation"] = json!([0, 50, 0]);
    file["nodes"].as_array_mut().unwrap().push(json!({ "mesh": 0, "translation": [1, 1, 0] }));
    let vertices = vertices(&file);
    assert_eq!((vertices[3], vertices[7]), ([2.0, 0.0, 1.0], [4.0, 1.0, 1.0]));
}

#[test]
fn only_files_in_or_below_the_folder_are_asked_for() {
    for uri in [
        "../a.bin",
        "a/../../a.bin",
        "%2e%2e/a.bin",
        "..\\a.bin",
        "/a.bin",
        "C:/a.bin",
        "https://example.invalid/a.bin",
    ] {
        let file = changed("/buffers/0", "uri", json!(uri)).to_string();
        let error = load_bytes("a.gltf", file.as_bytes(), |path| panic!("asked for {path}")).unwrap_err();
        assert!(error.cause().contains("outside the scene's folder"), "{error}");
    }
}

#[test]
fn another_folder_is_read_only_if_it_is_allowed() {
    let root = tempfile::tempdir().unwrap();
    let [levels, meshes, other] = ["levels", "meshes", "other"].map(|name| root.path().join(name));
    [&levels, &meshes, &other].iter().for_each(|folder| fs::create_dir(folder).unwrap());
    fs::write(meshes.join("a.bin"), floor().1).unwrap();
    let scene = levels.join("a.gltf");
    fs::write(&scene, changed("/buffers/0", "uri", json!("../meshes/a.bin")).to_string()).unwrap();
    for loader in [Loader::default(), Loader::default().allow_folder(other)] {
        assert!(loader.load(&scene).unwrap_err().cause().contains("outside the scene's folder"));
    }
    let loaded = Loader::default().allow_folder(meshes).load(&scene).unwrap();
    assert_eq!(loaded.scene, read_gltf(&floor().0).unwrap().scene);
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_folder_is_not_followed() {
    let folder = tempfile::tempdir().unwrap();
    let inner = folder.path().join("inner");
    fs::create_dir(&inner).unwrap();
    fs::write(folder.path().join("outer.bin"), floor().1).unwrap();
    std::os::unix::fs::symlink("../outer.bin", inner.join("a.bin")).unwrap();
    fs::write(inner.join("a.gltf"), changed("/buffers/0", "uri", json!("a.bin")).to_string()).unwrap();
    assert!(load(inner.join("a.gltf")).unwrap_err().cause().contains("outside the scene's folder"));
}

#[test]
fn faults_name_their_node_and_cause() {
    let physics = "/nodes/0/extensions/KHR_physics_rigid_bodies";
    let collider = format!("{physics}/collider");
    let mut compressed = changed("", "extensionsUsed", json!(["KHR_draco_mesh_compression"]));
    compressed["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    for (file, words) in [
        (changed("/nodes/0", "children", json!([0])), "cycle"),
        (changed("/nodes/0", "children", json!([7])), "there is no node 7"),
        (changed("/nodes/0", "mesh", json!(3)), "there is no mesh 3"),
        (changed("/nodes/0", "rotation", json!([0, 0, 0, 0])), "`rotation` of zeros"),
        (changed(&collider, "geometry", json!({ "shape": 9 })), "no implicit shape 9"),
        (changed(&collider, "physicsMaterial", json!(0)), "no physics material 0"),
        (changed(physics, "collider", json!({ "shape": 0 })), "older draft"),
        (changed(physics, "joint", json!({ "connectedNode": 0, "joint": 0 })), "no physics joint 0"),
        (changed(physics, "motion", json!({ "mass": -1 })), "`mass` must be above zero"),
        (changed("/accessors/0", "count", json!(3)), "uses vertex 3"),
        (changed("/accessors/0", "count", json!(5)), "past the end of buffer view 0"),
        (changed("/accessors/0", "count", json!(u64::MAX)), "over the limit of 30000000"),
        (changed("/accessors/0", "type", json!("VEC2")), "wrong `type`"),
        (changed("/bufferViews/0", "byteOffset", json!(u64::MAX)), "past the end of its buffer"),
        (changed("/buffers/0", "byteLength", json!(999)), "cut off"),
        (changed("/buffers/0", "uri", json!("gone.bin")), "`gone.bin` can't be read"),
        (compressed, "compressed with KHR_draco_mesh_compression"),
    ] {
        let error = read_gltf(&file).unwrap_err().to_string();
        assert!(
            error.starts_with("scene.gltf: ") && error.contains("`floor`") && error.contains(words),
            "{error}"
        );
    }
    for (file, words) in [
        (changed("/nodes/0", "extensions", json!({})), "there is no physics"),
        (changed("", "extensionsUsed", json!(["KHR_rigid_bodies"])), "stored as KHR_rigid_bodies"),
        (changed("/asset", "version", json!("1.0")), "not glTF 2"),
        (
            changed(physics, "motion", json!({ "mass": "heavy" })),
            "nodes[0].extensions.KHR_physics_rigid_bodies.motion.mass",
        ),
    ] {
        let error = read_gltf(&file).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_damaged_glb_is_refused_or_runs_but_never_panics() {
    let whole = glb();
    assert!((0..whole.len()).all(|length| load_bytes("a.glb", &whole[..length], no_files).is_err()));
    let mut refused = 0;
    for (at, byte) in (0..whole.len()).flat_map(|at| [0, b'0', b'9', 0x7f].map(|byte| (at, byte))) {
        let mut damaged = whole.clone();
        damaged[at] = byte;
        match load_bytes("a.glb", &damaged, no_files).and_then(|loaded| Simulation::new(&loaded.scene)) {
            Ok(mut simulation) => simulation.tick(),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > whole.len());
}

#[test]
fn a_very_deep_hierarchy_loads() {
    let chain = (1..=50_000).map(|child| json!({ "children": [child], "translation": [0, 1, 0] }));
    let nodes = chain.chain([node("leaf", json!({ "collider": shaped(0) }), json!({}))]);
    assert_eq!(
        read_gltf(&gltf(nodes.collect(), json!({}))).unwrap().scene.bodies[0].position,
        [0.0, 50_000.0, 0.0]
    );
}
