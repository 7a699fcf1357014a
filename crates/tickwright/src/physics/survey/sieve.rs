//! Sets aside the bodies that hardly move, which in most worlds are most of those that are awake.

use super::Outlook;
use super::dim::{self, rapier::prelude::*};
use super::planner::ACCELERATED;
use super::world::View;

const BATCH: usize = 32;

/// How a batch of bodies moves, a column for each number so that the sums vectorize. The first three are
/// gathered as squared rates, and become distances and an angle.
#[derive(Default)]
struct Batch {
    travel: [f32; BATCH],
    turn: [f32; BATCH],
    fall: [f32; BATCH],
    arm: [f32; BATCH],
}

/// What the sieve makes of a body that moves.
#[derive(Clone, Copy)]
pub(super) enum Stir {
    /// It is swift, turns little, and gets no further than `stray` from where its velocity takes it.
    Steady { reach: f32, stray: f32 },
    /// It needs a closer look.
    Other,
}

/// A steady body turns less than this many radians, so that how it tumbles is of no account.
const STEADY_TURN: f32 = 0.05;

/// Visits the bodies that may move enough in the outlook to be swift.
pub(super) fn sift(
    world: View,
    outlook: Outlook,
    mut bodies: impl Iterator<Item = RigidBodyHandle>,
    mut visit: impl FnMut(&RigidBody, Stir),
) {
    let Outlook { limits, time, .. } = outlook;
    let mut batch = Batch::default();
    let mut sifted = [None; BATCH];
    loop {
        let mut count = 0;
        for (i, handle) in bodies.by_ref().take(BATCH).enumerate() {
            let body = &world.bodies[handle];
            let mass = body.mass_properties();
            (sifted[i], count) = (Some(body), i + 1);
            // What drives these is not in their velocity.
            let driven = body.body_type() == RigidBodyType::KinematicPositionBased
                || body.user_torque() != AngVector::default()
                || world.multibody_joints.rigid_body_link(handle).is_some();
            batch.travel[i] = if driven { f32::INFINITY } else { body.linvel().length_squared() };
            batch.turn[i] = dim::spin_squared(body.angvel());
            batch.fall[i] = (body.user_force() * mass.effective_inv_mass
                + world.gravity * body.gravity_scale())
            .length_squared();
            batch.arm[i] = mass.max_extent();
        }
        if count == 0 {
            return;
        }
        into_distances(&mut batch, time);
        for (i, body) in sifted[..count].iter().flatten().enumerate() {
            let (travel, swing, fall) = (batch.travel[i], batch.turn[i] * batch.arm[i], batch.fall[i]);
            // However thin it is, a body is slow below the first; and contacts hold it against the second.
            if travel + swing <= limits.slow_reach(f32::MIN_POSITIVE) && fall <= limits.slow_reach(0.0) {
                continue;
            }
            let stray = swing * (1.0 + STEADY_TURN) + fall;
            let steady = batch.turn[i] < STEADY_TURN
                && travel > limits.prediction
                && travel + stray < world.parameters.length_unit;
            visit(body, if steady { Stir::Steady { reach: travel + stray, stray } } else { Stir::Other });
        }
    }
}

/// Kept apart so that its machine code can be checked for packed square roots.
#[inline(never)]
fn into_distances(batch: &mut Batch, time: f32) {
    for i in 0..BATCH {
        batch.travel[i] = batch.travel[i].sqrt() * time;
        batch.turn[i] = batch.turn[i].sqrt() * time;
        batch.fall[i] = batch.fall[i].sqrt() * (ACCELERATED * time * time);
    }
}
