//! `tickwright run`

use std::io::{self, Write};

use serde::Serialize;
use tickwright_scene::{Simulation, State};

use crate::arguments::Run;
use crate::failure::Failure;
use crate::frames::FrameRate;
use crate::output::{self, Output};
use crate::progress::Progress;
use crate::recorder::Recorder;
use crate::summary::{self, Summary};
use crate::tally::{self, Tally, Times};
use crate::terminal;
use crate::trace::{FrameLine, TickLine};

pub fn run(arguments: &Run) -> Result<(), Failure> {
    let path = &arguments.options.scene;
    let outputs =
        [("--trace", &arguments.trace), ("--frames", &arguments.frames), ("--record", &arguments.record)];
    let streaming = output::check(&outputs, path, arguments.timing || arguments.json)?;
    let mut scene = crate::open_scene(path, &arguments.options.access)?;
    scene.settings.policy = arguments.policy.unwrap_or(scene.settings.policy);
    if arguments.timing && arguments.trace.is_none() {
        tally::bare_if_plain(&mut scene);
    }
    let mut simulation = Simulation::new(&scene).map_err(|error| Failure::building(path, error))?;
    let ticks = arguments.options.ticks.unwrap_or(scene.settings.length());
    let mut frames = arguments.frames.as_deref().map(Output::open).transpose()?;
    let mut watcher = Watcher {
        ticks,
        tally: Tally::default(),
        trace: arguments.trace.as_deref().map(Output::open).transpose()?,
        summary: (!streaming && !arguments.timing).then(Summary::default),
        progress: Progress::new("running", ticks, streaming),
    };

    // The last frame may bring more ticks than were asked for, so with frames it is a twin that is recorded.
    let mut twin = (arguments.fps.is_some() && arguments.record.is_some())
        .then(|| Simulation::new(&scene))
        .transpose()?;
    let mut recorder = Recorder::start(
        arguments.record.as_deref(),
        arguments.last,
        twin.as_mut().unwrap_or(&mut simulation),
    )?;
    watcher.see(&simulation.state())?;
    let mut times = Times::default();
    let mut pacing = None;
    match arguments.fps {
        Some(rate) => {
            let follow = |tick| {
                let Some(twin) = &mut twin else { return Ok(()) };
                let done = twin.state().tick();
                (done..tick).for_each(|_| twin.tick());
                recorder.keep_up(twin)
            };
            pacing = Some(by_frames(&mut simulation, &mut watcher, rate, frames.as_mut(), follow)?);
        }
        None => {
            for _ in 0..ticks {
                times.tick(&mut simulation);
                recorder.keep_up(&mut simulation)?;
                watcher.see(&simulation.state())?;
            }
        }
    }
    recorder.finish(twin.as_mut().unwrap_or(&mut simulation))?;
    let Watcher { tally, trace, summary, progress, .. } = watcher;
    drop(progress);
    trace.into_iter().chain(frames).try_for_each(Output::finish)?;

    let mut out = io::stdout().lock();
    if arguments.timing {
        terminal::json_line(&mut out, &Timing { times, tally })?;
    } else if let Some(summary) = summary.as_ref().filter(|_| arguments.json) {
        terminal::json_line(&mut out, &Outcome { summary, tally, pacing })?;
    } else if let Some(summary) = summary {
        writeln!(out, "{}", summary::heading(path, &scene, ticks))?;
        summary.write(&mut out, &tally, &scene.settings)?;
        match pacing {
            Some(Pacing { frames, dropped }) => {
                writeln!(out, "{:<15}{frames}, with {dropped:.2} s dropped", "frames")?
            }
            None => writeln!(out, "{:<15}{:.2} ms in ticks", "time", times.seconds * 1e3)?,
        }
    }
    Ok(())
}

#[derive(Serialize)]
struct Outcome<'a> {
    #[serde(flatten)]
    summary: &'a Summary,
    #[serde(flatten)]
    tally: Tally,
    #[serde(flatten)]
    pacing: Option<Pacing>,
}

#[derive(Serialize)]
struct Timing {
    #[serde(flatten)]
    times: Times,
    #[serde(flatten)]
    tally: Tally,
}

/// Sees the state at the start and after each tick.
struct Watcher {
    ticks: u64,
    tally: Tally,
    trace: Option<Output>,
    summary: Option<Summary>,
    progress: Progress,
}

impl Watcher {
    fn see(&mut self, state: &State<'_>) -> Result<(), Failure> {
        // The last frame may bring more ticks than were asked for.
        if state.tick() > self.ticks {
            return Ok(());
        }
        self.tally.count(state);
        self.progress.reach(state.tick());
        if let Some(summary) = &mut self.summary {
            summary.count(state, state.tick() == self.ticks);
        }
        self.trace.as_mut().map_or(Ok(()), |trace| trace.line(&TickLine::new(state)))
    }
}

#[derive(Serialize)]
struct Pacing {
    frames: u64,
    dropped: f64,
}

fn by_frames(
    simulation: &mut Simulation,
    watcher: &mut Watcher,
    rate: FrameRate,
    mut drawn: Option<&mut Output>,
    mut after_frame: impl FnMut(u64) -> Result<(), Failure>,
) -> Result<Pacing, Failure> {
    let mut pacing = Pacing { frames: 0, dropped: 0.0 };
    for frame in rate.frames() {
        if watcher.tally.ticks >= watcher.ticks {
            break;
        }
        let mut seen = Ok(());
        pacing.frames += 1;
        pacing.dropped += simulation.advance(frame.length, |state| {
            if seen.is_ok() {
                seen = watcher.see(state);
            }
        });
        seen?;
        after_frame(watcher.tally.ticks)?;
        if let Some(drawn) = &mut drawn {
            drawn.line(&FrameLine { time: frame.end, bodies: simulation.drawn() })?;
        }
    }
    Ok(pacing)
}
