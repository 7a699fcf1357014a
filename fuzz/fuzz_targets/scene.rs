//! TOML, glTF and GLB. What is accepted must be written and read back, and must run or be refused.

#![no_main]

use tickwright_scene::{Scene, Shape, Simulation, load_bytes};

/// Whether a few ticks are over soon. Sound scenes may ask for hours of work.
fn is_light(scene: &Scene) -> bool {
    let parts = || scene.bodies.iter().flat_map(|body| &body.parts);
    let size = |shape: &Shape| if let Shape::Mesh(mesh) = shape { mesh.triangles.len() } else { 1 };
    let settings = &scene.settings;
    let passes = [settings.solver_iterations, settings.pgs_iterations, settings.stabilization_iterations];
    parts().map(|part| size(&part.shape)).sum::<usize>() < 200
        && passes.iter().flatten().all(|&count| count < 10)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let name = if bytes.starts_with(b"{") || bytes.starts_with(b"glTF") { "a.glb" } else { "a.toml" };
    let Ok(loaded) = load_bytes(name, bytes, |_| Ok(bytes.to_vec())) else { return };
    if !is_light(&loaded.scene) {
        return;
    }
    Scene::from_toml(&loaded.scene.to_toml()).expect("a scene that was written can be read");
    if let Ok(mut simulation) = Simulation::new(&loaded.scene) {
        (0..2).for_each(|_| simulation.tick());
        simulation.state().deepest_overlap();
    }
});
