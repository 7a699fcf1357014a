//! Overlap and stretch, in metres. What a world starts with was put there by its author, and is measured separately.

use super::super::dim::{self, rapier::prelude::*};
use super::super::overlap::visit_overlaps;
use super::super::{Map, Overlap};
use super::TrialRun;

pub(crate) struct Overlaps {
    /// The pairs that started too deep, until they have come apart.
    pub(crate) from_start: Map<[ColliderHandle; 2], Overlap>,
    /// The depth that the ticker is to stay within.
    pub(crate) limit: f32,
}

impl Overlaps {
    pub(crate) fn new(run: &TrialRun) -> Self {
        let allowed = run.world.integration_parameters.normalized_allowed_linear_error;
        let limit = (2.0 * run.ticker.settings().tolerance).max(allowed + 0.01);
        let mut overlaps = Self { from_start: Map::default(), limit };
        let deep = overlaps.measure(run).into_iter().filter(|overlap| overlap.depth > limit);
        overlaps.from_start = deep.map(|overlap| (key(&overlap), overlap)).collect();
        overlaps
    }

    pub(crate) fn measure(&mut self, run: &TrialRun) -> Vec<Overlap> {
        let mut all = Vec::new();
        visit_overlaps(run.view(), run.game.hooks(), |mut overlap| {
            overlap.depth /= run.unit();
            all.extend((!is_let_through(run, &overlap)).then_some(overlap));
        });
        let started = std::mem::take(&mut self.from_start);
        all.retain(|overlap| {
            let lasts = overlap.depth > self.limit / 2.0 && started.contains_key(&key(overlap));
            self.from_start.extend(lasts.then_some((key(overlap), *overlap)));
            !lasts
        });
        all
    }

    pub(crate) fn deepest(&mut self, run: &TrialRun) -> Option<Overlap> {
        self.measure(run).into_iter().max_by(|a, b| a.depth.total_cmp(&b.depth))
    }
}

/// Whether the game's hook has dropped a pair's contacts, as for a body that jumps up through a platform.
fn is_let_through(run: &TrialRun, overlap: &Overlap) -> bool {
    let [a, b] = key(overlap);
    (run.is_hooked(a) || run.is_hooked(b))
        && !run.world.narrow_phase.contact_pair(a, b).is_some_and(ContactPair::has_any_active_contact)
}

fn key(overlap: &Overlap) -> [ColliderHandle; 2] {
    [overlap.a.collider, overlap.b.collider]
}

/// A joint that starts apart gets this many seconds to close.
const CLOSING: f32 = 1.0;

pub(crate) struct Stretches {
    pub(crate) from_start: Map<ImpulseJointHandle, ()>,
    bent_from_start: Map<ImpulseJointHandle, ()>,
}

impl Stretches {
    pub(crate) fn new(run: &TrialRun) -> Self {
        let apart = run.world.impulse_joints.iter().filter(|(_, joint)| stretch(run, joint) > 0.005);
        let bent = run.world.impulse_joints.iter().filter(|(_, joint)| bend(run, joint) > 0.5);
        Self {
            from_start: apart.map(|(handle, _)| (handle, ())).collect(),
            bent_from_start: bent.map(|(handle, _)| (handle, ())).collect(),
        }
    }

    /// In degrees.
    pub(crate) fn bends<'a>(
        &'a self,
        run: &'a TrialRun,
    ) -> impl Iterator<Item = ([RigidBodyHandle; 2], f32)> + 'a {
        (run.world.impulse_joints.iter())
            .filter(|(handle, _)| run.seconds() > CLOSING || !self.bent_from_start.contains_key(handle))
            .map(|(_, joint)| ([joint.body1(), joint.body2()], bend(run, joint)))
    }

    pub(crate) fn measure<'a>(
        &'a self,
        run: &'a TrialRun,
    ) -> impl Iterator<Item = (ImpulseJointHandle, [RigidBodyHandle; 2], f32)> + 'a {
        (run.world.impulse_joints.iter())
            .filter(|(handle, _)| run.seconds() > CLOSING || !self.from_start.contains_key(handle))
            .map(|(handle, joint)| (handle, [joint.body1(), joint.body2()], stretch(run, joint)))
    }

    pub(crate) fn widest(&self, run: &TrialRun) -> Option<([RigidBodyHandle; 2], f32)> {
        self.measure(run).map(|(_, bodies, gap)| (bodies, gap)).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// The bodies of a joint that is meant to hold. One that was made soft is not.
fn held_bodies<'a>(run: &'a TrialRun, joint: &ImpulseJoint) -> Option<[&'a RigidBody; 2]> {
    let [a, b] = [joint.body1(), joint.body2()].map(|body| &run.world.bodies[body]);
    let soft = joint.data.softness.natural_frequency < GenericJoint::default().softness.natural_frequency;
    let is_live = joint.data.is_enabled() && a.is_enabled() && b.is_enabled();
    (!soft && is_live && (a.is_dynamic() || b.is_dynamic())).then_some([a, b])
}

/// By how many degrees a joint is turned about the axes that it locks.
fn bend(run: &TrialRun, joint: &ImpulseJoint) -> f32 {
    let (data, Some([a, b])) = (&joint.data, held_bodies(run, joint)) else { return 0.0 };
    let turn = (a.position() * data.local_frame1).inv_mul(&(b.position() * data.local_frame2)).rotation;
    dim::locked_turn(turn, data.locked_axes).to_degrees()
}

/// How far a joint's anchors are from where its locks and limits allow.
fn stretch(run: &TrialRun, joint: &ImpulseJoint) -> f32 {
    let (data, Some([a, b])) = (&joint.data, held_bodies(run, joint)) else { return 0.0 };
    let offset =
        (a.position() * data.local_frame1).inverse_transform_point(b.position() * data.local_anchor2());
    let (mut squared, mut coupled, mut reach) = (0.0, 0.0, None);
    for (axis, along) in offset.to_array().into_iter().enumerate() {
        let has = |mask: JointAxesMask| mask.bits() >> axis & 1 == 1;
        let JointLimits { min, max, .. } = data.limits[axis];
        if has(data.locked_axes) {
            squared += along * along;
        } else if has(data.coupled_axes) {
            coupled += along * along;
            reach = reach.or(has(data.limit_axes).then_some(max));
        } else if has(data.limit_axes) {
            let beyond = (along - max).max(min - along).max(0.0);
            squared += beyond * beyond;
        }
    }
    let beyond = reach.map_or(0.0, |reach: f32| (f32::sqrt(coupled) - reach).max(0.0));
    (squared + beyond * beyond).sqrt() / run.unit()
}

/// The longest side of the box around a body's colliders, in its own axes and the world's units.
pub(crate) fn size(world: &PhysicsWorld, body: &RigidBody) -> f32 {
    let boxes = body.colliders().iter().map(|&collider| &world.colliders[collider]).map(|collider| {
        collider.shape().compute_aabb(&collider.position_wrt_parent().copied().unwrap_or_default())
    });
    let around = boxes.reduce(|a, b| Aabb::new(a.mins.min(b.mins), a.maxs.max(b.maxs)));
    around.map_or(0.0, |around| around.extents().max_element())
}

/// Whether the last tick left every number finite. Rapier disables a body whose numbers are not.
pub(crate) fn is_finite(run: &TrialRun) -> bool {
    run.ticker.last_report().not_finite().is_empty()
        && run.awake().all(|(_, body)| body.position().is_finite() && body.linvel().is_finite())
}
