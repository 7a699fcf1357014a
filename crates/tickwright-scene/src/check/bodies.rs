use super::fault::{Check, require};
use super::layer_names;
use super::ranges::{self, COEFFICIENT, FORCE, LENGTH, MASS, PLACE, SIZE, STRENGTH};
use super::shapes::{self, SoundMeshes};
use crate::{Body, BodyKind, Dimensions, Part, Scene, Vector};

pub(super) fn body(body: &Body, scene: &Scene, meshes: &mut SoundMeshes) -> Check {
    let dimensions = scene.settings.dimensions;
    PLACE.vector("position", body.position, dimensions)?;
    ranges::rotation("rotation", body.rotation, dimensions)?;
    motion(body, body.velocity, body.spin, dimensions)?;
    mass(body, dimensions)?;
    COEFFICIENT.number("drag", body.drag)?;
    COEFFICIENT.number("spin_drag", body.spin_drag)?;
    PLACE.number("gravity_scale", body.gravity_scale)?;
    FORCE.vector("force", body.force, dimensions)?;
    FORCE.turning("torque", body.torque, dimensions)?;
    for (key, push) in [("force", body.force), ("torque", body.torque)] {
        require(body.kind == BodyKind::Dynamic || push == [0.0; 3], key, "needs a dynamic body")?;
    }
    ranges::axes("lock", &body.lock, dimensions)?;
    SIZE.all("max_speed", body.max_speed)?;
    SIZE.all("max_spin", body.max_spin)?;
    ranges::min_steps(body.min_steps)?;
    STRENGTH.or_unlimited("breaks_at", body.breaks_at)?;
    body.parts.iter().enumerate().try_for_each(|(index, one)| {
        part(one, body.kind, scene, meshes).map_err(|fault| match body.parts.len() {
            1 => fault.in_item("part", index),
            _ => fault.in_item("part", index).of(format_args!("part {}", index + 1)),
        })
    })
}

/// Checks a velocity and a spin that `body` is to have.
pub(super) fn motion(body: &Body, velocity: Vector, spin: Vector, dimensions: Dimensions) -> Check {
    PLACE.vector("velocity", velocity, dimensions)?;
    PLACE.turning("spin", spin, dimensions)?;
    let moves = matches!(body.kind, BodyKind::Dynamic | BodyKind::Kinematic);
    require(moves || velocity == [0.0; 3], "velocity", "needs a dynamic or kinematic body")?;
    require(moves || spin == [0.0; 3], "spin", "needs a dynamic or kinematic body")
}

fn mass(body: &Body, dimensions: Dimensions) -> Check {
    MASS.all("mass", body.mass)?;
    PLACE.vector("center_of_mass", body.center_of_mass.unwrap_or_default(), dimensions)?;
    if let Some(inertia) = &body.inertia {
        let moments = if dimensions == Dimensions::Two { &inertia[2..] } else { inertia };
        moments.iter().try_for_each(|&moment| MASS.or_unlimited("inertia", moment))?;
    }
    ranges::rotation("inertia_rotation", body.inertia_rotation, dimensions)?;
    let has_mass = body.kind != BodyKind::Dynamic || body.mass.is_some() || !body.parts.is_empty();
    require(has_mass, "mass", "is needed by a dynamic body with no parts")
}

fn part(part: &Part, kind: BodyKind, scene: &Scene, meshes: &mut SoundMeshes) -> Check {
    let dimensions = scene.settings.dimensions;
    shapes::shape(&part.shape, kind, dimensions, meshes)?;
    PLACE.vector("position", part.position, dimensions)?;
    ranges::rotation("rotation", part.rotation, dimensions)?;
    MASS.number("density", part.density)?;
    COEFFICIENT.number("friction", part.friction)?;
    COEFFICIENT.number("restitution", part.restitution)?;
    LENGTH.number("contact_skin", part.contact_skin)?;
    layer_names("layer", &part.layers, scene)?;
    layer_names("collides_with", part.collides_with.as_deref().unwrap_or_default(), scene)
}
