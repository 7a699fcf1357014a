//! Makes a scene into a Rapier world and its script. A body's `user_data` is its index in the scene.

use super::api::rapier::prelude::*;
use super::laws::{Action, Game};
use super::space::{about_z, field, heading, hinge, sheet, socket, spin, v};
use crate::scene::{Body, BodyKind, Change, Joint, JointKind, Scene, Shape, Triple};

/// In kilograms a cubic metre, for a body that gives no mass.
const DENSITY: f32 = 1000.0;
const FRICTION: f32 = 0.5;

pub(super) fn game(scene: &Scene) -> Game {
    let settings = &scene.settings;
    let frame = heading(settings.heading);
    let mut world = PhysicsWorld { gravity: v(0.0, -settings.gravity, 0.0), ..PhysicsWorld::default() };
    world.integration_parameters.dt = 1.0 / settings.hz as f32;
    let mut script = Vec::new();
    let bodies = scene.bodies.iter().enumerate().map(|(index, body)| (body.tick, spawn(index, body, frame)));
    for (tick, action) in bodies.chain(scene.joints.iter().map(|joint| (joint.tick, join(joint)))) {
        match tick {
            Some(tick) => script.push((tick, action)),
            None => action(&mut world),
        }
    }
    script.extend(scene.joints.iter().flat_map(motor));
    script.extend(scene.actions.iter().map(|action| (action.tick, change(action.change, frame))));
    Game {
        bystanders: named(scene, &world, "bystander").map(|(handle, _)| handle).collect(),
        world,
        hooks: &(),
        hz: settings.hz,
        ticks: settings.ticks,
        frame,
        has_voxels: false,
        smooths_seams: true,
        script,
        driven: scene.driven.iter().map(|item| item.driven).collect(),
        contents: scene.parts.join(", "),
    }
}

/// The bodies of this name that are in the world.
pub(super) fn named<'a>(
    scene: &'a Scene,
    world: &'a PhysicsWorld,
    name: &'a str,
) -> impl Iterator<Item = (RigidBodyHandle, &'a RigidBody)> {
    world.bodies.iter().filter(move |(_, body)| scene.bodies[body.user_data as usize].name == name)
}

pub(super) fn handle(world: &PhysicsWorld, index: usize) -> RigidBodyHandle {
    world.bodies.iter().find(|(_, body)| body.user_data == index as u128).expect("a body that is present").0
}

fn vector([x, y, z]: Triple) -> Vector {
    v(x, y, z)
}

fn spawn(index: usize, body: &Body, frame: Pose) -> Action {
    let kind = match body.kind {
        BodyKind::Dynamic => RigidBodyType::Dynamic,
        BodyKind::Fixed => RigidBodyType::Fixed,
        BodyKind::Kinematic => RigidBodyType::KinematicVelocityBased,
        BodyKind::Driven => RigidBodyType::KinematicPositionBased,
    };
    let axis = frame.transform_vector(v(1.0, 0.0, 0.0));
    let [x, z] = [axis.x, axis.dot(v(0.0, 0.0, 1.0))];
    let builder = RigidBodyBuilder::new(kind)
        .user_data(index as u128)
        .pose(frame * Pose::new(vector(body.position), about_z(body.angle)))
        .linvel(frame.transform_vector(vector(body.velocity)))
        .angvel(spin(-z, 0.0, x) * body.spin)
        .linear_damping(body.drag)
        .gravity_scale(if body.weightless { 0.0 } else { 1.0 })
        .locked_axes(if body.upright { LockedAxes::ROTATION_LOCKED } else { LockedAxes::empty() })
        .can_sleep(!body.never_sleeps);
    let collider = body.shape.as_ref().map(|own| {
        let collider = ColliderBuilder::new(shape(own))
            .translation(vector(body.offset))
            .friction(body.friction.unwrap_or(FRICTION))
            .restitution(body.restitution)
            .restitution_combine_rule(CoefficientCombineRule::Max);
        match body.mass {
            // Rapier would put the centre of mass at the collider's offset, even with no mass.
            Some(0.0) => collider
                .mass_properties(MassProperties { local_com: -vector(body.offset), ..Default::default() }),
            Some(mass) => collider.mass(mass),
            None => collider.density(DENSITY),
        }
    });
    Box::new(move |world| match collider.clone() {
        Some(collider) => _ = world.insert(builder.clone(), collider),
        None => _ = world.insert_body(builder.clone()),
    })
}

fn shape(given: &Shape) -> SharedShape {
    match *given {
        Shape::Box(size) => SharedShape::new(Cuboid::new(vector(size) / 2.0)),
        Shape::Ball(radius) => SharedShape::ball(radius),
        Shape::Capsule(radius, length) => SharedShape::capsule_y(length / 2.0, radius),
        Shape::Hull(ref points) => {
            SharedShape::convex_hull(&points.iter().copied().map(vector).collect::<Vec<_>>()).unwrap()
        }
        Shape::Compound(ref parts) => SharedShape::compound(
            parts.iter().map(|(place, part)| (Pose::from_translation(vector(*place)), shape(part))).collect(),
        ),
        Shape::Mesh { reach, cells, one_sided } => sheet(reach, cells, one_sided),
        Shape::HeightField { reach } => field(reach),
    }
}

/// The axis that a joint's limits and motor act on.
fn free_axis(joint: &Joint) -> JointAxis {
    if matches!(joint.kind, JointKind::Slider) { JointAxis::LinX } else { JointAxis::AngX }
}

fn join(joint: &Joint) -> Action {
    let mut data: GenericJoint = match joint.kind {
        JointKind::Ball => socket(),
        JointKind::Hinge => hinge().into(),
        JointKind::Slider => PrismaticJointBuilder::new(Vector::X).into(),
        JointKind::Rope { length } => RopeJointBuilder::new(length).into(),
        JointKind::Spring { stiffness, damping } => SpringJointBuilder::new(0.0, stiffness, damping).into(),
    };
    data.set_local_anchor1(vector(joint.anchor_a))
        .set_local_anchor2(vector(joint.anchor_b))
        .set_contacts_enabled(false);
    if let Some(limits) = joint.limits {
        data.set_limits(free_axis(joint), limits);
    }
    let (a, b) = (joint.a, joint.b);
    Box::new(move |world| _ = world.insert_impulse_joint(handle(world, a), handle(world, b), data))
}

fn motor(joint: &Joint) -> impl Iterator<Item = (u32, Action)> {
    let (a, b, axis) = (joint.a, joint.b, free_axis(joint));
    joint.motor.iter().map(move |&motor| -> (u32, Action) {
        let set = move |world: &mut PhysicsWorld| {
            let between = world.impulse_joints.joints_between(handle(world, a), handle(world, b)).next();
            let joint = world.impulse_joints.get_mut(between.unwrap().0, true).unwrap();
            joint.data.set_motor_velocity(axis, motor.velocity, motor.damping);
            joint.data.set_motor_max_force(axis, motor.max_force);
        };
        (motor.tick, Box::new(set))
    })
}

fn change(change: Change, frame: Pose) -> Action {
    fn body(world: &mut PhysicsWorld, index: usize) -> &mut RigidBody {
        let handle = handle(world, index);
        &mut world.bodies[handle]
    }
    Box::new(move |world| match change {
        Change::Shove { on, velocity } => {
            body(world, on).set_linvel(frame.transform_vector(vector(velocity)), true);
        }
        Change::Walk { on, speed } => {
            let body = body(world, on);
            body.set_linvel(frame.transform_vector(v(speed, body.linvel().y, 0.0)), true);
        }
        Change::Turn { on, angle } => {
            let turned = frame * Pose::new(Vector::ZERO, about_z(angle));
            body(world, on).set_next_kinematic_rotation(turned.rotation);
        }
        Change::NanForce { on } => body(world, on).add_force(Vector::NAN, true),
        Change::Explode { centre, radius, speed, spin: [x, y, z] } => {
            for (_, body) in world.bodies.iter_mut().filter(|(_, body)| body.is_dynamic()) {
                let (away, distance) =
                    (body.center_of_mass() - frame * vector(centre)).normalize_and_length();
                if distance < radius {
                    body.set_linvel(away * speed / (1.0 + distance), true);
                    body.set_angvel(spin(x, y, z), true);
                }
            }
        }
    })
}
