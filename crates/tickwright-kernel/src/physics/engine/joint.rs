//! An impulse joint.

use super::dim::{JOINT_AXES, parry::math::Pose};
use crate::{BodyId, Spring};

/// What a joint does along its axes, as a bit for each: the linear ones first.
#[derive(Clone, Copy, Debug, Default)]
pub struct JointAxes {
    /// Those along which it allows no motion.
    pub locked: u8,
    /// Those with limits.
    pub limited: u8,
    /// Those with a motor or a spring.
    pub motors: u8,
    /// Those that share one limit or motor, as a rope's do.
    pub coupled: u8,
}

/// A borrowed joint.
pub trait Joint: Copy {
    /// The bodies that it joins.
    fn bodies(self) -> [BodyId; 2];
    /// Its frame on each of them.
    fn frames(self) -> [Pose; 2];
    /// What it does along its axes.
    fn axes(self) -> JointAxes;
    /// The least and the most that it allows along an axis with limits.
    fn limits(self, axis: usize) -> [f32; 2];
    /// How it undoes a stretch.
    fn spring(self) -> Spring;
    /// Whether the game has left it on, whatever has become of its bodies.
    fn is_switched_on(self) -> bool;
    /// Whether it acted in the last step: it was on, and so were its bodies.
    fn has_acted(self) -> bool;
    /// Its impulses in the last solver substep. `None` if the game has no way to read them.
    fn load(self) -> Option<JointLoad>;
}

/// The impulses of a joint's locked axes, of its limits and of its motors.
#[derive(Clone, Copy, Debug, Default)]
pub struct JointLoad(pub [[f32; JOINT_AXES]; 3]);
