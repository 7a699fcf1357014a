use std::collections::HashMap;

use super::super::rapier::prelude::*;
use super::{Losses, Ticker, space};
use crate::{Axis, Body, Joint, JointKind, Limit, Motor, Scene};

pub(super) fn describe(
    world: &PhysicsWorld,
    ticker: &Ticker,
    names: &HashMap<RigidBodyHandle, String>,
    scene: &mut Scene,
    losses: &mut Losses,
) {
    let mut all: Vec<_> = (world.impulse_joints.iter())
        .map(|(handle, joint)| ([joint.body1(), joint.body2()], joint.data, ticker.joint_min_steps(handle)))
        .collect();
    for multibody in world.multibody_joints.multibodies() {
        for link in multibody.links() {
            let Some(parent) = link.parent_id().and_then(|parent| multibody.link(parent)) else { continue };
            let bodies = [parent, link].map(MultibodyLink::rigid_body_handle);
            names
                .get(&bodies[1])
                .into_iter()
                .for_each(|name| losses.note("multibody joints become impulse joints", name));
            all.push((bodies, link.joint.data, 1));
        }
    }
    let by_name: HashMap<&str, &Body> = scene.bodies.iter().map(|body| (body.name.as_str(), body)).collect();
    for (bodies, data, min_steps) in all.into_iter().filter(|(_, data, _)| data.is_enabled()) {
        let [Some(a), Some(b)] = bodies.map(|body| names.get(&body)) else { continue };
        if data.softness != GenericJoint::default().softness {
            losses.note("a joint's own softness is left out", b);
        }
        let frames = [
            world.bodies[bodies[0]].position() * data.local_frame1,
            world.bodies[bodies[1]].position() * data.local_frame2,
        ];
        let joints = kinds(&data, &frames, || {
            losses.note("a motor on several axes that is no plain spring is left out", b)
        });
        let joints = joints.into_iter().map(|kind| Joint {
            anchor: Some(space::from_vector(frames[0].translation)),
            anchor_b: Some(space::from_vector(frames[1].translation)),
            collide: data.contacts_enabled,
            min_steps,
            ..Joint::new(kind, a, b)
        });
        let bare = |name: &str| Body { kind: by_name[name].kind, ..Body::new(name, crate::Shape::Ball(1.0)) };
        let mut alone = Scene { joints: joints.collect(), ..Scene::new([bare(a), bare(b)]) };
        alone.settings.dimensions = space::DIMENSIONS;
        match alone.check() {
            Ok(()) => scene.joints.extend(alone.joints),
            Err(fault) => losses.whole.push(format!("left out the joint of `{a}` and `{b}`: {fault}")),
        }
    }
}

/// A generic joint, a spring, or both.
fn kinds(data: &GenericJoint, frames: &[Pose; 2], mut lose_motor: impl FnMut()) -> Vec<JointKind> {
    let has = |mask: JointAxesMask, axis: Axis| mask.contains(space::joint_axis(axis).into());
    let (mut limits, mut motors, mut kinds) = (Vec::new(), Vec::new(), Vec::new());
    for sort in [space::SLIDES, space::TURNS] {
        let coupled: Vec<_> = sort.iter().copied().filter(|&axis| has(data.coupled_axes, axis)).collect();
        for &axis in sort {
            let axes = if coupled.contains(&axis) { coupled.clone() } else { vec![axis] };
            if has(data.locked_axes, axis) {
                limits.push(Limit::new([axis], 0.0, 0.0));
                continue;
            }
            // Rapier keeps the limit and the motor of coupled axes on the first of them.
            if axes[0] != axis {
                continue;
            }
            let index = space::joint_axis(axis) as usize;
            let open = |end: f32| if end.abs() > 1e7 { end * f32::INFINITY } else { end };
            if has(data.limit_axes, axis) {
                let JointLimits { min, max, .. } = data.limits[index];
                limits.push(Limit::new(
                    axes.clone(),
                    if axes.len() > 1 { 0.0 } else { open(min) },
                    open(max),
                ));
            }
            if has(data.motor_axes, axis) {
                let JointMotor {
                    target_pos: position,
                    target_vel: velocity,
                    stiffness,
                    damping,
                    max_force,
                    model,
                    ..
                } = data.motors[index];
                let acceleration = model == MotorModel::AccelerationBased;
                let max_force = if max_force > 1e18 { f32::INFINITY } else { max_force };
                if axes.len() == 1 {
                    motors.push((
                        axis,
                        Motor { position, velocity, stiffness, damping, max_force, acceleration },
                    ));
                } else if axes == space::SLIDES && !acceleration {
                    kinds.push(JointKind::Spring { length: Some(position), stiffness, damping });
                } else {
                    lose_motor();
                }
            }
        }
    }
    if kinds.is_empty() || !limits.is_empty() || !motors.is_empty() {
        let [rotation, rotation_b] = frames.map(|frame| space::from_rotation(frame.rotation));
        kinds.push(JointKind::Generic { rotation, rotation_b, limits, motors });
    }
    kinds
}
