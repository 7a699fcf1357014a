//! A mirrored impulse joint.

use super::dim::kernel::engine::{Joint, JointAxes, JointLoad};
use super::dim::parry::math::Pose;
use super::dim::{self, JOINT_AXES};
use crate::exchange::Input;
use tickwright_kernel::{BodyId, JointId, Spring};

#[derive(Clone, Copy)]
pub(crate) struct JointData {
    /// Its index is its place in the mirror's list, which TypeScript's has too.
    pub(crate) id: JointId,
    pub(crate) bodies: [BodyId; 2],
    frames: [Pose; 2],
    axes: JointAxes,
    limits: [[f32; 2]; JOINT_AXES],
    pub(crate) spring: Spring,
    pub(crate) contacts_enabled: bool,
}

impl JointData {
    /// As `Joints.parts` in `src/rapier/joints.ts` writes it.
    pub(crate) fn read(input: &mut Input, place: usize) -> Self {
        let body = |input: &mut Input| BodyId { index: input.word(), generation: input.word() };
        let frame = dim::read_stored_pose;
        let (bodies, frames) = ([body(input), body(input)], [frame(input), frame(input)]);
        let [locked, limited, motors, coupled] = input.word().to_le_bytes();
        Self {
            id: JointId::at(place),
            bodies,
            frames,
            axes: JointAxes { locked, limited, motors, coupled },
            limits: std::array::from_fn(|_| input.numbers()),
            spring: Spring { frequency: input.number(), damping_ratio: input.number() },
            contacts_enabled: input.flag(),
        }
    }
}

impl Joint for &JointData {
    fn bodies(self) -> [BodyId; 2] {
        self.bodies
    }

    fn frames(self) -> [Pose; 2] {
        self.frames
    }

    fn axes(self) -> JointAxes {
        self.axes
    }

    fn limits(self, axis: usize) -> [f32; 2] {
        self.limits[axis]
    }

    fn spring(self) -> Spring {
        self.spring
    }

    /// rapier.js can't switch one off.
    fn is_switched_on(self) -> bool {
        true
    }

    fn has_acted(self) -> bool {
        true
    }

    fn load(self) -> Option<JointLoad> {
        None
    }
}
