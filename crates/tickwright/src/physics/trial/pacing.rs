//! The stress test's made-up frames. At any pace the game must stay the same, and its loop must keep up.

use super::super::engine::Callbacks;
use super::super::state_hash;
use super::monitor::without_failure;
use super::{Trial, TrialRun};
use crate::tuning::{Check, Provocation, Verdict};

/// Under load, a frame of more seconds than this is a spiral: each is longer for the ticks of the last.
const SPIRAL_FRAME_SECONDS: f64 = 0.5;

/// Seconds of game time that a spiral needs to show. A shorter scene is run on.
const MIN_SPIRAL_SECONDS: f64 = 3.0;

pub(super) struct FramePattern {
    name: &'static str,
    about: &'static str,
    /// Whether the game should run at full speed.
    keeps_time: bool,
    /// A frame's length, from its number and the game time that the frame before it ran.
    length: fn(&mut fastrand::Rng, usize, f64) -> f64,
}

pub(super) const FRAME_PATTERNS: [FramePattern; 5] = [
    FramePattern {
        name: "low-fps",
        about: "20 frames a second",
        keeps_time: true,
        length: |_, _, _| 1.0 / 20.0,
    },
    FramePattern {
        name: "high-fps",
        about: "240 frames a second",
        keeps_time: true,
        length: |_, _, _| 1.0 / 240.0,
    },
    FramePattern {
        name: "uneven-fps",
        about: "frames of 2 to 40 ms",
        keeps_time: true,
        length: |random, _, _| 0.002 + random.f64() * 0.038,
    },
    FramePattern {
        name: "hitches",
        about: "a hitch of up to a second in every 20 frames",
        keeps_time: false,
        length: |random, frame, _| if frame % 20 == 5 { 0.2 + random.f64() * 0.8 } else { 1.0 / 60.0 },
    },
    FramePattern {
        name: "load",
        about: "ticks that take 1.5 times their length",
        keeps_time: false,
        length: |_, _, ran| 0.01 + 1.5 * ran,
    },
];

/// `hashes` are those after each tick of a run with no frames.
pub(super) fn check(
    trial: &Trial,
    pattern: &FramePattern,
    hashes: &[u64],
    random: &mut fastrand::Rng,
) -> Check {
    let TrialRun { mut world, mut ticker, mut game, dt, .. } = trial.start_run();
    let (mut lengths, mut seen, mut dropped, mut ran) = (Vec::new(), Vec::new(), 0.0, 0.0);
    while seen.len() <= hashes.len() || (seen.len() as f64) * f64::from(dt) < MIN_SPIRAL_SECONDS {
        let length = (pattern.length)(random, lengths.len(), ran);
        lengths.push(length);
        let frame = ticker.frame(&mut world, length, |ticker, world, draws| {
            seen.push(state_hash(&world.bodies));
            game.on_tick(&mut ticker.next_tick(world));
            ticker.run_tick(world, Callbacks { hooks: game.hooks(), handler: None }, draws)
        });
        dropped += frame.dropped();
        ran = f64::from(frame.ticks()) * f64::from(dt);
    }
    let longest = lengths.iter().copied().fold(0.0, f64::max);
    let (about, most) = (pattern.about, ticker.settings().max_ticks_per_frame);
    let (ticks, fault) = match hashes.iter().zip(&seen[1..]).position(|(wanted, seen)| wanted != seen) {
        Some(tick) => (tick + 1, format!("the game differs from tick {} on", tick + 1)),
        None if pattern.keeps_time && dropped > 0.0 => {
            (seen.len(), format!("{dropped:.2} s dropped, so it runs slow: max_ticks_per_frame is {most}"))
        }
        None if pattern.name == "load" && longest > SPIRAL_FRAME_SECONDS.max(4.0 * f64::from(dt)) => {
            (seen.len(), format!("frames grow to {longest:.2} s: max_ticks_per_frame is {most}"))
        }
        None => {
            let observed = format!("{about}: the same game, {dropped:.2} s dropped");
            return without_failure(pattern.name, Verdict::Passed, observed);
        }
    };
    Check {
        name: pattern.name,
        verdict: Verdict::Failed,
        observed: format!("{about}: {fault}"),
        ticks: ticks as u64,
        provocation: Some(Provocation::Frames { lengths }),
    }
}
