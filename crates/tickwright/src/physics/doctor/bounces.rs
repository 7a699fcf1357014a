//! `bounce-gain`. It compares the tops of a body's flights, where the step's error in its energy is the same each time.

use super::super::{Map, Party};
use super::dim::{self, rapier::prelude::*};
use super::trial::length;
use super::{Finding, Gauge, Readings, Report, RuleCheck, TrialRun};
use crate::tuning::{Rule, Severity};

/// In metres. Planned steps stay well within it.
const MAX_GAIN: f32 = 0.03;
/// A gain must also be over this share of the height that the body fell from.
const MAX_SHARE: f32 = 0.02;

/// The top of a flight, in metres.
#[derive(Clone, Copy)]
struct Top {
    height: f32,
    /// The height that all of its energy would lift it to. Speed and spin may turn into height without a fault.
    reach: f32,
}

/// A body that only gravity and the level have acted on for a while.
struct Bouncer {
    /// After the last tick. Any other values before the next are the game's doing.
    left: (Vector, Vector, AngVector),
    /// The top that later ones are held against: its first, or with a restitution of over 1, that with the least energy.
    base: Option<Top>,
    /// Its least height since then, and what it has bounced on.
    bottom: f32,
    surfaces: Vec<Party>,
}

struct Gain {
    metres: f32,
    limit: f32,
    surfaces: Vec<Party>,
}

#[derive(Default)]
pub(super) struct Bounces {
    bouncers: Map<RigidBodyHandle, Bouncer>,
    worst: Map<RigidBodyHandle, Gain>,
}

/// The highest among a body's colliders.
pub(super) fn restitution(run: &TrialRun, body: RigidBodyHandle) -> f32 {
    let colliders = run.world.bodies.get(body).into_iter().flat_map(RigidBody::colliders);
    colliders.map(|&own| run.world.colliders[own].restitution()).fold(0.0, f32::max)
}

fn surface_restitution(run: &TrialRun, surface: Party) -> f32 {
    run.world.colliders.get(surface.collider).map_or(0.0, Collider::restitution)
}

fn state(body: &RigidBody) -> (Vector, Vector, AngVector) {
    (body.translation(), body.linvel(), body.angvel())
}

fn is_left_alone(run: &TrialRun, handle: RigidBodyHandle, body: &RigidBody) -> bool {
    body.user_force() == Vector::ZERO
        && dim::spin_rate(body.user_torque()) == 0.0
        && body.soft_body().is_none()
        && run.world.impulse_joints.attached_joints(handle).next().is_none()
        && run.world.multibody_joints.rigid_body_link(handle).is_none()
}

/// Whether a contact can do no work on a body but by its restitution.
fn is_passive(run: &TrialRun, own: Party, other: Party) -> bool {
    let is_still = |body: &RigidBody| !body.is_dynamic() && !body.is_moving();
    [own, other]
        .iter()
        .all(|side| run.world.colliders.contains(side.collider) && !run.is_hooked(side.collider))
        && other.body.is_none_or(|body| run.world.bodies.get(body).is_some_and(is_still))
}

impl RuleCheck for Bounces {
    fn before_tick(&mut self, run: &TrialRun) {
        let mut before = std::mem::take(&mut self.bouncers);
        if !run.world.colliders.iter().any(|(_, collider)| collider.restitution() > 0.0) {
            return;
        }
        for (handle, body) in run.awake().filter(|&(handle, body)| is_left_alone(run, handle, body)) {
            let known = before.swap_remove(&handle).filter(|known| known.left == state(body));
            let new = || Bouncer { left: state(body), base: None, bottom: f32::MAX, surfaces: Vec::new() };
            self.bouncers.insert(handle, known.unwrap_or_else(new));
        }
    }

    fn after_tick(&mut self, run: &TrialRun, report: &Report, readings: &mut Readings) {
        let touching = self.follow_contacts(run, report);
        for (&handle, bouncer) in &mut self.bouncers {
            let Some(body) = run.world.bodies.get(handle) else { continue };
            let (up, gravity) = (-run.world.gravity * body.gravity_scale()).normalize_and_length();
            let height = body.center_of_mass().dot(up) / run.unit();
            let is_at_top = bouncer.left.1.dot(up) >= 0.0 && body.linvel().dot(up) < 0.0;
            (bouncer.left, bouncer.bottom) = (state(body), bouncer.bottom.min(height));
            if !is_at_top || touching.contains_key(&handle) || gravity * body.mass() <= 0.0 {
                continue;
            }
            let top =
                Top { height, reach: height + body.kinetic_energy() / (body.mass() * gravity) / run.unit() };
            // A tumbling body may win back some of what it has lost, and no player would notice.
            let is_lively = restitution(run, handle) > 1.0
                || bouncer.surfaces.iter().any(|&surface| surface_restitution(run, surface) > 1.0);
            let Some(base) = bouncer.base.filter(|base| !is_lively || base.reach < top.reach) else {
                (bouncer.base, bouncer.bottom) = (Some(top), height);
                bouncer.surfaces.clear();
                continue;
            };
            let metres = (top.height - base.height).min(top.reach - base.reach);
            let limit = MAX_GAIN.max(MAX_SHARE * (base.reach - bouncer.bottom));
            if !bouncer.surfaces.is_empty() {
                readings.note(Gauge::BounceGain, handle, metres);
                if metres > self.worst.get(&handle).map_or(limit, |worst| worst.metres.max(limit)) {
                    self.worst.insert(handle, Gain { metres, limit, surfaces: bouncer.surfaces.clone() });
                }
            }
        }
    }

    fn findings(&self, run: &TrialRun) -> Vec<Finding> {
        self.worst.iter().map(|(&body, gain)| finding(run, body, gain)).collect()
    }
}

impl Bounces {
    /// Notes what each body bounced on, and forgets those that something may have pushed. Gives all that touched anything.
    fn follow_contacts(&mut self, run: &TrialRun, report: &Report) -> Map<RigidBodyHandle, ()> {
        let mut touching = Map::default();
        if self.bouncers.is_empty() {
            return touching;
        }
        // A bounce may begin and end within a tick.
        let hits = report.events().iter().filter(|event| event.impulse > 0.0).map(|event| (event.a, event.b));
        let pairs = run.ticker.touches().map(|touch| (touch.a, touch.b)).chain(hits);
        for (own, other) in pairs.flat_map(|(a, b)| [(a, b), (b, a)]) {
            let Some(body) = own.body else { continue };
            let Some(Bouncer { surfaces, .. }) = self.bouncers.get_mut(&body) else { continue };
            touching.insert(body, ());
            if !is_passive(run, own, other) {
                self.bouncers.swap_remove(&body);
            } else if surface_restitution(run, own) + surface_restitution(run, other) > 0.0
                && !surfaces.contains(&other)
            {
                surfaces.push(other);
            }
        }
        touching
    }
}

fn finding(run: &TrialRun, body: RigidBodyHandle, gain: &Gain) -> Finding {
    let name = run.name(body);
    let lively = gain.surfaces.iter().find(|&&surface| surface_restitution(run, surface) > 1.0);
    let surface = run.party_name(*lively.unwrap_or(&gain.surfaces[0]));
    let is_lively = restitution(run, body) > 1.0;
    let fix = match lively {
        _ if is_lively => format!("lower the restitution of `{name}` to 1 or less"),
        Some(_) => format!("lower the restitution of `{surface}` to 1 or less, unless it is meant to throw"),
        None if run.is_planned() => format!("lower the restitution of `{name}`"),
        None => "set policy to local".into(),
    };
    let mut bodies = vec![name.clone()];
    for other in gain.surfaces.iter().map(|&surface| run.party_name(surface)) {
        if !bodies.contains(&other) {
            bodies.push(other);
        }
    }
    Finding {
        rule: Rule::BounceGain,
        // A piece of the level that throws ordinary bodies is a trampoline or a bumper.
        severity: Severity::warning_if(is_lively || lively.is_none()),
        message: format!(
            "`{name}` bounces on `{surface}` and gains {} of height, over the limit of {}",
            length(gain.metres),
            length(gain.limit)
        ),
        fix,
        proof: None,
        bodies,
        value: gain.metres,
        limit: gain.limit,
        unit: Gauge::BounceGain.unit(),
    }
}
