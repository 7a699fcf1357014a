//! `tickwright compare`

use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;
use tickwright::Policy;
use tickwright::tuning::Audit;
use tickwright_scene::{Error, SceneSettings};

use crate::arguments::Compare;
use crate::failure::Failure;
use crate::progress::Progress;
use crate::subject::Subject;
use crate::tally::{self, Tally, Times, WorstOverlap};
use crate::{summary, terminal, trace};

/// A short run is timed again until this much time is spent or it has run `MAX_ROUNDS` times, and the best
/// time counts: one run of a millisecond would mostly measure cold caches.
const ENOUGH: Duration = Duration::from_millis(50);
const MAX_ROUNDS: u32 = 10;

#[derive(Serialize)]
struct Row {
    policy: String,
    worst_overlap: Option<WorstOverlap>,
    #[serde(flatten)]
    tally: Tally,
    #[serde(flatten)]
    times: Times,
    #[serde(flatten)]
    audit: Audit,
    hash: String,
}

#[derive(Serialize)]
struct Comparison {
    policies: Vec<Row>,
}

pub fn compare(arguments: &Compare) -> Result<(), Failure> {
    let path = &arguments.options.scene;
    let subject = Subject::open(path, &arguments.options.access)?;
    let scene = &subject.scene;
    let ticks = arguments.options.ticks.unwrap_or(scene.settings.length());
    let rows = arguments.policy.iter().map(|&policy| measure(subject.clone(), policy, ticks));
    let rows: Vec<_> = rows.collect::<Result<_, _>>().map_err(|error| Failure::building(path, error))?;

    let mut out = io::stdout().lock();
    if arguments.json {
        return Ok(terminal::json_line(&mut out, &Comparison { policies: rows })?);
    }
    writeln!(out, "{}\n", summary::heading(path, scene, ticks))?;
    Ok(table(&mut out, &rows, &scene.settings)?)
}

fn measure(subject: Subject, policy: Policy, ticks: u64) -> Result<Row, Error> {
    let mut subject = subject.under(policy);
    tally::bare_if_plain(&mut subject.scene);
    let start = std::time::Instant::now();
    let mut simulation = subject.simulation()?;
    let mut progress = Progress::new(policy.to_string(), ticks, false);
    let (mut tally, mut worst_overlap, mut best) = (Tally::default(), None, Times::default());
    for done in 1..=ticks {
        best.tick(&mut simulation);
        let state = simulation.state();
        tally.count(&state);
        WorstOverlap::update(&mut worst_overlap, &state);
        progress.reach(done);
    }
    // A recording may start late.
    tally.ticks = ticks;
    for _ in (1..MAX_ROUNDS).take_while(|_| start.elapsed() < ENOUGH) {
        let mut again = subject.simulation()?;
        let mut times = Times::default();
        (0..ticks).for_each(|_| times.tick(&mut again));
        best = best.best(times);
    }
    let hash = trace::hash(&simulation.state());
    let audit = subject.trial()?.audit(ticks)?;
    Ok(Row { policy: policy.to_string(), worst_overlap, tally, times: best, audit, hash })
}

fn table(out: &mut impl Write, rows: &[Row], settings: &SceneSettings) -> io::Result<()> {
    let mut line = |[policy, overlap, gain, leaks, cut, steps, most, time, worst]: [&str; 9]| {
        writeln!(
            out,
            "{policy:<10}{overlap:>14}{gain:>13}{leaks:>7}{cut:>11}{steps:>7}{most:>16}{time:>12}{worst:>12}"
        )
    };
    line([
        "policy",
        "worst overlap",
        "energy gain",
        "leaks",
        "cut ticks",
        "steps",
        "most in a tick",
        "time",
        "worst tick",
    ])?;
    rows.iter().try_for_each(|Row { policy, worst_overlap, tally, times, audit, .. }| {
        line([
            policy,
            &summary::length(worst_overlap.as_ref().map_or(0.0, |worst| worst.depth), settings),
            &audit.energy_gain.as_ref().map_or("none".into(), |gain| format!("{:.1} J", gain.joules)),
            &audit.leaks.len().to_string(),
            &tally.cut_ticks.to_string(),
            &tally.steps.to_string(),
            &tally.most_steps.to_string(),
            &format!("{:.2} ms", times.seconds * 1e3),
            &format!("{:.2} ms", times.worst_seconds * 1e3),
        ])
    })
}
