//! How a body will move in the next step if nothing hits it.

use super::dim::{self, parry};
use super::numbers::{self, PoseNumbers};
use super::planner::{Key, Motion};
use parry::math::{Pose, Vector};

/// Rapier's body types.
pub(super) const DYNAMIC: u32 = 0;
pub(super) const FIXED: u32 = 1;
const DRIVEN: u32 = 2;

/// What JavaScript writes for each body. `src/wasm/row.ts` has the same layout.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Row {
    pub(super) pose: PoseNumbers,
    velocity: [f32; 3],
    spin: [f32; 3],
    /// Whether it may move in the next step: 0 or 1.
    pub(super) awake: f32,
    /// Whether the game has changed it since the last survey: 0 or 1.
    pub(super) changed: f32,
    pub(super) kind: f32,
    centre: [f32; 3],
    acceleration: [f32; 3],
    /// The change of spin from torque, in rad/s².
    twist: f32,
    inertia: [f32; 3],
    inertia_axes: [f32; 4],
    /// Where a body that is driven by position is going.
    target: PoseNumbers,
    /// Its pose at the start of the last tick.
    pub(super) before: PoseNumbers,
}

/// The limits that the engine puts on motion.
#[derive(Clone, Copy)]
pub(super) struct Caps {
    pub(super) speed: f32,
    pub(super) spin: f32,
}

/// A body as the last survey saw it.
#[derive(Clone, Default)]
pub(super) struct Body {
    pub(super) pose: Pose,
    pub(super) motion: Motion,
    pub(super) active: bool,
    /// Where it went in a side world. Empty if it was in none.
    pub(super) trail: Vec<Key>,
}

impl Row {
    /// Its centre of mass, in its own frame.
    pub(super) fn centre(&self) -> Vector {
        numbers::vector(self.centre)
    }

    pub(super) fn motion(&self, pose: &Pose, time: f32, caps: Caps) -> Motion {
        if self.awake == 0.0 {
            return Motion::default();
        }
        if self.kind as u32 == DRIVEN {
            return self.motion_to(pose, self.target, time);
        }
        let mut spin = dim::read_spin(self.spin);
        let rate = dim::spin_rate(spin);
        if rate > caps.spin {
            spin *= caps.spin / rate;
        }
        let mut motion = Motion {
            pivot: pose * self.centre(),
            velocity: numbers::vector(self.velocity).clamp_length_max(caps.speed),
            spin,
            ..Motion::default()
        };
        if self.kind as u32 == DYNAMIC {
            let axes = pose.rotation * dim::read_rotation(self.inertia_axes);
            motion.acceleration = numbers::vector(self.acceleration);
            motion.spin_drift = self.twist + dim::tumbling(spin, axes, dim::read_spin(self.inertia));
        }
        motion
    }

    fn motion_to(&self, pose: &Pose, target: PoseNumbers, time: f32) -> Motion {
        let target = numbers::pose(target);
        if *pose == target { Motion::default() } else { Motion::between(pose, &target, self.centre(), time) }
    }

    /// The pose that is `blend` of the way through the last tick.
    pub(super) fn drawn(&self, blend: f32) -> Pose {
        let before = numbers::pose(self.before);
        self.motion_to(&before, self.pose, 1.0).carry(&before, blend)
    }
}
