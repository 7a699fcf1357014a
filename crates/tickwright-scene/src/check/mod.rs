//! The one place that decides whether a scene is sound, whichever way it came in.

mod bodies;
mod fault;
mod joints;
mod ranges;
mod script;
mod shapes;

use std::collections::BTreeMap;

pub(crate) use fault::{Branch, Fault};
use fault::{Check, fault, require};
pub(crate) use ranges::SMALLEST;
use ranges::{LENGTH, PLACE, SIZE};

use crate::{Body, Layer, Scene, SceneSettings, limits, spelling};

/// Rapier has this many collision groups.
pub(crate) const MAX_LAYERS: usize = 32;

/// The bodies of a scene, by name.
struct BodyNames<'a>(BTreeMap<&'a str, &'a Body>);

impl<'a> BodyNames<'a> {
    fn find(&self, key: &'static str, name: &str) -> Result<&'a Body, Fault> {
        self.0.get(name).copied().ok_or_else(|| {
            let hint = spelling::suggestion(name, self.0.keys().copied()).unwrap_or_default();
            fault(key, format_args!("names `{name}`, but no body has that name{hint}"))
        })
    }
}

pub(crate) fn scene(scene: &Scene) -> Check {
    for (key, limit, count) in [
        ("body", limits::BODIES, scene.bodies.len()),
        ("joint", limits::JOINTS, scene.joints.len()),
        ("action", limits::ACTIONS, scene.actions.len()),
    ] {
        limit
            .check(count as u64)
            .map_err(|error| Fault { path: vec![Branch::Key(key)], cause: error.to_string() })?;
    }
    settings(&scene.settings).map_err(|fault| fault.under("settings"))?;
    for (index, Layer { name, .. }) in scene.layers.iter().enumerate() {
        layer(scene, index)
            .map_err(|fault| fault.in_item("layer", index).of(format_args!("layer `{name}`")))?;
    }
    let (mut names, mut meshes) = (BodyNames(BTreeMap::new()), shapes::SoundMeshes::new());
    for (index, body) in scene.bodies.iter().enumerate() {
        let is_new = names.0.insert(&body.name, body).is_none();
        name(&body.name, is_new)
            .and_then(|()| bodies::body(body, scene, &mut meshes))
            .map_err(|fault| fault.in_item("body", index).of(format_args!("body `{}`", body.name)))?;
    }
    for (index, joint) in scene.joints.iter().enumerate() {
        joints::joint(joint, &names, scene.settings.dimensions).map_err(|fault| {
            let label = joint.name.as_ref().map_or((index + 1).to_string(), |name| format!("`{name}`"));
            fault.in_item("joint", index).of(format_args!("joint {label}"))
        })?;
    }
    script::script(scene, &names)
}

fn settings(settings: &SceneSettings) -> Check {
    settings.for_ticker().map_err(|error| {
        let key = if let tickwright::Error::OutOfRange { name, .. } = error { name } else { "policy" };
        Fault { path: vec![Branch::Key(key)], cause: error.to_string() }
    })?;
    let most = SceneSettings::MAX_TICKS;
    require(settings.ticks.unwrap_or(0) <= most, "ticks", format_args!("is over the limit of {most}"))?;
    PLACE.vector("gravity", settings.gravity, settings.dimensions)?;
    SIZE.number("length_unit", settings.length_unit)?;
    SIZE.all("tolerance", settings.tolerance)?;
    SIZE.all("uniform_travel", settings.uniform_travel)?;
    for (key, iterations, least) in [
        ("solver_iterations", settings.solver_iterations, 1),
        ("pgs_iterations", settings.pgs_iterations, 1),
        ("stabilization_iterations", settings.stabilization_iterations, 0),
    ] {
        ranges::count(key, iterations.unwrap_or(least), least, 256)?;
    }
    LENGTH.all("prediction_distance", settings.prediction_distance)?;
    LENGTH.all("allowed_overlap", settings.allowed_overlap)?;
    LENGTH.all("max_corrective_speed", settings.max_corrective_speed)?;
    SIZE.all("max_speed", settings.max_speed)
}

fn layer(scene: &Scene, index: usize) -> Check {
    let layer = &scene.layers[index];
    require(index < MAX_LAYERS, "name", "starts a 33rd layer, and Rapier has room for 32")?;
    name(&layer.name, scene.layers[..index].iter().all(|earlier| earlier.name != layer.name))?;
    layer_names("collides_with", layer.collides_with.as_deref().unwrap_or_default(), scene)
}

fn name(name: &str, is_new: bool) -> Check {
    require(!name.is_empty(), "name", "must not be empty")?;
    require(is_new, "name", "is already taken")
}

fn layer_names(key: &'static str, names: &[String], scene: &Scene) -> Check {
    let known = || scene.layers.iter().map(|layer| layer.name.as_str());
    let Some(name) = names.iter().find(|name| known().all(|layer| layer != *name)) else { return Ok(()) };
    let hint = spelling::suggestion(name, known()).unwrap_or_default();
    Err(fault(key, format_args!("names `{name}`, but no [[layer]] has that name{hint}")))
}
