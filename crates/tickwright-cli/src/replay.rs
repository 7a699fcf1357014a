//! `tickwright replay`

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use tickwright::Recording;
use tickwright_scene::Simulation;

use crate::arguments::Replay;
use crate::failure::Failure;
use crate::output::{self, Output};
use crate::progress::Progress;
use crate::recorder::partial_path;
use crate::summary::counted;
use crate::terminal::{self, printable};
use crate::trace::{self, TickLine};

#[derive(Serialize)]
struct Verdict {
    ticks: u64,
    hash: String,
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
    let recording = open(&path, arguments.recover)
        .map_err(|cause| Failure::Refused(format!("{}: {cause}", path.display())))?;
    if let Some(loss) = recording.loss() {
        terminal::complain("warning", &format!("{}: {loss}", path.display()));
    }
    let trace = arguments.trace.as_deref().map(Output::open).transpose()?;
    if let Some(out) = &arguments.out {
        Output::whole(out, &recording.to_bytes())?;
    }
    let simulation = Simulation::replay(&recording).map_err(|error| Failure::building(&path, error))?;
    let verdict =
        play(simulation, &recording, trace, Progress::new("replaying", recording.ticks(), streaming))?;
    let printed = match (arguments.json, streaming) {
        (true, _) => terminal::json_line(&mut io::stdout().lock(), &verdict),
        (_, true) if verdict.diverged.is_none() => Ok(()),
        (_, true) => print(&mut io::stderr().lock(), &path, &verdict),
        _ => print(&mut io::stdout().lock(), &path, &verdict),
    };
    Failure::verdict(verdict.diverged.is_some(), printed)
}

fn open(path: &Path, recover: bool) -> Result<Recording, String> {
    let metadata = fs::metadata(path).map_err(|error| match partial_path(path).exists() {
        true => "its recording was not finished: `--recover` plays what was written".to_owned(),
        false => format!("can't be read: {error}"),
    })?;
    if !metadata.is_file() {
        return Err("can't be read: it is not a regular file".into());
    }
    if metadata.len() > Recording::MAX_BYTES {
        return Err(format!("it is over the limit of {} GiB", Recording::MAX_BYTES >> 30));
    }
    let bytes = fs::read(path).map_err(|error| format!("can't be read: {error}"))?;
    let recording = Recording::recover(bytes).map_err(|error| error.to_string())?;
    match recording.loss() {
        Some(loss) if !recover => Err(format!("{loss}: `--recover` plays the ticks up to there")),
        _ => Ok(recording),
    }
}

/// With a trace it plays to the end, and otherwise to the first difference.
fn play(
    mut simulation: Simulation,
    recording: &Recording,
    mut trace: Option<Output>,
    mut progress: Progress,
) -> Result<Verdict, Failure> {
    let mut divergence = None;
    for tick in 0..=recording.ticks() {
        if tick > 0 {
            simulation.tick();
        }
        progress.reach(tick);
        divergence = divergence.or_else(|| simulation.divergence());
        match &mut trace {
            Some(trace) => trace.line(&TickLine::new(&simulation.state()))?,
            None if divergence.is_some() => break,
            None => {}
        }
    }
    trace.map(Output::finish).transpose()?;
    let diverged = divergence.map(|found| Diverged { tick: found.tick, body: found.body });
    let state = simulation.state();
    Ok(Verdict { ticks: state.tick(), hash: trace::hash(&state), diverged, caveats: recording.caveats() })
}

fn print(out: &mut impl Write, path: &Path, verdict: &Verdict) -> io::Result<()> {
    let outcome = match &verdict.diverged {
        None => format!(
            "{} as recorded, to the final hash {}",
            counted(verdict.ticks, "tick", "ticks"),
            verdict.hash
        ),
        Some(Diverged { tick, body: Some(body) }) => format!("diverges at tick {tick}, first in `{body}`"),
        Some(Diverged { tick, body: None }) => format!("diverges at tick {tick}"),
    };
    writeln!(out, "{}", printable(&format!("{}: {outcome}", path.display())))?;
    verdict.caveats.iter().try_for_each(|caveat| writeln!(out, "note: {}", printable(caveat)))
}
