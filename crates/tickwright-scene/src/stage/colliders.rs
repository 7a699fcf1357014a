use std::collections::HashMap;
use std::sync::Arc;

use super::layers::Groups;
use super::rapier::prelude::{
    ActiveCollisionTypes, CoefficientCombineRule, Collider, ColliderBuilder, SharedShape,
};
use super::{pose, shapes, space};
use crate::{BodyKind, Combine, Error, Mesh, Part, Scene, Shape};

/// Makes the colliders of one scene.
pub(super) struct Colliders<'a> {
    groups: Groups<'a>,
    has_triangle_level: bool,
    /// Meshes that parts share are built once for dynamic bodies and once for the others.
    meshes: HashMap<(*const Mesh, bool), Option<SharedShape>>,
}

impl<'a> Colliders<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let mut level =
            scene.bodies.iter().filter(|body| body.kind != BodyKind::Dynamic).flat_map(|body| &body.parts);
        let has_triangle_level =
            level.any(|part| matches!(part.shape, Shape::Mesh(_) | Shape::HeightField { .. }));
        Self { groups: Groups::new(scene), has_triangle_level, meshes: HashMap::new() }
    }

    /// A collider with no mass yet.
    pub fn build(&mut self, part: &'a Part, dynamic: bool) -> Result<Collider, Error> {
        let too_thin = || Error::new(format!("`{}` is too thin or too small to build", part.shape.key()));
        Ok(ColliderBuilder::new(self.shape(&part.shape, dynamic).ok_or_else(too_thin)?)
            .position(pose(part.position, part.rotation))
            .density(0.0)
            .friction(part.friction)
            .friction_combine_rule(rule(part.friction_combine))
            .restitution(part.restitution)
            .restitution_combine_rule(rule(part.restitution_combine))
            .sensor(part.sensor)
            .active_collision_types(pairings(part))
            .collision_groups(self.groups.of(part)?)
            .contact_skin(part.contact_skin)
            .build())
    }

    /// Readies a dynamic body's collider for the scene's level, once its mass has been taken.
    pub fn brace(&self, collider: &mut Collider) {
        if self.has_triangle_level
            && !collider.is_sensor()
            && let Some(braced) = shapes::braced(collider.shared_shape())
        {
            collider.set_shape(braced);
        }
    }

    fn shape(&mut self, shape: &Shape, dynamic: bool) -> Option<SharedShape> {
        match *shape {
            // Parry can panic on a capsule of next to no length.
            Shape::Ball(radius) | Shape::Capsule { radius, length: ..1e-6 } => {
                Some(SharedShape::ball(radius))
            }
            Shape::Capsule { radius, length } => Some(SharedShape::capsule_y(length / 2.0, radius)),
            Shape::Plane(normal) => Some(SharedShape::halfspace(space::vector(normal).normalize())),
            Shape::Mesh(ref mesh) => {
                let built = self.meshes.entry((Arc::as_ptr(mesh), dynamic));
                built.or_insert_with(|| shapes::mesh(mesh, dynamic)).clone()
            }
            _ => shapes::build(shape),
        }
    }
}

/// Rapier wants a dynamic body in each pair, which would hide a kinematic one from a sensor.
fn pairings(part: &Part) -> ActiveCollisionTypes {
    if part.sensor {
        ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED
    } else {
        ActiveCollisionTypes::default()
    }
}

fn rule(combine: Combine) -> CoefficientCombineRule {
    match combine {
        Combine::Average => CoefficientCombineRule::Average,
        Combine::Min => CoefficientCombineRule::Min,
        Combine::Multiply => CoefficientCombineRule::Multiply,
        Combine::Max => CoefficientCombineRule::Max,
    }
}
