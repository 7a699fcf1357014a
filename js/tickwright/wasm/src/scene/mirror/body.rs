//! A mirrored body.

use super::dim::kernel::engine::{Body, BodyKind, Rest, Velocity};
use super::dim::{self, parry::math::*};
use super::numbers::{pose, vector, write_pose, write_vector};
use crate::layout::Row;
use tickwright_kernel::{BodyId, BodyOptions, Ccd, ColliderId};

/// rapier.js's `RigidBodyType` for a soft body's frame. The mirror takes it for fixed, and leaves its colliders out.
const SOFT_FRAME: f32 = 4.0;

/// What is worked out from a body's row, and what the tick keeps of it.
#[derive(Clone, Copy, Default)]
pub(crate) struct BodyData {
    /// `None` where there is no body.
    pub(crate) id: Option<BodyId>,
    pub(crate) pose: Pose,
    pub(crate) target: Pose,
    pub(crate) velocity: Velocity,
    pub(crate) awake: bool,
    pub(crate) radius: f32,
    /// Where it was before the last step, and how it moved then.
    pub(crate) before_step: (Pose, Velocity),
    /// Where it was before the last tick, for drawing.
    pub(crate) before_tick: Pose,
    /// Whether the mirror shows it standing still, whatever it does in rapier.js.
    pub(crate) frozen: bool,
}

impl BodyData {
    pub(crate) fn read_velocity(&mut self, row: &Row) {
        self.awake = row.awake != 0.0;
        self.velocity = if self.awake { velocity_of(row) } else { Velocity::default() };
    }

    /// Takes in a row whose pose may have changed.
    pub(crate) fn read_pose(&mut self, row: &Row) {
        self.pose = pose(row.pose);
        self.target = self.pose;
    }

    pub(crate) fn write(&self, row: &mut Row) {
        (row.pose, row.target) = (write_pose(&self.pose), write_pose(&self.target));
        (row.velocity, row.spin) =
            (write_vector(self.velocity.linear), dim::write_spin(self.velocity.angular));
    }
}

pub(super) fn velocity_of(row: &Row) -> Velocity {
    Velocity { linear: vector(row.velocity), angular: dim::read_spin(row.spin) }
}

#[derive(Clone, Copy)]
pub(crate) struct BodyRef<'a> {
    pub(crate) data: &'a BodyData,
    pub(crate) row: &'a Row,
    pub(crate) colliders: &'a [ColliderId],
}

impl BodyRef<'_> {
    pub(crate) fn options(self) -> BodyOptions {
        let ccd = [Ccd::All, Ccd::Level, Ccd::Off][self.row.ccd_mode as usize % 3];
        BodyOptions { ccd, important: self.row.important != 0.0, ..BodyOptions::default() }
    }

    /// The velocity in its row, which may be later than the mirror's.
    pub(crate) fn velocity_in_row(self) -> Velocity {
        velocity_of(self.row)
    }
}

impl Body for BodyRef<'_> {
    fn kind(self) -> BodyKind {
        match self.row.kind as u32 {
            0 => BodyKind::Dynamic,
            2 => BodyKind::KinematicByPosition,
            3 => BodyKind::KinematicByVelocity,
            _ => BodyKind::Fixed,
        }
    }

    fn is_enabled(self) -> bool {
        self.row.enabled != 0.0
    }

    fn is_sleeping(self) -> bool {
        !self.data.awake
    }

    /// rapier.js does not show it, and only stiff bodies need it, which the package does not offer.
    fn rest(self) -> Rest {
        Rest::default()
    }

    fn pose(self) -> Pose {
        self.data.pose
    }

    fn target(self) -> Pose {
        self.data.target
    }

    fn velocity(self) -> Velocity {
        self.data.velocity
    }

    fn center_of_mass(self) -> Vector {
        self.data.pose * self.local_center_of_mass()
    }

    fn local_center_of_mass(self) -> Vector {
        vector(self.row.centre)
    }

    fn mass(self) -> f32 {
        self.row.mass
    }

    fn inverse_mass(self) -> Vector {
        vector(self.row.inverse_mass)
    }

    fn radius(self) -> f32 {
        self.data.radius
    }

    fn gravity_scale(self) -> f32 {
        self.row.gravity_scale
    }

    fn force(self) -> Vector {
        vector(self.row.force)
    }

    fn torque(self) -> AngVector {
        dim::read_spin(self.row.torque)
    }

    fn spin_drift(self, spin: AngVector) -> f32 {
        self.row.twist + dim::tumbling(spin, self.data.pose.rotation, self.row)
    }

    fn allows_fast_rotation(self) -> bool {
        false
    }

    fn damping(self) -> [f32; 2] {
        self.row.damping
    }

    fn dominance(self) -> i8 {
        self.row.dominance as i8
    }

    fn soft_ccd(self) -> f32 {
        self.row.soft_ccd
    }

    fn has_ccd(self) -> bool {
        self.row.has_ccd != 0.0
    }

    /// Only joint loads need it, which rapier.js does not show.
    fn extra_solver_substeps(self) -> usize {
        0
    }

    fn soft_body(self) -> Option<u32> {
        (self.row.kind == SOFT_FRAME).then_some(0)
    }

    fn colliders(self) -> impl Iterator<Item = ColliderId> {
        self.colliders.iter().copied()
    }
}
