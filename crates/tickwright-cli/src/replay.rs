//! `tickwright replay`

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use tickwright::Recording;
use tickwright_scene::{Playback, Simulation};

use crate::arguments::Replay;
use crate::failure::Failure;
use crate::output::{self, Output};
use crate::progress::Progress;
use crate::recorder::partial_path;
use crate::subject::open_recording;
use crate::summary::counted;
use crate::terminal::{self, printable};
use crate::trace::{self, TickLine};

#[derive(Serialize)]
struct Verdict {
    first_tick: u64,
    /// The number of the last tick that was played.
    ticks: u64,
    hash: String,
    watched: bool,
    diverged: Option<Diverged>,
    caveats: Vec<String>,
}

#[derive(Serialize)]
struct Diverged {
    tick: u64,
    body: Option<String>,
}

pub fn replay(arguments: &Replay) -> Result<(), Failure> {
    let mut path = arguments.recording.clone();
    if arguments.recover && !path.exists() && partial_path(&path).exists() {
        path = partial_path(&path);
    }
    let streaming =
        output::check(&[("--trace", &arguments.trace), ("--out", &arguments.out)], &path, arguments.json)?;
    let recording = open_recording(&path, arguments.recover)?;
    let playback = playback(arguments, &recording)
        .map_err(|cause| Failure::Refused(format!("{}: {cause}", path.display())))?;
    if let Some(loss) = recording.loss() {
        terminal::complain("warning", &format!("{}: {loss}", path.display()));
    }
    let trace = arguments.trace.as_deref().map(Output::open).transpose()?;
    if let Some(out) = &arguments.out {
        Output::whole(out, &recording.to_bytes())?;
    }
    let simulation =
        Simulation::playing(&recording, playback).map_err(|error| Failure::building(&path, error))?;
    let progress = Progress::new("replaying", recording.ticks() - recording.first_tick(), streaming);
    let verdict = play(simulation, &recording, arguments, trace, progress)?;
    let printed = match (arguments.json, streaming) {
        (true, _) => terminal::json_line(&mut io::stdout().lock(), &verdict),
        (_, true) if verdict.diverged.is_none() => Ok(()),
        (_, true) => print(&mut io::stderr().lock(), &path, &verdict),
        _ => print(&mut io::stdout().lock(), &path, &verdict),
    };
    Failure::verdict(verdict.diverged.is_some(), printed)
}

fn playback(arguments: &Replay, recording: &Recording) -> Result<Playback, String> {
    let (first, last) = (recording.first_tick(), recording.ticks());
    if let Some(tick) = arguments.from.filter(|tick| !(first..=last).contains(tick)) {
        return Err(format!("it has ticks {first} to {last}, and so none for `--from {tick}`"));
    }
    if arguments.watch && !recording.has_motion() {
        return Err("it does not hold how the bodies moved: `--watch` needs a flight recorder's file".into());
    }
    Ok(Playback { near: arguments.from.unwrap_or(0), policy: None, is_shown: arguments.watch })
}

/// With a trace it plays to the end, and otherwise to the first difference.
fn play(
    mut simulation: Simulation,
    recording: &Recording,
    arguments: &Replay,
    mut trace: Option<Output>,
    mut progress: Progress,
) -> Result<Verdict, Failure> {
    let (start, mut divergence) = (simulation.state().tick(), None);
    let first_tick = arguments.from.unwrap_or(start);
    for tick in start..=recording.ticks() {
        if tick > start {
            simulation.tick();
        }
        progress.reach(tick - recording.first_tick());
        divergence = divergence.or_else(|| simulation.divergence());
        match &mut trace {
            Some(trace) if tick >= first_tick => trace.line(&TickLine::new(&simulation.state()))?,
            None if divergence.is_some() => break,
            _ => {}
        }
    }
    trace.map(Output::finish).transpose()?;
    let (ticks, hash) = (simulation.state().tick(), trace::hash(&simulation.state()));
    let mut caveats = recording.caveats();
    if recording.is_unfinished() {
        caveats.push(format!("tick {} began and never ended, as in a panic", recording.ticks() + 1));
        if divergence.is_none() && !arguments.watch {
            // If the engine panicked in it, it does so again here.
            simulation.tick();
        }
    }
    if divergence.is_some() && recording.has_motion() {
        caveats.push("`--watch` plays it as it happened".into());
    }
    let diverged = divergence.map(|found| Diverged { tick: found.tick, body: found.body });
    Ok(Verdict { first_tick, ticks, hash, watched: arguments.watch, diverged, caveats })
}

fn print(out: &mut impl Write, path: &Path, verdict: &Verdict) -> io::Result<()> {
    let mut played = counted(verdict.ticks.saturating_sub(verdict.first_tick), "tick", "ticks");
    if verdict.first_tick > 0 {
        played = format!("{played} after tick {}", verdict.first_tick);
    }
    let outcome = match &verdict.diverged {
        None if verdict.watched => format!("{played} as they happened, with none simulated"),
        None => format!("{played} as recorded, to the final hash {}", verdict.hash),
        Some(Diverged { tick, body: Some(body) }) => format!("diverges at tick {tick}, first in `{body}`"),
        Some(Diverged { tick, body: None }) => format!("diverges at tick {tick}"),
    };
    writeln!(out, "{}", printable(&format!("{}: {outcome}", path.display())))?;
    verdict.caveats.iter().try_for_each(|caveat| writeln!(out, "note: {}", printable(caveat)))
}
