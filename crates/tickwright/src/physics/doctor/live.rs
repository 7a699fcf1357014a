//! The rules that need the game's own loop.

use super::super::engine::changed_bodies;
use super::super::{AsWorld, Frame, Map, Ticker};
use super::Finding;
use super::dim::{self, rapier::prelude::*};
use super::trial::plain_name;
use crate::Drawing;
use crate::tuning::{Doctor, Rule, Severity};

/// Something that happens in this many frames is recurring. Fewer are a jump, an explosion or a hitch.
const MIN_RECURRING_FRAMES: u32 = 10;
/// The share of all frames that may drop time, or run an unusual number of ticks.
const MAX_UNUSUAL_SHARE: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Push(Vector, AngVector, Vector, AngVector);

impl Push {
    fn of(body: &RigidBody) -> Self {
        Self(body.linvel(), body.angvel(), body.user_force(), body.user_torque())
    }
}

/// Counts the frames in a row in which something happens.
#[derive(Clone, Copy, Debug, Default)]
struct Streak {
    frame: u32,
    length: u32,
    longest: u32,
}

impl Streak {
    fn note(&mut self, frame: u32) {
        if self.frame != frame {
            self.length = if self.frame + 1 == frame { self.length + 1 } else { 1 };
            (self.frame, self.longest) = (frame, self.longest.max(self.length));
        }
    }
}

#[derive(Clone, Debug, Default)]
struct Recurrence {
    /// The velocity and spin that the game left before the last frame in which it changed them.
    written: Option<Push>,
    pushed: Streak,
    /// Frames before which the game gave it a new kinematic target, or a new pose.
    moved: Streak,
    /// Frames in which it was drawn, moving, at its last pose.
    raw: u32,
}

/// Watches a game's loop for forces and kinematic targets outside the tick, dropped time, and drawing with no interpolation.
///
/// It looks at every body in each frame, so it is for development.
///
/// ```
/// use tickwright::dim3::{LoopWatch, Ticker, rapier::prelude::*};
/// use tickwright::tuning::{Doctor, Rule};
///
/// let (mut world, mut ticker, mut watch) = (PhysicsWorld::default(), Ticker::default(), LoopWatch::default());
/// let (car, _) = world.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(1.0));
/// for _ in 0..60 {
///     world.bodies[car].apply_impulse(Vector::X, true); // belongs in the callback
///     watch.before_frame(&mut world);
///     let frame = ticker.advance(&mut world, 1.0 / 144.0, |_| {});
///     watch.after_frame(&mut world, &ticker, &frame);
/// }
/// assert_eq!(watch.findings(&Doctor::default())[0].rule, Rule::ForceOutsideTick);
/// ```
#[derive(Clone, Debug, Default)]
pub struct LoopWatch {
    /// Each dynamic body after the last frame, with where it is if it is to be drawn elsewhere.
    left: Map<RigidBodyHandle, (Push, Option<Vector>)>,
    /// Each solid kinematic body's target after the last frame. In a pause there are none.
    targets: Map<RigidBodyHandle, Pose>,
    recurrences: Map<RigidBodyHandle, Recurrence>,
    frames: u32,
    /// Those that ran a tick. A target may well be the same in those between.
    ticking: u32,
    dropping: u32,
    dropped: f64,
    /// How many frames ran each number of ticks.
    cadence: Map<u32, u32>,
}

impl LoopWatch {
    /// Call it just before [`Ticker::advance`].
    pub fn before_frame(&mut self, world: &mut impl AsWorld) {
        changed_bodies(world.parts().bodies, |handle, body| {
            if self.targets.get(&handle).is_some_and(|left| left != body.next_position()) {
                self.recurrences.entry(handle).or_default().moved.note(self.ticking + 1);
            }
            let now = Push::of(body);
            let Some(&(left, _)) = self.left.get(&handle).filter(|(left, _)| *left != now) else { return };
            let recurrence = self.recurrences.entry(handle).or_default();
            // Setting a velocity to the same value in each frame does not depend on the frame rate.
            let repeats = recurrence.written.replace(now).is_some_and(|old| {
                (now.0 == left.0
                    || now.0.cmpeq(old.0).bitmask() | now.0.cmpeq(left.0).bitmask() == (1 << DIM) - 1)
                    && (now.1 == left.1 || dim::spin_rate(now.1 - old.1) == 0.0)
                    && (now.2, now.3) == (left.2, left.3)
            });
            if !repeats {
                recurrence.pushed.note(self.frames);
            }
        });
    }

    /// Call it just after [`Ticker::advance`].
    pub fn after_frame(&mut self, world: &mut impl AsWorld, ticker: &Ticker, frame: &Frame) {
        let world = world.parts();
        self.frames += 1;
        self.ticking += u32::from(frame.ticks() > 0);
        self.dropping += u32::from(frame.dropped() > 0.0);
        self.dropped += frame.dropped();
        if !ticker.is_paused() {
            *self.cadence.entry(frame.ticks()).or_default() += 1;
        }
        let is_solid =
            |body: &RigidBody| body.colliders().iter().any(|&own| !world.colliders[own].is_sensor());
        let kinematic = world.bodies.iter().filter(|(_, body)| body.is_kinematic() && is_solid(body));
        self.targets.clear();
        if !ticker.is_paused() {
            self.targets.extend(kinematic.map(|(handle, body)| (handle, *body.next_position())));
        }
        self.left.clear();
        for (handle, body) in world.bodies.iter().filter(|(_, body)| body.is_dynamic()) {
            let moving = body.linvel().length() > 0.1 * world.parameters.length_unit;
            let blended =
                moving && ticker.pose(handle).is_some_and(|pose| pose.translation != body.translation());
            self.left.insert(handle, (Push::of(body), blended.then_some(body.translation())));
            if moving && ticker.body_settings(handle).drawing == Drawing::None {
                self.recurrences.entry(handle).or_default().raw += 1;
            }
        }
    }

    /// Notes where the game drew a body, so that drawing from Rapier's pose and not the ticker's is noticed.
    pub fn drew(&mut self, body: RigidBodyHandle, translation: Vector) {
        if self.left.get(&body).is_some_and(|(_, raw)| *raw == Some(translation)) {
            self.recurrences.entry(body).or_default().raw += 1;
        }
    }

    /// What it has seen so far, without the rules that `doctor` silences.
    pub fn findings(&self, doctor: &Doctor) -> Vec<Finding> {
        let warning = |rule, bodies, value, limit, unit, message, fix: &str| Finding {
            proof: None,
            rule,
            severity: Severity::Warning,
            bodies,
            value,
            limit,
            unit,
            message,
            fix: fix.into(),
        };
        let share = |frames: u32| frames as f32 / self.frames.max(1) as f32;
        let odd = self.cadence.values().sum::<u32>() - self.cadence.values().max().unwrap_or(&0);
        let mut found = Vec::new();
        for (&body, &Recurrence { pushed, moved, raw, .. }) in &self.recurrences {
            let name = plain_name(body);
            for (Streak { longest, .. }, rule, done, fix) in [
                (
                    pushed,
                    Rule::ForceOutsideTick,
                    "pushed",
                    "apply forces and impulses in the callback of `advance`",
                ),
                (
                    moved,
                    Rule::TargetOutsideTick,
                    "moved",
                    "set its target in the callback of `advance`, by the tick's time",
                ),
            ] {
                if longest >= MIN_RECURRING_FRAMES {
                    let message = format!(
                        "`{name}` was {done} outside the tick in {longest} frames in a row, so its motion depends on the frame rate"
                    );
                    let limit = MIN_RECURRING_FRAMES as f32;
                    found.push(warning(
                        rule,
                        vec![name.clone()],
                        longest as f32,
                        limit,
                        "frames",
                        message,
                        fix,
                    ));
                }
            }
            if raw >= MIN_RECURRING_FRAMES && odd >= MIN_RECURRING_FRAMES && share(odd) > MAX_UNUSUAL_SHARE {
                let message = format!(
                    "`{name}` is drawn at its last pose, and stutters in the {:.0}% of frames that run an unusual number of ticks",
                    share(odd) * 100.0
                );
                let fix = "draw it at `Ticker::pose`, with `Drawing::Interpolate`";
                found.push(warning(
                    Rule::NoInterpolation,
                    vec![name],
                    share(odd),
                    MAX_UNUSUAL_SHARE,
                    "of frames",
                    message,
                    fix,
                ));
            }
        }
        if self.dropping >= MIN_RECURRING_FRAMES && share(self.dropping) > MAX_UNUSUAL_SHARE {
            let message = format!(
                "{} of {} frames dropped time, {:.1} s in all, so the game runs slow",
                self.dropping, self.frames, self.dropped
            );
            let fix = "lower hz, or raise max_ticks_per_frame if ticks are not what makes frames slow";
            found.push(warning(
                Rule::DroppedTime,
                Vec::new(),
                share(self.dropping),
                MAX_UNUSUAL_SHARE,
                "of frames",
                message,
                fix,
            ));
        }
        Doctor::shorten(doctor.ranked(found))
    }
}
