//! The bodies whose states a server sends: which are simulated, and how the rest follow.

use std::collections::HashSet;

use super::dim::{self, rapier::prelude::*};
use super::drawing::ahead;
use super::{BodyState, Map};
use tickwright_kernel::constants::MAX_TURN;

/// A simulated body becomes a proxy at this many radii, so that one at the edge does not change back and forth.
const EXIT_RADII: f32 = 1.2;
/// A proxy coasts for this many seconds past its last state, and then waits.
const MAX_COAST_SECONDS: f32 = 0.5;
/// The share of its error that a proxy makes up in a tick.
const CATCH_UP: f32 = 0.25;
/// A proxy that is out by more metres than the first jumps, and by fewer than the second is there.
const TELEPORT_DISTANCE: f32 = 4.0;
const ARRIVAL_DISTANCE: f32 = 1e-3;

pub(super) type Proxies = HashSet<RigidBodyHandle>;

#[derive(Clone, Debug)]
pub(super) struct Tracked {
    pub(super) body: RigidBodyHandle,
    /// The newest state from the server, and its tick.
    pub(super) latest: Option<(u64, BodyState)>,
    /// Whether it came since the last reconciling.
    pub(super) fresh: bool,
    /// How far the body reaches from its origin, once that is known.
    pub(super) reach: Option<f32>,
}

impl Tracked {
    /// The latest state, carried to a tick.
    fn state_at(
        &self,
        tick: u64,
        dt: f32,
        body: &RigidBody,
        parameters: &IntegrationParameters,
    ) -> Option<BodyState> {
        let (then, state) = self.latest?;
        if then == tick || state.asleep || !state.enabled {
            return Some(state);
        }
        let time = ((tick as i64 - then as i64) as f32 * dt).clamp(-MAX_COAST_SECONDS, MAX_COAST_SECONDS);
        let velocity = state.velocity.clamp_length_max(parameters.max_linear_velocity().abs());
        let spin = state.spin * (MAX_TURN / dt / dim::spin_rate(state.spin)).min(1.0);
        Some(BodyState {
            pose: ahead(&state.pose, body.local_center_of_mass(), velocity, spin, time),
            ..state
        })
    }
}

/// A world at one tick, as proxies need it.
pub(super) struct ProxyContext<'a> {
    pub(super) tick: u64,
    pub(super) dt: f32,
    pub(super) parameters: &'a IntegrationParameters,
}

impl ProxyContext<'_> {
    /// Sends a proxy towards where it should be after this tick.
    pub(super) fn steer(&self, tracked: &Tracked, bodies: &mut RigidBodySet) {
        let Some(body) = bodies.get(tracked.body) else { return };
        let [before, wanted] =
            [self.tick - 1, self.tick].map(|tick| tracked.state_at(tick, self.dt, body, self.parameters));
        let (Some(before), Some(wanted)) = (before, wanted) else { return };
        if *body.position() == wanted.pose && body.is_enabled() == wanted.enabled {
            return;
        }
        let metre = self.parameters.length_unit;
        let (shift, turn) = (
            body.translation() - before.pose.translation,
            dim::turn_between(before.pose.rotation, *body.rotation()),
        );
        let body = &mut bodies[tracked.body];
        body.set_enabled(wanted.enabled);
        if shift.length() > TELEPORT_DISTANCE * metre || !wanted.enabled {
            body.set_position(wanted.pose, true);
        } else if shift.length() < ARRIVAL_DISTANCE * metre && dim::spin_rate(turn) < ARRIVAL_DISTANCE {
            body.set_next_kinematic_position(wanted.pose);
        } else {
            let rotation = dim::rotation(turn * (1.0 - CATCH_UP)) * wanted.pose.rotation;
            body.set_next_kinematic_position(Pose::from_parts(
                wanted.pose.translation + shift * (1.0 - CATCH_UP),
                rotation,
            ));
        }
    }

    /// The bodies that should be proxies: those far from every player, and jointed to nothing that is simulated.
    pub(super) fn choose(
        &self,
        near: &Near,
        all: &mut Map<u64, Tracked>,
        proxies: &Proxies,
        sets: &Sets,
    ) -> Proxies {
        let position = |tracked: &Tracked, body: &RigidBody| {
            let is_received =
                proxies.contains(&tracked.body) || tracked.latest.is_some_and(|(tick, _)| tick == self.tick);
            let state = tracked.state_at(self.tick, self.dt, body, self.parameters).filter(|_| is_received);
            state.map_or(body.translation(), |state| state.pose.translation)
        };
        let centre = |&player: &RigidBodyHandle| {
            let (body, tracked) =
                (sets.bodies.get(player)?, all.values().find(|tracked| tracked.body == player));
            Some(tracked.map_or(body.translation(), |tracked| position(tracked, body)))
        };
        let centres: Vec<Vector> = near.players.iter().filter_map(centre).collect();
        let mut far = Proxies::new();
        for tracked in all.values_mut().filter(|tracked| tracked.latest.is_some() && !centres.is_empty()) {
            let Some(body) = sets.bodies.get(tracked.body) else { continue };
            let is_proxy = proxies.contains(&tracked.body);
            let radius = near.radius * self.parameters.length_unit * if is_proxy { 1.0 } else { EXIT_RADII };
            let radius = radius + *tracked.reach.get_or_insert_with(|| reach(body, sets.colliders));
            let place = position(tracked, body);
            if (is_proxy || body.is_dynamic())
                && body.soft_body().is_none()
                && sets.multibody_joints.rigid_body_link(tracked.body).is_none()
                && centres.iter().all(|centre| centre.distance(place) > radius)
            {
                far.insert(tracked.body);
            }
        }
        let is_held = |body: &RigidBodyHandle| {
            !far.contains(body)
                && (proxies.contains(body) || sets.bodies.get(*body).is_some_and(RigidBody::is_dynamic))
        };
        let ends = sets.joints.iter().flat_map(|(_, joint)| [joint.body1(), joint.body2()]);
        let mut open: Vec<_> = ends.filter(is_held).collect();
        while let Some(body) = open.pop() {
            let others = sets.joints.attached_joints(body).flat_map(|(a, b, ..)| [a, b]);
            open.extend(others.filter(|other| far.remove(other)));
        }
        far
    }

    /// Turns a body into a proxy, or back into a simulated body in the server's state.
    pub(super) fn convert(&self, tracked: &Tracked, to_proxy: bool, bodies: &mut RigidBodySet) {
        let Some(body) = bodies.get_mut(tracked.body) else { return };
        if to_proxy {
            return body.set_body_type(RigidBodyType::KinematicPositionBased, true);
        }
        body.set_body_type(RigidBodyType::Dynamic, true);
        if let Some(state) = tracked.state_at(self.tick, self.dt, body, self.parameters) {
            state.put_into(body);
        }
    }
}

/// What a client simulates.
#[derive(Clone, Debug)]
pub(super) struct Near {
    pub(super) players: Vec<RigidBodyHandle>,
    /// In metres.
    pub(super) radius: f32,
}

pub(super) struct Sets<'a> {
    pub(super) bodies: &'a RigidBodySet,
    pub(super) colliders: &'a ColliderSet,
    pub(super) joints: &'a ImpulseJointSet,
    pub(super) multibody_joints: &'a MultibodyJointSet,
}

fn reach(body: &RigidBody, colliders: &ColliderSet) -> f32 {
    let each = body.colliders().iter().filter_map(|&handle| {
        let collider = colliders.get(handle)?;
        let sphere = collider.shape().compute_bounding_sphere(collider.position_wrt_parent()?);
        Some(sphere.center().length() + sphere.radius())
    });
    each.fold(0.0, f32::max)
}
