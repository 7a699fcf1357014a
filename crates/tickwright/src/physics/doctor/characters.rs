//! `character-jitter`. The doctor can't see a controller, or what the player asked for. It sees how the body moves.

use super::super::character::carry;
use super::super::{Map, Party};
use super::dim::parry::query::ShapeCastOptions;
use super::dim::rapier::prelude::*;
use super::trial::length;
use super::{Finding, Readings, Report, RuleCheck, TrialRun};
use crate::tuning::{Rule, Severity};

/// In metres: the heights of what is taken for a character.
const HEIGHTS: std::ops::RangeInclusive<f32> = 0.5..=3.0;
/// In metres: the widest gap at which it stands on something.
const STANDING: f32 = 0.06;
/// In metres: how far above and below its feet the ground is looked for.
const SEARCH: (f32, f32) = (0.25, 1.0);
/// In metres: how far it may be inside a lift, and how much further above one than it stood.
const MAX_DEPTH: f32 = 0.01;
const MAX_LAG: f32 = 0.02;
/// In metres: a move of less is rounding.
const STILL: f32 = 0.001;
/// For so many ticks it must go the lift's way while out of place, and so many halts are no accident.
const RECURRING: u32 = 3;
/// A halt is a tick with under this share of the walk of those before and after it.
const HALT: f32 = 0.5;
/// Those two must be the same to within this share.
const STEADY: f32 = 0.05;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fault {
    Sinks,
    LeftBehind,
    Halts,
}

/// A lift has moved, and its rider has not kept up.
#[derive(Clone, Copy)]
struct Slip {
    fault: Fault,
    /// The gap that it stood at.
    gap: f32,
    /// How much more it has risen than the lift since, and in how many ticks it went the lift's way.
    lag: f32,
    followed: u32,
}

/// A character after a tick. Lengths are in metres.
#[derive(Default)]
struct Track {
    /// What is below it, and the gap to that.
    ground: Option<(Party, f32)>,
    /// Its move, and its ground's, in the tick that is running.
    moves: (Vector, Vector),
    /// How far each of the two rose in the tick before.
    last_rises: (f32, f32),
    slip: Option<Slip>,
    /// Its last two moves over the ground, the latest last.
    walks: [Vector; 2],
    halts: u32,
}

#[derive(Default)]
pub(super) struct Characters {
    tracks: Map<RigidBodyHandle, Track>,
    /// The worst figure, and the ground that it was on.
    worst: Map<(RigidBodyHandle, Fault), (f32, Party)>,
}

/// The only solid collider of a position-based kinematic body, if it is upright and of a person's size.
fn shape_of<'a>(run: &'a TrialRun, body: &RigidBody, up: Vector) -> Option<&'a Collider> {
    if body.body_type() != RigidBodyType::KinematicPositionBased || !body.is_enabled() {
        return None;
    }
    let mut solid =
        body.colliders().iter().map(|&own| &run.world.colliders[own]).filter(|own| !own.is_sensor());
    let own = solid.next().filter(|own| own.shape().is_convex() && solid.next().is_none())?;
    let extents = own.compute_aabb().extents() / run.unit();
    let height = extents.dot(up.abs());
    (HEIGHTS.contains(&height) && height >= extents.max_element()).then_some(own)
}

/// What is under a character, and the gap to it, which is negative if it has sunk in.
fn ground_of(run: &TrialRun, body: RigidBodyHandle, own: &Collider, up: Vector) -> Option<(Party, f32)> {
    let filter = QueryFilter::from(own.collision_groups()).exclude_sensors().exclude_rigid_body(body);
    let raised = Pose::from_translation(up * SEARCH.0 * run.unit()) * *own.position();
    let options = ShapeCastOptions::with_max_time_of_impact((SEARCH.0 + SEARCH.1) * run.unit());
    let (ground, hit) =
        run.world.query_pipeline_with_filter(filter).cast_shape(&raised, -up, own.shape(), options)?;
    let gap = hit.time_of_impact / run.unit() - SEARCH.0;
    (hit.time_of_impact > 0.0).then(|| (Party::of(&run.world.colliders, ground), gap))
}

impl RuleCheck for Characters {
    fn before_tick(&mut self, run: &TrialRun) {
        self.tracks.retain(|&handle, track| {
            let Some(body) = run.world.bodies.get(handle) else { return false };
            let ground = track.ground.and_then(|(ground, _)| run.world.bodies.get(ground.body?));
            let way = |of: &RigidBody| carry(of, body.translation(), run.dt) / run.unit();
            track.moves = (way(body), ground.map_or(Vector::ZERO, way));
            true
        });
    }

    fn after_tick(&mut self, run: &TrialRun, _: &Report, _: &mut Readings) {
        let Some(up) = (-run.world.gravity).try_normalize() else { return };
        let mut before = std::mem::take(&mut self.tracks);
        for (handle, body) in run.world.bodies.iter() {
            let Some(own) = shape_of(run, body, up) else { continue };
            let mut track = before.swap_remove(&handle).unwrap_or_default();
            let ground = ground_of(run, handle, own, up);
            let faults = [track.follow_lift(run, ground, up), track.follow_walk(ground, up)];
            for ((fault, value), (ground, _)) in faults.into_iter().filter_map(|fault| fault.zip(ground)) {
                let worst = self.worst.entry((handle, fault)).or_insert((value, ground));
                *worst = if value > worst.0 { (value, ground) } else { *worst };
            }
            (track.ground, track.last_rises) = (ground, (track.moves.0.dot(up), track.moves.1.dot(up)));
            self.tracks.insert(handle, track);
        }
    }

    fn findings(&self, run: &TrialRun) -> Vec<Finding> {
        let finding = |(&(body, fault), &(value, ground)): (&(RigidBodyHandle, Fault), &(f32, Party))| {
            let (name, ground) = (run.name(body), run.party_name(ground));
            let (what, limit, unit) = match fault {
                Fault::Sinks => {
                    (format!("rides {} deep in `{ground}` as that rises", length(value)), MAX_DEPTH, "m")
                }
                Fault::LeftBehind => {
                    (format!("is left {} above `{ground}` as that sinks", length(value)), MAX_LAG, "m")
                }
                Fault::Halts => (
                    format!("halts for one tick {value} times as it walks on `{ground}`"),
                    RECURRING as f32,
                    "halts",
                ),
            };
            Finding {
                rule: Rule::CharacterJitter,
                severity: Severity::Warning,
                message: format!("`{name}` {what}"),
                fix: format!("move `{name}` with `Character::walk`, once a tick and after the platforms"),
                proof: None,
                bodies: vec![name, ground],
                value,
                limit,
                unit,
            }
        };
        self.worst.iter().map(finding).collect()
    }
}

impl Track {
    /// How far it is out of place on a lift, if that is over the limit.
    fn follow_lift(&mut self, run: &TrialRun, now: Option<(Party, f32)>, up: Vector) -> Option<(Fault, f32)> {
        let slip = self.slip.take();
        let ((was_on, last_gap), (ground, gap)) = self.ground.zip(now)?;
        run.world
            .bodies
            .get(ground.body?)
            .filter(|lift| lift.is_kinematic() && was_on.body == ground.body)?;
        let (rise, lift) = (self.moves.0.dot(up), self.moves.1.dot(up));
        let (last_rise, last_lift) = self.last_rises;
        let fault = if lift > 0.0 { Fault::Sinks } else { Fault::LeftBehind };
        // It is the lift that has moved. A jump is the character's own doing, and so is going down into the lift.
        let slips = (-STILL..=STANDING).contains(&last_gap)
            && match fault {
                Fault::Sinks => gap < -STILL && rise > -STILL,
                _ => {
                    lift < rise - STILL && rise < last_rise.min(0.0) + STILL && last_rise < last_lift + STILL
                }
            };
        let mut slip = slip.or(slips.then_some(Slip { fault, gap: last_gap, lag: 0.0, followed: 0 }))?;
        slip.lag += rise - lift;
        slip.followed += u32::from(slip.fault == fault && rise * lift > STILL * STILL);
        let (error, limit) = match slip.fault {
            Fault::Sinks => (-gap, MAX_DEPTH),
            _ => (slip.lag.min(gap - slip.gap), MAX_LAG),
        };
        let has_jumped = slip.fault == Fault::LeftBehind && rise > last_rise.max(0.0) + STILL;
        self.slip = (error > STILL && !has_jumped).then_some(slip);
        (self.slip?.followed >= RECURRING && error > limit).then_some((slip.fault, error))
    }

    /// How often it has halted, if it has just done so once too often.
    fn follow_walk(&mut self, ground: Option<(Party, f32)>, up: Vector) -> Option<(Fault, f32)> {
        if !ground.is_some_and(|(_, gap)| gap <= STANDING) {
            self.walks = Default::default();
            return None;
        }
        let ([first, second], third) = (self.walks, self.moves.0 - self.moves.1);
        let pace = first.reject_from_normalized(up).length();
        self.walks = [second, third];
        // A stair holds it up too, but then it rises.
        let halted = pace > STILL
            && first.distance(third) < STEADY * pace
            && second.length() < HALT * pace
            && second.dot(up).abs() < STEADY * pace + STILL;
        self.halts += u32::from(halted);
        (halted && self.halts >= RECURRING).then_some((Fault::Halts, self.halts as f32))
    }
}
