//! Reads a figure's look from its colliders, so that what is drawn is what collides.

use tickwright::Drawing;

use super::super::library::rapier::prelude::{PhysicsWorld, Pose, Shape, Vector};
use super::super::{pieces, space};
use super::play::Owner;
use crate::looks::{Figure, Looks, Piece};

/// `owner` must be in the world.
pub(super) fn add(looks: &mut Looks, world: &PhysicsWorld, owner: Owner, name: String, drawing: Drawing) {
    let colliders = match &owner {
        Owner::Body(body) => world.bodies[*body].colliders(),
        Owner::Loose(collider) => std::slice::from_ref(collider),
    };
    let [solid, sensor] = [false, true].map(|sensor| {
        let mut found = Vec::new();
        let colliders = colliders.iter().map(|&collider| &world.colliders[collider]);
        for collider in colliders.filter(|collider| collider.is_sensor() == sensor) {
            let pose = collider.position_wrt_parent().copied().unwrap_or_default();
            gather(collider.shape(), pose, world.integration_parameters.length_unit, &mut found);
        }
        looks.number(found)
    });
    let body = owner.body(world);
    let centre = space::point(body.map_or(Vector::ZERO, |body| body.local_center_of_mass()));
    let fixed = body.is_none_or(|body| body.is_fixed());
    looks.figures.push(Figure { name, fixed, centre, drawing, solid, sensor });
}

fn gather(shape: &dyn Shape, pose: Pose, metre: f32, found: &mut Vec<Piece>) {
    match shape.as_compound() {
        Some(compound) => {
            for (offset, part) in compound.shapes() {
                gather(&**part, pose * offset, metre, found);
            }
        }
        None => found.extend(pieces::of(shape, pose, metre)),
    }
}
