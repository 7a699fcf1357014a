//! Keeps the books of the bodies that nothing drives, to find energy that comes from nowhere.

use super::super::dim::{self, rapier::prelude::*};
use super::super::{Map, Report};
use super::{Overlaps, Stretches, TrialRun};

/// A gain must be over this share of the most kinetic energy that there was while it built up.
const SHARE: f64 = 0.3;
/// It must also be over this many joules for each kilogram that is awake: about 10 cm of lift.
const FLOOR: f64 = 1.0;

/// Energy from nowhere, in joules.
#[derive(Clone, Copy)]
pub(crate) struct Gain {
    pub(crate) joules: f64,
    pub(crate) limit: f64,
    /// The body with the largest part in it.
    pub(crate) body: RigidBodyHandle,
    pub(crate) tick: u64,
}

/// The change in some bodies' energy, in the world's units.
#[derive(Default)]
struct EnergyBalance {
    gain: f64,
    shares: Map<RigidBodyHandle, f64>,
    /// The most kinetic energy that they have had, and their mass.
    kinetic: f64,
    mass: f64,
}

/// It looks for a gain that builds up over the whole world, and for one that comes at a stroke to bodies that touch, which
/// the rest of a busy world would hide.
#[derive(Default)]
pub(crate) struct Energy {
    /// Bodies that a motor, a spring, a force or a moving platform may have given energy, or that met one of those.
    driven: Map<RigidBodyHandle, ()>,
    /// Each body's energy before the tick. Sleepers have theirs too, since the tick may wake them.
    before: Map<RigidBodyHandle, f64>,
    /// Since the total was last at its lowest.
    world: EnergyBalance,
    pub(crate) worst: Option<Gain>,
}

fn energy(run: &TrialRun, body: &RigidBody) -> f64 {
    let lift = -run.world.gravity.dot(body.center_of_mass()) * body.gravity_scale();
    f64::from(body.kinetic_energy()) + f64::from(lift) * f64::from(body.mass())
}

impl Energy {
    /// What starts inside something, or with its joint apart, has energy that can't be counted.
    pub(crate) fn new(run: &TrialRun, overlaps: &Overlaps) -> Self {
        let inside =
            overlaps.from_start.values().flat_map(|overlap| [overlap.a.body, overlap.b.body]).flatten();
        let apart = Stretches::new(run)
            .from_start
            .into_keys()
            .filter_map(|joint| run.world.impulse_joints.get(joint));
        let bodies = inside.chain(apart.flat_map(|joint| [joint.body1(), joint.body2()]));
        Self {
            driven: bodies
                .filter(|&body| !run.world.bodies[body].is_fixed())
                .map(|body| (body, ()))
                .collect(),
            ..Self::default()
        }
    }

    /// After the game's part of a tick, and before its steps.
    pub(crate) fn before_tick(&mut self, run: &TrialRun) {
        // A body that was never stepped may not have its mass yet.
        let is_weighed =
            |body: &RigidBody| run.ticks > 0 && body.is_dynamic() && body.is_enabled() && body.mass() > 0.0;
        let weighed = run.world.bodies.iter().filter(|(_, body)| is_weighed(body));
        self.before = weighed.map(|(handle, body)| (handle, energy(run, body))).collect();
    }

    pub(crate) fn after_tick(&mut self, run: &TrialRun, report: &Report) {
        let (mut kinetic, mut mass) = (0.0, 0.0);
        let powered = powered(run);
        for island in islands(run, report) {
            if island.iter().any(|body| powered.contains_key(body) || self.driven.contains_key(body)) {
                self.driven.extend(island.into_iter().map(|body| (body, ())));
                continue;
            }
            let mut balance = EnergyBalance::default();
            for handle in island {
                let body = &run.world.bodies[handle];
                let change = self.before.get(&handle).map(|before| energy(run, body) - before);
                let Some(change) = change.filter(|change| change.is_finite() && !body.is_sleeping()) else {
                    continue;
                };
                balance.add(handle, change);
                self.world.add(handle, change);
                balance.kinetic += f64::from(body.kinetic_energy());
                balance.mass += f64::from(body.mass());
            }
            (kinetic, mass) = (kinetic + balance.kinetic, mass + balance.mass);
            balance.check_gain(run, &mut self.worst);
        }
        if self.world.gain <= 0.0 {
            self.world = EnergyBalance::default();
        }
        (self.world.kinetic, self.world.mass) = (self.world.kinetic.max(kinetic), mass);
        self.world.check_gain(run, &mut self.worst);
    }
}

impl EnergyBalance {
    fn add(&mut self, body: RigidBodyHandle, change: f64) {
        self.gain += change;
        *self.shares.entry(body).or_default() += change;
    }

    fn check_gain(&self, run: &TrialRun, worst: &mut Option<Gain>) {
        let square_metre = f64::from(run.unit() * run.unit());
        let (joules, limit) =
            (self.gain / square_metre, (SHARE * self.kinetic / square_metre).max(FLOOR * self.mass));
        if self.mass > 0.0
            && joules > limit
            && worst.is_none_or(|worst| joules > worst.joules)
            && let Some((&body, _)) = self.shares.iter().max_by(|a, b| a.1.total_cmp(b.1))
        {
            *worst = Some(Gain { joules, limit, body, tick: run.ticks });
        }
    }
}

/// The bodies that can do work, or whose energy can't be read.
fn powered(run: &TrialRun) -> Map<RigidBodyHandle, ()> {
    let sources = run.world.bodies.iter().filter(|&(handle, body)| {
        body.is_kinematic() && body.is_moving()
            || body.user_force() != Vector::ZERO
            || dim::spin_rate(body.user_torque()) > 0.0
            || body.dominance_group() != 0
            || body.soft_body().is_some()
            || run.world.multibody_joints.rigid_body_link(handle).is_some()
    });
    let motors = run.world.impulse_joints.iter().filter(|(_, joint)| !joint.data.motor_axes.is_empty());
    let motors = motors.flat_map(|(_, joint)| [joint.body1(), joint.body2()]);
    sources.map(|(body, _)| body).chain(motors).map(|body| (body, ())).collect()
}

/// All bodies but the fixed ones, in sets that are jointed or have touched in the tick.
fn islands(run: &TrialRun, report: &Report) -> Vec<Vec<RigidBodyHandle>> {
    let moving = run.world.bodies.iter().filter(|(_, body)| !body.is_fixed());
    let mut links: Map<_, Vec<RigidBodyHandle>> = moving.map(|(handle, _)| (handle, Vec::new())).collect();
    let touches = run.ticker.touches().map(|touch| (touch.a, touch.b));
    let touches = touches.chain(report.events().iter().map(|event| (event.a, event.b)));
    let joints = run.world.impulse_joints.iter().map(|(_, joint)| [joint.body1(), joint.body2()]);
    for [a, b] in touches.filter_map(|(a, b)| Some([a.body?, b.body?])).chain(joints) {
        if links.contains_key(&a) && links.contains_key(&b) {
            links[&a].push(b);
            links[&b].push(a);
        }
    }
    let mut islands = Vec::new();
    while let Some((first, mut reached)) = links.pop() {
        let mut island = vec![first];
        while let Some(body) = reached.pop() {
            if let Some(further) = links.swap_remove(&body) {
                island.push(body);
                reached.extend(further);
            }
        }
        islands.push(island);
    }
    islands
}
