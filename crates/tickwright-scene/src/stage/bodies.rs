use tickwright::BodySettings;

use super::colliders::Colliders;
use super::rapier::math::AngVector;
use super::rapier::prelude::{
    Collider, LockedAxes, MassProperties, PhysicsWorld, RigidBody, RigidBodyBuilder, RigidBodyHandle,
    RigidBodyType, Vector,
};
use super::{mass, pose, space};
use crate::{Axis, Body, BodyKind, Error};

/// A body that is ready to be put into a world, any number of times.
#[derive(Clone)]
pub(super) struct Template {
    pub name: String,
    pub settings: BodySettings,
    pub force: Vector,
    pub torque: AngVector,
    body: RigidBodyBuilder,
    colliders: Vec<Collider>,
}

impl Template {
    pub fn new<'a>(body: &'a Body, maker: &mut Colliders<'a>, length_unit: f32) -> Result<Self, Error> {
        let dynamic = body.kind == BodyKind::Dynamic;
        let mut colliders =
            body.parts.iter().map(|part| maker.build(part, dynamic)).collect::<Result<Vec<_>, _>>()?;
        let mass = mass::properties(body, &colliders, length_unit)?;
        if dynamic {
            colliders.iter_mut().for_each(|collider| maker.brace(collider));
        }
        let mut builder = RigidBodyBuilder::new(body_type(body.kind))
            .pose(pose(body.position, body.rotation))
            .linvel(space::vector(body.velocity))
            .angvel(space::turning(body.spin))
            .linear_damping(body.drag)
            .angular_damping(body.spin_drag)
            .gravity_scale(body.gravity_scale)
            .locked_axes(body.lock.iter().copied().map(locked).collect())
            .dominance_group(body.dominance)
            .can_sleep(body.can_sleep);
        if body.inertia.is_some_and(|moments| moments.contains(&f32::INFINITY)) {
            builder = space::without_gyroscopic_forces(builder);
        }
        // Rapier diagonalizes a sum of inertias anew, which would lose an infinite moment. Each of these
        // ways adds the body's mass to an exact zero.
        match &mut colliders[..] {
            [only] => only.set_mass_properties(mass.transform_by(&only.position().inverse())),
            // Rapier weighs centres by mass, so with none a kinematic body would turn about one of its parts.
            _ if matches!(body.kind, BodyKind::Kinematic | BodyKind::Driven) => {
                builder = builder.additional_mass_properties(MassProperties { inv_mass: 1.0, ..mass });
            }
            _ => builder = builder.additional_mass_properties(mass),
        }
        Ok(Self {
            name: body.name.clone(),
            settings: body.for_ticker(),
            force: space::vector(body.force),
            torque: space::turning(body.torque),
            body: builder,
            colliders,
        })
    }

    pub fn insert(&self, world: &mut PhysicsWorld) -> RigidBodyHandle {
        let handle = world.bodies.insert(self.body.build());
        for collider in &self.colliders {
            world.colliders.insert_with_parent(collider.clone(), handle, &mut world.bodies);
        }
        let body = &mut world.bodies[handle];
        // Rapier would wait for the next step, and an impulse before it would meet no mass.
        body.recompute_mass_properties_from_colliders(&world.colliders);
        set_forces(body, self.force, self.torque);
        handle
    }
}

pub(super) fn set_forces(body: &mut RigidBody, force: Vector, torque: AngVector) {
    body.reset_forces(true);
    body.reset_torques(true);
    body.add_force(force, true);
    body.add_torque(torque, true);
}

fn body_type(kind: BodyKind) -> RigidBodyType {
    match kind {
        BodyKind::Dynamic => RigidBodyType::Dynamic,
        BodyKind::Fixed => RigidBodyType::Fixed,
        BodyKind::Kinematic => RigidBodyType::KinematicVelocityBased,
        BodyKind::Driven => RigidBodyType::KinematicPositionBased,
    }
}

pub(super) fn locked(axis: Axis) -> LockedAxes {
    match axis {
        Axis::X => LockedAxes::TRANSLATION_LOCKED_X,
        Axis::Y => LockedAxes::TRANSLATION_LOCKED_Y,
        Axis::Z => LockedAxes::TRANSLATION_LOCKED_Z,
        Axis::TurnX => LockedAxes::ROTATION_LOCKED_X,
        Axis::TurnY => LockedAxes::ROTATION_LOCKED_Y,
        Axis::TurnZ => LockedAxes::ROTATION_LOCKED_Z,
    }
}
