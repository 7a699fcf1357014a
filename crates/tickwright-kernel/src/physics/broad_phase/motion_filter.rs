//! Sets aside the bodies that hardly move, which in most worlds are most of those that are awake.

use super::dim::{self, parry::math::AngVector, parry::math::Vector};
use super::engine::{Body, BodyKind, View};
use super::motion::Horizon;
use crate::BodyId;
use crate::constants::{ACCELERATED_TRAVEL, STEADY_TURN, STILL_SPEED};

const BATCH: usize = 32;

/// How a batch of bodies moves, a column for each number so that the sums vectorize. The first three are gathered as
/// squared rates, and become distances and an angle.
#[derive(Default)]
struct Batch {
    travel: [f32; BATCH],
    turn: [f32; BATCH],
    fall: [f32; BATCH],
    radius: [f32; BATCH],
}

/// How a body that is not still moves.
#[derive(Clone, Copy)]
pub(super) enum MotionClass {
    /// It is slow.
    Creeping,
    /// It turns little, and gets no further than `max_deviation` from where its velocity takes it.
    Steady { reach: f32, max_deviation: f32 },
    /// Its shapes must be looked at.
    Other,
}

/// Visits the active bodies that may not be still.
pub(super) fn visit_moving_bodies(
    world: &impl View,
    horizon: Horizon,
    mut visit: impl FnMut(BodyId, MotionClass),
) {
    let Horizon { tolerances, time, .. } = horizon;
    let mut bodies = world.active_bodies();
    let (mut batch, mut ids) = (Batch::default(), [BodyId::INVALID; BATCH]);
    // Half of the limit, so that rounding loses no body.
    let (still, mut is_pushed) = (STILL_SPEED / 2.0 * world.parameters().length_unit * time, [false; BATCH]);
    loop {
        let mut count = 0;
        for (i, id) in bodies.by_ref().take(BATCH).enumerate() {
            let body = world.body(id);
            (ids[i], count) = (id, i + 1);
            // What drives these is not in their velocity.
            let driven = body.kind() == BodyKind::KinematicByPosition
                || body.torque() != AngVector::default()
                || world.multibody(id).is_some();
            batch.travel[i] = if driven { f32::INFINITY } else { body.velocity().linear.length_squared() };
            batch.turn[i] = dim::spin_squared(body.velocity().angular);
            batch.fall[i] = (body.force() * body.inverse_mass() + world.gravity() * body.gravity_scale())
                .length_squared();
            batch.radius[i] = body.radius();
            is_pushed[i] = body.force() != Vector::ZERO;
        }
        if count == 0 {
            return;
        }
        into_distances(&mut batch, time);
        for (i, &id) in ids[..count].iter().enumerate() {
            let (travel, by_turning, fall) =
                (batch.travel[i], batch.turn[i] * batch.radius[i], batch.fall[i]);
            // However thin it is, a body is slow below the first; and contacts hold it against the second.
            if travel + by_turning <= tolerances.slow_reach(f32::MIN_POSITIVE)
                && fall <= tolerances.slow_reach(0.0)
            {
                if travel + by_turning > still || is_pushed[i] {
                    visit(id, MotionClass::Creeping);
                }
                continue;
            }
            let max_deviation = by_turning * (1.0 + STEADY_TURN) + fall;
            let reach = travel + max_deviation;
            let is_steady = batch.turn[i] < STEADY_TURN
                && travel > tolerances.prediction
                && reach < world.parameters().length_unit;
            visit(
                id,
                if is_steady { MotionClass::Steady { reach, max_deviation } } else { MotionClass::Other },
            );
        }
    }
}

/// Kept apart so that its machine code can be checked for packed square roots.
#[inline(never)]
fn into_distances(batch: &mut Batch, time: f32) {
    for i in 0..BATCH {
        batch.travel[i] = batch.travel[i].sqrt() * time;
        batch.turn[i] = batch.turn[i].sqrt() * time;
        batch.fall[i] = batch.fall[i].sqrt() * (ACCELERATED_TRAVEL * time * time);
    }
}
