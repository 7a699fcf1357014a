//! Every kind of joint is a set of limits and motors between two frames.

use super::rapier::math::Rotation;
use super::rapier::prelude::{GenericJoint, GenericJointBuilder, JointAxesMask, MotorModel, Pose, Vector};
use super::space;
use crate::{Axis, Joint, JointKind, Limit, Motor};

/// The stiffness, as an acceleration, of a motor that stands for a rigid rod.
const ROD: f32 = 1e12;

/// Rapier's joints for one of the scene's. `a` and `b` are its bodies' poses at the start.
///
/// One joint of Rapier's can't hold an axis both alone and together with others, so there may be several.
pub(super) fn build(joint: &Joint, a: Option<Pose>, b: Option<Pose>) -> Vec<GenericJoint> {
    let (anchor_a, anchor_b) = anchors(joint, a, b);
    let (turn_a, turn_b) = frames(&joint.kind);
    let blank = GenericJointBuilder::new(JointAxesMask::empty())
        .local_frame1(a.unwrap_or_default().inv_mul(&Pose::from_parts(anchor_a, turn_a)))
        .local_frame2(b.unwrap_or_default().inv_mul(&Pose::from_parts(anchor_b, turn_b)))
        .contacts_enabled(joint.collide)
        .build();

    let mut joints = Joints { blank, built: Vec::new() };
    let distance = anchor_a.distance(anchor_b);
    match joint.kind {
        JointKind::Fixed => joints.lock(&[space::SLIDES, space::TURNS].concat()),
        JointKind::Ball => joints.lock(space::SLIDES),
        JointKind::Hinge { limits, motor, .. } => joints.free_only(space::HINGE, limits, motor),
        JointKind::Slider { limits, motor, .. } => joints.free_only(Axis::X, limits, motor),
        JointKind::Spring { length, stiffness, damping } => {
            let position = length.unwrap_or(distance);
            joints.drive(space::SLIDES, &Motor { position, stiffness, damping, ..Motor::default() });
        }
        JointKind::Rope { length } => {
            joints.limit(&Limit::new(space::SLIDES, 0.0, length.unwrap_or(distance)))
        }
        JointKind::Generic { ref limits, ref motors, .. } => {
            limits.iter().for_each(|limit| joints.limit(limit));
            motors.iter().for_each(|(axis, motor)| joints.drive(&[*axis], motor));
        }
    }
    // A joint that holds nothing still decides whether its bodies collide.
    if joints.built.is_empty() { vec![blank] } else { joints.built }
}

fn anchors(joint: &Joint, a: Option<Pose>, b: Option<Pose>) -> (Vector, Vector) {
    let origin = |body: Option<Pose>, other| body.or(other).unwrap_or_default().translation;
    let spans = matches!(joint.kind, JointKind::Spring { .. } | JointKind::Rope { .. });
    let first = joint.anchor.map_or(if spans { origin(a, b) } else { origin(b, a) }, space::vector);
    (first, joint.anchor_b.or(joint.anchor).map_or(origin(b, a), space::vector))
}

fn frames(kind: &JointKind) -> (Rotation, Rotation) {
    let both = match *kind {
        JointKind::Generic { rotation, rotation_b, .. } => {
            return (space::rotation(rotation), space::rotation(rotation_b));
        }
        JointKind::Hinge { axis, .. } => space::hinge_frame(axis),
        JointKind::Slider { axis, .. } => space::x_along(axis),
        _ => Rotation::IDENTITY,
    };
    (both, both)
}

fn mask(axes: &[Axis]) -> JointAxesMask {
    axes.iter().map(|&axis| JointAxesMask::from(space::joint_axis(axis))).collect()
}

struct Joints {
    blank: GenericJoint,
    built: Vec<GenericJoint>,
}

impl Joints {
    /// A joint with room for a constraint on `axes`; `taken` gives a joint's axes that have one of that sort.
    fn with_room(&mut self, axes: &[Axis], taken: fn(&GenericJoint) -> JointAxesMask) -> &mut GenericJoint {
        let wanted = mask(axes);
        let fits = |joint: &GenericJoint| {
            axes.len() == 1
                && joint.coupled_axes.is_empty()
                && !(joint.locked_axes | taken(joint)).intersects(wanted)
        };
        let index = self.built.iter().position(fits).unwrap_or(self.built.len());
        if index == self.built.len() {
            self.built.push(self.blank);
            self.built[index].coupled_axes = if axes.len() == 1 { JointAxesMask::empty() } else { wanted };
        }
        &mut self.built[index]
    }

    fn lock(&mut self, axes: &[Axis]) {
        for &axis in axes {
            let is_locked = self.built.iter().any(|joint| joint.locked_axes.contains(mask(&[axis])));
            if !is_locked {
                self.with_room(&[axis], |_| JointAxesMask::empty()).lock_axes(mask(&[axis]));
            }
        }
    }

    fn free_only(&mut self, free: Axis, limits: Option<[f32; 2]>, motor: Option<Motor>) {
        let others: Vec<_> =
            space::SLIDES.iter().chain(space::TURNS).copied().filter(|&axis| axis != free).collect();
        self.lock(&others);
        if let Some([min, max]) = limits {
            self.limit(&Limit::new([free], min, max));
        }
        if let Some(motor) = motor {
            self.drive(&[free], &motor);
        }
    }

    fn limit(&mut self, &Limit { ref axes, min, max }: &Limit) {
        let Some(&first) = axes.iter().min() else { return };
        let alone = axes.len() == 1;
        if max == 0.0 && (min == 0.0 || !alone) {
            self.lock(axes);
        } else if min == max && !alone && first.is_linear() {
            self.drive(
                axes,
                &Motor { position: max, stiffness: ROD, acceleration: true, ..Motor::default() },
            );
        } else {
            // Rapier drops an angle's whole limit if one end is open, so that end is put at half a turn. A cone
            // from zero gets an open end too, or Rapier would push on it at rest.
            let open = if first.is_linear() { f32::MAX } else { std::f32::consts::PI };
            let min = if min == f32::NEG_INFINITY || (!alone && min <= 0.0) { -open } else { min };
            let max = if max == f32::INFINITY { open } else { max };
            self.with_room(axes, |joint| joint.limit_axes).set_limits(space::joint_axis(first), [min, max]);
        }
    }

    fn drive(&mut self, axes: &[Axis], motor: &Motor) {
        let Some(axis) = axes.iter().min().copied().map(space::joint_axis) else { return };
        let model = if motor.acceleration { MotorModel::AccelerationBased } else { MotorModel::ForceBased };
        self.with_room(axes, |joint| joint.motor_axes)
            .set_motor(axis, motor.position, motor.velocity, motor.stiffness, motor.damping)
            .set_motor_max_force(axis, motor.max_force.min(f32::MAX))
            .set_motor_model(axis, model);
    }
}
