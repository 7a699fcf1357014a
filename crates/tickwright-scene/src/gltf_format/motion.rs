use super::frame::Frame;
use super::math::Vec3;
use super::physics::Motion;
use crate::{Axis, Body, BodyKind, Rotation};

/// Gives a body the motion of the node at `frame`.
pub(super) fn apply(mut body: Body, motion: &Motion, frame: &Frame) -> Body {
    if motion.is_static {
        return body.fixed();
    }
    let in_world = |vector: [f32; 3]| (frame.pose.rotation * (Vec3::from(vector) * frame.signs())).to_array();
    // In a mirror, a spin about an axis in the glass is the one that is reversed.
    let handedness = frame.signs().element_product();
    body.kind = if motion.is_kinematic { BodyKind::Kinematic } else { BodyKind::Dynamic };
    (body.velocity, body.spin) = if motion.has_world_velocities {
        (motion.linear_velocity, motion.angular_velocity)
    } else {
        (in_world(motion.linear_velocity), in_world(motion.angular_velocity.map(|part| part * handedness)))
    };
    body.gravity_scale = motion.gravity_factor.unwrap_or(1.0);
    body.center_of_mass = motion.center_of_mass.map(|centre| (frame.stretch * Vec3::from(centre)).to_array());
    body.inertia_rotation = motion.inertia_orientation.map_or_else(Rotation::default, Rotation::Quaternion);
    // In glTF, a mass or a moment of zero is an infinite one.
    body.mass = motion.mass.filter(|&mass| mass != 0.0);
    if motion.mass == Some(0.0) {
        body.lock.extend(Axis::LINEAR);
    }
    if motion.inertia_diagonal.map_or(motion.mass == Some(0.0), |moments| moments == [0.0; 3]) {
        body.lock.extend(Axis::ANGULAR);
    } else {
        let infinite_if_zero = |moment| if moment == 0.0 { f32::INFINITY } else { moment };
        body.inertia = motion.inertia_diagonal.map(|moments| moments.map(infinite_if_zero));
    }
    body
}
