//! How a collider will move in the next step if nothing hits it.

use super::dim;
use super::engine::{Body, BodyKind, Collider, View};
use super::toi::{Extent, Motion, SweptShape};
use crate::settings::TickContext;
use crate::{BodyId, ColliderId, Tolerances};

/// How far the broad phase looks ahead.
#[derive(Clone, Copy, Debug, Default)]
pub struct Horizon {
    /// What counts as near, and as slow.
    pub tolerances: Tolerances,
    /// In seconds.
    pub time: f32,
    /// The engine will slow any faster spin to this.
    pub spin_cap: f32,
}

impl Horizon {
    pub(crate) fn whole_tick(tick: TickContext) -> Self {
        Self { tolerances: tick.tolerances, time: tick.dt, spin_cap: tick.spin_cap() }
    }
}

/// `None` if the collider is gone, disabled or not finite, and so takes no part in the step.
#[inline]
pub(super) fn swept_shape(world: &impl View, id: ColliderId, horizon: Horizon) -> Option<SweptShape<'_>> {
    let collider =
        world.has_collider(id).then(|| world.collider(id)).filter(|collider| collider.is_live())?;
    let motion = collider.parent().and_then(|body| body_motion(world, body, horizon)).unwrap_or_default();
    let shape = collider.shape();
    let swept = SweptShape::new(shape, Extent::of(shape), collider.skin(), collider.pose(), motion);
    swept.is_finite().then_some(swept)
}

/// `None` for a body that is fixed or asleep.
#[inline]
fn body_motion(world: &impl View, id: BodyId, horizon: Horizon) -> Option<Motion> {
    let body = world.body(id);
    if body.is_fixed() || body.is_sleeping() {
        return None;
    }
    if body.kind() == BodyKind::KinematicByPosition {
        return (body.is_driven() && horizon.time > 0.0).then(|| {
            Motion::between(&body.pose(), &body.target(), body.local_center_of_mass(), horizon.time)
        });
    }
    let velocity = world.link_velocity(id).unwrap_or(body.velocity());
    let (mut spin, rate) = (velocity.angular, dim::spin_rate(velocity.angular));
    if rate > horizon.spin_cap && !body.allows_fast_rotation() {
        spin *= horizon.spin_cap / rate;
    }
    let mut motion = Motion {
        pivot: body.center_of_mass(),
        velocity: velocity.linear.clamp_length_max(world.parameters().speed_cap()),
        spin,
        ..Motion::default()
    };
    if body.is_dynamic() {
        motion.acceleration = (body.force() + body.weight(world.gravity())) * body.inverse_mass();
        motion.spin_drift = body.spin_drift(spin);
    }
    Some(motion)
}
