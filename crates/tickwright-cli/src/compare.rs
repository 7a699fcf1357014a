//! `tickwright compare`

use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;
use tickwright::Policy;
use tickwright_scene::{Error, Scene, SceneSettings, Simulation};

use crate::arguments::Compare;
use crate::failure::Failure;
use crate::progress::Progress;
use crate::tally::{self, Tally, WorstOverlap};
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
    seconds: f64,
    hash: String,
}

#[derive(Serialize)]
struct Comparison {
    policies: Vec<Row>,
}

pub fn compare(arguments: &Compare) -> Result<(), Failure> {
    let path = &arguments.subject.scene;
    let scene = crate::open_scene(path, &arguments.subject.access)?;
    let ticks = arguments.subject.ticks.unwrap_or(scene.settings.length());
    let rows = arguments.policy.iter().map(|&policy| measure(scene.clone(), policy, ticks));
    let rows: Vec<_> = rows.collect::<Result<_, _>>().map_err(|error| Failure::building(path, error))?;

    let mut out = io::stdout().lock();
    if arguments.json {
        return Ok(terminal::json_line(&mut out, &Comparison { policies: rows })?);
    }
    writeln!(out, "{}\n", summary::heading(path, &scene, ticks))?;
    Ok(table(&mut out, &rows, &scene.settings)?)
}

fn measure(mut scene: Scene, policy: Policy, ticks: u64) -> Result<Row, Error> {
    scene.settings.policy = policy;
    tally::bare_if_plain(&mut scene);
    let start = std::time::Instant::now();
    let mut simulation = Simulation::new(&scene)?;
    let mut progress = Progress::new(policy.to_string(), ticks, false);
    let (mut tally, mut worst_overlap, mut best) = (Tally::default(), None, Duration::ZERO);
    for _ in 0..ticks {
        best += tally::timed_tick(&mut simulation);
        let state = simulation.state();
        tally.count(&state);
        WorstOverlap::update(&mut worst_overlap, &state);
        progress.reach(state.tick());
    }
    for _ in (1..MAX_ROUNDS).take_while(|_| start.elapsed() < ENOUGH) {
        let mut again = Simulation::new(&scene)?;
        best = best.min((0..ticks).map(|_| tally::timed_tick(&mut again)).sum());
    }
    let hash = trace::hash(&simulation.state());
    Ok(Row { policy: policy.to_string(), worst_overlap, tally, seconds: best.as_secs_f64(), hash })
}

fn table(out: &mut impl Write, rows: &[Row], settings: &SceneSettings) -> io::Result<()> {
    let mut line = |[policy, overlap, cut, steps, most, time]: [&str; 6]| {
        writeln!(out, "{policy:<10}{overlap:>15}{cut:>11}{steps:>8}{most:>16}{time:>12}")
    };
    line(["policy", "worst overlap", "cut ticks", "steps", "most in a tick", "time"])?;
    rows.iter().try_for_each(|Row { policy, worst_overlap, tally, seconds, .. }| {
        line([
            policy,
            &summary::length(worst_overlap.as_ref().map_or(0.0, |worst| worst.depth), settings),
            &tally.cut_ticks.to_string(),
            &tally.steps.to_string(),
            &tally.most_steps.to_string(),
            &format!("{:.2} ms", seconds * 1e3),
        ])
    })
}
