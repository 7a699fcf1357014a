//! Joints, as generic ones: glTF builds every joint from limits and drives.

use std::f32::consts::{PI, TAU};

use super::bodies::Bodies;
use super::document::Document;
use super::frame::Frame;
use super::physics::{Drive, DriveKind, DriveMode, JointLimit, NodeJoint};
use super::tree::Tree;
use super::{Warnings, item};
use crate::{Axis, BodyKind, Error, Joint, JointKind, Limit, Motor};

pub(super) fn read(
    document: &Document,
    tree: &Tree<'_>,
    bodies: &mut Bodies,
    warnings: &mut Warnings,
) -> Result<Vec<Joint>, Error> {
    let mut joints = Vec::new();
    for &node in &tree.shown {
        let Some(joint) = &document.nodes[node].extensions.physics.joint else { continue };
        let mut notes = Vec::new();
        let read = one(node, joint, document, tree, bodies, &mut notes);
        let read = read.map_err(|error| error.within(tree.label(node)))?;
        if read.as_ref().is_some_and(keeps_moving) {
            for body in [node, joint.connected_node].into_iter().filter_map(|end| bodies.carriers[end]) {
                let body = &mut bodies.list[body];
                body.can_sleep &= body.kind != BodyKind::Dynamic;
            }
        }
        joints.extend(read);
        notes.into_iter().for_each(|note| warnings.add(node, note));
    }
    Ok(joints)
}

/// Whether a drive seeks a speed. Rapier would put a slow one to sleep.
fn keeps_moving(joint: &Joint) -> bool {
    let seeks_speed = |(_, motor): &(Axis, Motor)| motor.velocity != 0.0 && motor.stiffness == 0.0;
    matches!(&joint.kind, JointKind::Generic { motors, .. } if motors.iter().any(seeks_speed))
}

fn one(
    node: usize,
    joint: &NodeJoint,
    document: &Document,
    tree: &Tree<'_>,
    bodies: &Bodies,
    notes: &mut Vec<&'static str>,
) -> Result<Option<Joint>, Error> {
    let other = joint.connected_node;
    item(&document.nodes, other, "node")?;
    let definition = item(&document.extensions.physics.physics_joints, joint.joint, "physics joint")?;
    let [a, b] = [node, other].map(|end| bodies.carriers[end]);
    if a == b {
        notes.push("its joint is left out, as both ends are on the same body");
        return Ok(None);
    }
    if !tree.is_shown(other) {
        notes.push("its joint's other node is not in the scene, and is taken as fixed in the world");
    }
    if [node, other].iter().any(|&end| tree.world[end].signs().min_element() < 0.0) {
        notes.push("a node of its joint has a negative scale, and the joint's axes do not follow that");
    }
    let mut held = Held { limits: Vec::new(), motors: Vec::new(), notes };
    definition.limits.iter().try_for_each(|limit| held.limit(limit))?;
    definition.drives.iter().try_for_each(|drive| held.drive(drive))?;

    let (anchor, rotation) = Frame::place(&tree.world[node].pose);
    let (anchor_b, rotation_b) = Frame::place(&tree.world[other].pose);
    let kind = JointKind::Generic { rotation, rotation_b, limits: held.limits, motors: held.motors };
    let [a, b] = [a, b].map(|end| end.map(|body| bodies.list[body].name.clone()));
    Ok(Some(Joint {
        name: Some(tree.name(node)),
        anchor_b: Some(anchor_b),
        collide: joint.enable_collision,
        ..Joint::between(kind, a, b).at(anchor)
    }))
}

/// What holds and drives one joint, and where that differs from the file.
struct Held<'a> {
    limits: Vec<Limit>,
    motors: Vec<(Axis, Motor)>,
    notes: &'a mut Vec<&'static str>,
}

impl Held<'_> {
    fn limit(&mut self, limit: &JointLimit) -> Result<(), Error> {
        if limit.linear_axes.is_empty() && limit.angular_axes.is_empty() {
            return Err(Error::new("a limit of its joint has no `linearAxes` or `angularAxes`"));
        }
        for (indices, linear) in [(&limit.linear_axes, true), (&limit.angular_axes, false)] {
            let mut axes = indices.iter().map(|&index| axis(index, linear)).collect::<Result<Vec<_>, _>>()?;
            axes.sort_unstable();
            axes.dedup();
            if !axes.is_empty() {
                self.limit_on(axes, limit);
            }
        }
        Ok(())
    }

    fn limit_on(&mut self, axes: Vec<Axis>, limit: &JointLimit) {
        let (alone, linear) = (axes.len() == 1, axes[0].is_linear());
        let max = limit.max.unwrap_or(f32::INFINITY);
        let mut min = limit.min.unwrap_or(f32::NEG_INFINITY);
        if !alone {
            min = min.max(0.0);
        }
        if let Some(stiffness) = limit.stiffness {
            // A soft limit with no play is a spring.
            if min == max && (alone || (max == 0.0 && (linear || axes.len() == 3))) {
                let spring = Motor { position: max, stiffness, damping: limit.damping, ..Motor::default() };
                return axes.into_iter().for_each(|axis| self.motor(axis, spring));
            }
            self.notes.push("Rapier has no soft limits, so its joint's limit is hard");
        }
        if !alone && linear && min > 0.0 && min < max {
            self.notes.push("Rapier can't keep a least distance, so only its joint's `max` holds");
            min = 0.0;
        }
        if alone && !linear && (TAU + 0.01..f32::INFINITY).contains(&(max - min)) {
            self.notes
                .push("Rapier can't count turns, so its joint's limit of over a full turn does not hold");
        }
        if alone && !linear && limit.min.is_some() != limit.max.is_some() {
            self.notes
                .push("Rapier can't count turns, so the open end of its joint's limit is at half a turn");
        }
        if axes.len() == 3 && !linear && max > 0.0 {
            self.notes.push(
                "Rapier can't limit a rotation's whole angle, so its joint's `max` holds on each axis alone",
            );
            return self.limits.extend(axes.into_iter().map(|axis| Limit::new([axis], -max, max)));
        }
        self.limits.push(Limit::new(axes, min, max));
    }

    fn drive(&mut self, drive: &Drive) -> Result<(), Error> {
        let motor = Motor {
            position: drive.position_target.unwrap_or(0.0),
            velocity: drive.velocity_target.unwrap_or(0.0),
            stiffness: drive.stiffness.unwrap_or(0.0),
            damping: drive.damping.unwrap_or(0.0),
            max_force: drive.max_force.unwrap_or(f32::INFINITY),
            acceleration: drive.mode == DriveMode::Acceleration,
        };
        let axis = axis(drive.axis, drive.kind == DriveKind::Linear)?;
        let ends =
            self.limits.iter().filter(|limit| limit.axes == [axis]).flat_map(|limit| [limit.min, limit.max]);
        let is_far =
            ends.chain([0.0]).any(|start| start.is_finite() && (motor.position - start).abs() > PI + 0.01);
        if is_far && !axis.is_linear() && motor.stiffness != 0.0 {
            self.notes.push(
                "Rapier can't count turns, so its joint's drive goes the short way round to its target",
            );
        }
        self.motor(axis, motor);
        Ok(())
    }

    /// With no stiffness or damping, a drive has no force in glTF, where Rapier's motor would be rigid.
    fn motor(&mut self, axis: Axis, motor: Motor) {
        if motor.stiffness != 0.0 {
            self.motors.push((axis, motor));
        } else if motor.damping != 0.0 {
            self.motors.push((axis, Motor { position: 0.0, ..motor }));
        }
    }
}

fn axis(index: usize, linear: bool) -> Result<Axis, Error> {
    let axes = if linear { Axis::LINEAR } else { Axis::ANGULAR };
    axes.get(index)
        .copied()
        .ok_or_else(|| Error::new(format!("its joint's axes must be 0, 1 or 2, not {index}")))
}
