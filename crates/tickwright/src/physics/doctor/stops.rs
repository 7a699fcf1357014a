//! `stops-dead`. Nothing can push a kinematic body, so the smallest one stops a car as a wall would.

use super::super::{EventKind, Map};
use super::dim::rapier::prelude::*;
use super::trial::size;
use super::{Finding, Gauge, Readings, Report, RuleCheck, TrialRun};
use crate::tuning::{Rule, Severity};

/// In m/s. A slower body is only nudging.
const MIN_SPEED: f32 = 3.0;
/// The share of its speed that a body may lose.
const MAX_LOSS: f32 = 0.5;
/// In metres across. A larger kinematic body is a gate, a platform or a vehicle, and is meant to be solid.
const MAX_SIZE: f32 = 2.5;
/// The striker has at least so many times the volume, so that a player expects it to win.
const MIN_VOLUME_RATIO: f32 = 3.0;
/// The sine of the steepest impact that counts. A load that lands on a small lift is meant to stop.
const MAX_STEEPNESS: f32 = 0.5;
/// Seconds for which an impact is followed.
const IMPACT: f64 = 0.1;
/// Bodies whose volumes are within this factor are of one crowd.
const ALIKE: f32 = 1.5;

#[derive(Clone)]
struct Impact {
    /// The last tick that is followed.
    until: u64,
    /// The striker's before it, in m/s.
    velocity: Vector,
    obstacles: Vec<RigidBodyHandle>,
    /// Those that had no `breaks_at` when they were hit. A game may clear that of one which broke.
    unbreakable: Vec<RigidBodyHandle>,
    /// In m/s: what the obstacles' impulses came to, and how much of that it has lost.
    taken: f32,
    lost: f32,
}

#[derive(Default)]
pub(super) struct Stops {
    /// Of the bodies that are fast enough, before the tick.
    velocities: Map<RigidBodyHandle, Vector>,
    impacts: Map<RigidBodyHandle, Impact>,
    worst: Map<RigidBodyHandle, Impact>,
}

/// An area, in 2D.
fn volume(run: &TrialRun, body: RigidBodyHandle) -> f32 {
    let colliders = run.world.bodies[body].colliders().iter().map(|&own| &run.world.colliders[own]);
    colliders.filter(|own| !own.is_sensor()).map(Collider::volume).sum()
}

fn is_small_kinematic(run: &TrialRun, handle: RigidBodyHandle) -> bool {
    let is_small = |body: &RigidBody| size(&run.world, body) <= MAX_SIZE * run.unit();
    run.world.bodies.get(handle).is_some_and(|body| body.is_kinematic() && is_small(body))
}

fn can_break(run: &TrialRun, body: RigidBodyHandle) -> bool {
    run.ticker.body_settings(body).breaks_at.is_finite()
}

/// The small kinematic bodies that can't break, and are about as large as any of these.
pub(super) fn crowd(run: &TrialRun, some: &[RigidBodyHandle]) -> Vec<RigidBodyHandle> {
    let is_alike = |a, b| (1.0 / ALIKE..=ALIKE).contains(&(volume(run, a) / volume(run, b)));
    (run.world.bodies.iter().map(|(body, _)| body))
        .filter(|&body| is_small_kinematic(run, body) && !can_break(run, body))
        .filter(|&body| some.iter().any(|&one| is_alike(one, body)))
        .collect()
}

impl RuleCheck for Stops {
    fn before_tick(&mut self, run: &TrialRun) {
        let velocities = run.awake().map(|(handle, body)| (handle, body.linvel() / run.unit()));
        self.velocities = velocities.filter(|(_, velocity)| velocity.length() >= MIN_SPEED).collect();
    }

    fn after_tick(&mut self, run: &TrialRun, report: &Report, readings: &mut Readings) {
        self.impacts.retain(|&body, impact| run.ticks <= impact.until && run.world.bodies.contains(body));
        for (&body, impact) in &mut self.impacts {
            let touches = impact.obstacles.iter().filter_map(|&obstacle| run.ticker.touch(body, obstacle));
            impact.taken += touches.map(|touch| speed_of(run, body, touch.impulse)).sum::<f32>();
        }
        for event in report.events().iter().filter(|event| event.kind == EventKind::ContactBegan) {
            let (Some(a), Some(b)) = (event.a.body, event.b.body) else { continue };
            self.begin(run, a, b, event.normal, event.impulse);
            self.begin(run, b, a, -event.normal, event.impulse);
        }
        for (&body, impact) in &mut self.impacts {
            let (way, speed) = impact.velocity.normalize_and_length();
            let left = run.world.bodies[body].linvel().dot(way) / run.unit();
            impact.lost = impact.taken.min(speed - left.max(0.0));
            readings.note(Gauge::SpeedLost, body, impact.lost);
            if impact.lost > self.worst.get(&body).map_or(0.0, |worst| worst.lost).max(MAX_LOSS * speed)
                && !impact.unbreakable.is_empty()
            {
                self.worst.insert(body, impact.clone());
            }
        }
    }

    fn findings(&self, run: &TrialRun) -> Vec<Finding> {
        let finding = |(&body, impact): (&RigidBodyHandle, &Impact)| {
            let bodies: Vec<_> =
                [&body].into_iter().chain(&impact.unbreakable).map(|&body| run.name(body)).collect();
            let (name, obstacle, speed) = (&bodies[0], &bodies[1], impact.velocity.length());
            Finding {
                rule: Rule::StopsDead,
                severity: Severity::Warning,
                message: format!(
                    "`{name}` loses {:.1} of its {speed:.1} m/s against `{obstacle}`, which is small but kinematic, and so does not give way",
                    impact.lost
                ),
                fix: format!("set the breaks_at of `{obstacle}`, or make it dynamic before it is hit"),
                proof: None,
                bodies,
                value: impact.lost,
                limit: MAX_LOSS * speed,
                unit: Gauge::SpeedLost.unit(),
            }
        };
        self.worst.iter().map(finding).collect()
    }
}

/// In m/s: what an impulse does to a body.
fn speed_of(run: &TrialRun, body: RigidBodyHandle, impulse: f32) -> f32 {
    impulse / run.world.bodies[body].mass() / run.unit()
}

impl Stops {
    /// Follows a new touch, if it is a large body's with a small kinematic one in its way. `normal` points to that one.
    fn begin(
        &mut self,
        run: &TrialRun,
        body: RigidBodyHandle,
        obstacle: RigidBodyHandle,
        normal: Vector,
        impulse: f32,
    ) {
        let Some(&velocity) = self.velocities.get(&body) else { return };
        if velocity.dot(normal) >= MIN_SPEED
            && normal.dot(run.world.gravity.normalize_or_zero()).abs() <= MAX_STEEPNESS
            && is_small_kinematic(run, obstacle)
            && run.world.bodies.contains(body)
            && volume(run, body) >= MIN_VOLUME_RATIO * volume(run, obstacle)
        {
            let until = run.ticks + run.ticks_in(IMPACT);
            let new = Impact {
                until,
                velocity,
                obstacles: Vec::new(),
                unbreakable: Vec::new(),
                taken: 0.0,
                lost: 0.0,
            };
            let impact = self.impacts.entry(body).or_insert(new);
            if !impact.obstacles.contains(&obstacle) {
                impact.obstacles.push(obstacle);
                impact.unbreakable.extend((!can_break(run, obstacle)).then_some(obstacle));
                impact.taken += speed_of(run, body, impulse);
            }
        }
    }
}
