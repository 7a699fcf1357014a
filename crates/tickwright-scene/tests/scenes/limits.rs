//! Past a limit, a file is refused before it is built. So each of these has a later fault that is never reached.

use serde_json::json;
use tickwright_scene::{Body, Scene, Shape, load, load_bytes};

use crate::support::{add_mesh, gltf, no_files, node, read_gltf};

#[test]
fn a_toml_scene_over_a_limit_is_refused_at_the_line_that_passes_it() {
    for (text, line, words) in [
        ("[[body]]\n".repeat(250_001), 250_001, "250000 bodies"),
        ("[[ 'joint' ]]\n".repeat(250_001), 250_001, "250000 joints"),
        (format!("body = [\n{}]", "{ box = [1] },\n".repeat(250_001)), 250_002, "250000 bodies"),
        (format!("\nhull = [{}]", "1,".repeat(8_000_000)), 2, "8000000 values"),
        (format!("a = {}", "[{b=".repeat(9)), 1, "16 brackets"),
    ] {
        let error = Scene::from_toml(&text).unwrap_err();
        assert!(error.line() == Some(line) && error.cause().contains(words), "{error}");
    }
    let parts = Scene::from_toml(&format!("[[body]]\n{}=", "[[body.part]]\n".repeat(250_001))).unwrap_err();
    assert!(parts.cause().contains("not valid TOML"), "{parts}");
    let long = Scene::from_toml("format = 1\nsettings.ticks = 1_000_000_001").unwrap_err();
    assert_eq!(long.to_string(), "line 2: `ticks` is over the limit of 1000000000");
}

#[test]
fn a_file_over_its_size_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    for (name, mebibytes) in [("a.toml", 64), ("a.glb", 512)] {
        let path = folder.path().join(name);
        std::fs::File::create(&path).unwrap().set_len((mebibytes << 20) + 1).unwrap();
        let error = load(path).unwrap_err();
        assert!(error.cause().contains(&format!("over the limit of {mebibytes} MiB")), "{error}");
    }
}

#[test]
fn a_gltf_file_over_a_limit_is_refused_before_its_meshes_are_read() {
    for (key, count, words) in
        [("nodes", 250_000, "250000 nodes"), ("meshes", 4_000_000, "4000000 JSON objects")]
    {
        let text = format!(r#"{{"{key}": [{}{{}}]}}"#, "{},".repeat(count));
        let error = load_bytes("a.gltf", text.as_bytes(), no_files).unwrap_err();
        assert!(error.cause().contains(words), "{error}");
    }
    // Instances at one scale share their mesh, and count once.
    for (growth, words) in [(1, "30000000 vertices"), (0, "past the end of buffer view")] {
        let physics = json!({ "collider": { "geometry": { "mesh": 0 } } });
        let nodes =
            (0..40).map(|i| node("rock", physics.clone(), json!({ "scale": [1 + i * growth, 1, 1] })));
        let mut file = gltf(nodes.collect(), json!({}));
        add_mesh(&mut file, &[[0.0; 3]], &[0, 0, 0]);
        file["accessors"][0]["count"] = json!(1_000_000);
        let error = read_gltf(&file).unwrap_err();
        assert!(error.cause().contains(words), "{error}");
    }
}

#[test]
fn a_scene_made_in_code_has_the_same_limits() {
    let scene = Scene::new(vec![Body::new("a", Shape::Ball(1.0)); 250_001]);
    assert!(scene.check().unwrap_err().cause().contains("250000 bodies"));
}
