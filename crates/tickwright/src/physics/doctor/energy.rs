//! `energy-gain`. It keeps the books of the bodies that nothing drives.

use super::super::Map;
use super::dim::{self, rapier::prelude::*};
use super::trial::Stretches;
use super::{Finding, Overlaps, Report, Take, Watcher};
use crate::tuning::{Rule, Severity};

/// A gain must be over this share of the most kinetic energy that there was while it built up.
const SHARE: f64 = 0.3;
/// It must also be over this many joules for each kilogram that is awake: about 10 cm of lift.
const FLOOR: f64 = 1.0;

#[derive(Default)]
pub(super) struct Energy {
    /// Bodies that a motor, a spring, a force or a moving platform may have given energy, or that met one of those.
    driven: Map<RigidBodyHandle, ()>,
    before: Vec<(RigidBodyHandle, f64)>,
    /// Since the total was last at its lowest: the gain, each body's part in it, and the most kinetic energy.
    gain: f64,
    shares: Map<RigidBodyHandle, f64>,
    kinetic: f64,
    /// The gain, its limit, and the body with the largest part.
    worst: Option<(f64, f64, RigidBodyHandle)>,
}

fn energy(take: &Take, body: &RigidBody) -> f64 {
    let lift = -take.world.gravity.dot(body.center_of_mass()) * body.gravity_scale();
    f64::from(body.kinetic_energy()) + f64::from(lift) * f64::from(body.mass())
}

impl Energy {
    /// What starts inside something, or with its joint apart, has energy that can't be counted.
    pub(super) fn new(take: &Take, overlaps: &Overlaps) -> Self {
        let inside =
            overlaps.from_start.values().flat_map(|overlap| [overlap.a.body, overlap.b.body]).flatten();
        let apart = Stretches::new(take)
            .from_start
            .into_keys()
            .filter_map(|joint| take.world.impulse_joints.get(joint));
        let bodies = inside.chain(apart.flat_map(|joint| [joint.body1(), joint.body2()]));
        Self {
            driven: bodies
                .filter(|&body| !take.world.bodies[body].is_fixed())
                .map(|body| (body, ()))
                .collect(),
            ..Self::default()
        }
    }

    fn spread(&mut self, take: &Take, report: &Report) {
        let (bodies, joints) = (&take.world.bodies, &take.world.impulse_joints);
        let moves = |body: &RigidBodyHandle| bodies.get(*body).is_some_and(|body| !body.is_fixed());
        let sources = bodies.iter().filter(|&(handle, body)| {
            body.is_kinematic() && body.is_moving()
                || body.user_force() != Vector::ZERO
                || dim::spin_rate(body.user_torque()) > 0.0
                || body.dominance_group() != 0
                || body.soft_body().is_some()
                || take.world.multibody_joints.rigid_body_link(handle).is_some()
        });
        let motors = joints.iter().filter(|(_, joint)| !joint.data.motor_axes.is_empty());
        let sources =
            sources.map(|(body, _)| body).chain(motors.flat_map(|(_, joint)| [joint.body1(), joint.body2()]));
        self.driven.extend(sources.filter(moves).map(|body| (body, ())));
        if self.driven.is_empty() {
            return;
        }
        let touches = take.ticker.touches().map(|touch| (touch.a, touch.b));
        let mut links: Vec<_> = (touches.chain(report.events().iter().map(|event| (event.a, event.b))))
            .filter_map(|(a, b)| Some([a.body?, b.body?]))
            .chain(joints.iter().map(|(_, joint)| [joint.body1(), joint.body2()]))
            .filter(|pair| pair.iter().all(moves))
            .collect();
        loop {
            let reached: Vec<_> =
                links.extract_if(.., |pair| pair.iter().any(|body| self.driven.contains_key(body))).collect();
            if reached.is_empty() {
                return;
            }
            self.driven.extend(reached.into_iter().flatten().map(|body| (body, ())));
        }
    }
}

impl Watcher for Energy {
    fn before_tick(&mut self, take: &Take) {
        // A body that was never stepped may not have its mass yet.
        let weighed = take.awake().filter(|(_, body)| take.ticks > 0 && body.mass() > 0.0);
        self.before = weighed.map(|(handle, body)| (handle, energy(take, body))).collect();
    }

    fn after_tick(&mut self, take: &Take, report: &Report) {
        self.spread(take, report);
        let (mut kinetic, mut mass) = (0.0, 0.0);
        for &(handle, before) in self.before.iter().filter(|(body, _)| !self.driven.contains_key(body)) {
            let Some(body) = take.world.bodies.get(handle) else { continue };
            let change = energy(take, body) - before;
            if change.is_finite() {
                self.gain += change;
                *self.shares.entry(handle).or_default() += change;
                (kinetic, mass) = (kinetic + f64::from(body.kinetic_energy()), mass + f64::from(body.mass()));
            }
        }
        if self.gain <= 0.0 {
            (self.gain, self.kinetic) = (0.0, 0.0);
            self.shares.clear();
        }
        self.kinetic = self.kinetic.max(kinetic);
        let square_metre = f64::from(take.unit() * take.unit());
        let (gain, limit) =
            (self.gain / square_metre, (SHARE * self.kinetic / square_metre).max(FLOOR * mass));
        if mass > 0.0
            && gain > limit
            && self.worst.is_none_or(|worst| gain > worst.0)
            && let Some((&body, _)) = self.shares.iter().max_by(|a, b| a.1.total_cmp(b.1))
        {
            self.worst = Some((gain, limit, body));
        }
    }

    fn findings(&self, take: &Take) -> Vec<Finding> {
        let Some((gain, limit, body)) = self.worst else { return Vec::new() };
        let name = take.name(body);
        let lively = take.world.colliders.iter().find(|(_, collider)| collider.restitution() > 1.0);
        let fix = match lively {
            Some((handle, collider)) => {
                let owner = take.party_name(super::super::Party::of(&take.world.colliders, handle));
                format!("lower the restitution of `{owner}` from {} to under 1", collider.restitution())
            }
            None => format!(
                "lower the restitution of `{name}`, give it some drag, or even out the masses around it"
            ),
        };
        vec![Finding {
            rule: Rule::EnergyGain,
            severity: Severity::Warning,
            message: format!(
                "bodies that nothing drives gain {gain:.1} J, over the limit of {limit:.1} J; `{name}` gains the most"
            ),
            fix,
            bodies: vec![name],
            value: gain as f32,
            limit: limit as f32,
            unit: "J",
        }]
    }
}
