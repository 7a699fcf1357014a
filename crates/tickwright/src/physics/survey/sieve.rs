//! Sets aside the bodies that hardly move, which in most worlds are most of those that are awake.

use super::Outlook;
use super::dim::{self, rapier::prelude::*};
use super::world::View;

const BATCH: usize = 32;

/// Squared speeds and accelerations of a batch of bodies, a column each, so that `stirring` vectorizes.
#[derive(Default)]
struct Batch {
    speed: [f32; BATCH],
    spin: [f32; BATCH],
    acceleration: [f32; BATCH],
    arm: [f32; BATCH],
}

/// Visits the bodies that may move enough in the outlook to be swift.
pub(super) fn sift(
    world: View,
    outlook: Outlook,
    mut bodies: impl Iterator<Item = RigidBodyHandle>,
    mut visit: impl FnMut(RigidBodyHandle),
) {
    let mut batch = Batch::default();
    let mut handles = [RigidBodyHandle::invalid(); BATCH];
    let [speed, acceleration] = outlook.limits.idle(outlook.time);
    loop {
        let mut count = 0;
        for (i, handle) in bodies.by_ref().take(BATCH).enumerate() {
            let body = &world.bodies[handle];
            let mass = body.mass_properties();
            (handles[i], count) = (handle, i + 1);
            // What drives these is not in their velocity.
            let driven = body.is_kinematic()
                || body.user_torque() != AngVector::default()
                || world.multibody_joints.rigid_body_link(handle).is_some();
            batch.speed[i] = if driven { f32::INFINITY } else { body.linvel().length_squared() };
            batch.spin[i] = dim::spin_squared(body.angvel());
            batch.acceleration[i] = (body.user_force() * mass.effective_inv_mass
                + world.gravity * body.gravity_scale())
            .length_squared();
            batch.arm[i] = mass.max_extent();
        }
        if count == 0 {
            return;
        }
        let stirring = stirring(&batch, speed, acceleration * acceleration);
        handles
            .iter()
            .zip(stirring)
            .take(count)
            .filter(|&(_, stirs)| stirs)
            .for_each(|(&handle, _)| visit(handle));
    }
}

/// Kept apart so that its machine code can be checked for packed square roots.
#[inline(never)]
fn stirring(batch: &Batch, speed: f32, acceleration: f32) -> [bool; BATCH] {
    std::array::from_fn(|i| {
        (batch.speed[i].sqrt() + batch.spin[i].sqrt() * batch.arm[i] > speed)
            | (batch.acceleration[i] > acceleration)
    })
}
