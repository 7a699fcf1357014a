//! A run in a few lines, for a person.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use tickwright_scene::{Scene, SceneSettings, State};

use crate::tally::{Tally, WorstOverlap};
use crate::terminal::printable;
use crate::trace;

/// What the summary needs beyond the tally, and costs too much to gather otherwise.
#[derive(Default, serde::Serialize)]
pub struct Summary {
    #[serde(rename = "worst_overlap")]
    worst: Option<WorstOverlap>,
    events: BTreeMap<&'static str, u64>,
    hash: String,
}

impl Summary {
    pub fn count(&mut self, state: &State<'_>, is_last: bool) {
        WorstOverlap::update(&mut self.worst, state);
        for event in state.events() {
            *self.events.entry(event.kind).or_default() += 1;
        }
        if is_last {
            self.hash = trace::hash(state);
        }
    }

    pub fn write(&self, out: &mut impl Write, tally: &Tally, settings: &SceneSettings) -> io::Result<()> {
        let mut row = |label: &str, text: String| writeln!(out, "{label:<15}{}", printable(&text));
        row("policy", settings.policy.to_string())?;
        row("cut ticks", format!("{} of {}", tally.cut_ticks, tally.ticks))?;
        row("steps", format!("{} in all, at most {} in a tick", tally.steps, tally.most_steps))?;
        if tally.capped_ticks > 0 {
            row("capped ticks", format!("{}, which would have taken more steps", tally.capped_ticks))?;
        }
        let overlap = self.worst.as_ref().map(|WorstOverlap { depth, a, b, tick }| {
            format!("{}, between {a} and {b} at tick {tick}", length(*depth, settings))
        });
        row("worst overlap", overlap.unwrap_or("none".into()))?;
        let events: Vec<_> = self.events.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
        row("events", if events.is_empty() { "none".into() } else { events.join(", ") })?;
        row("final hash", self.hash.clone())
    }
}

pub fn heading(path: &Path, scene: &Scene, ticks: u64) -> String {
    let bodies = counted(scene.bodies.len() as u64, "body", "bodies");
    let ticks = counted(ticks, "tick", "ticks");
    printable(&format!("{}: {bodies}, {ticks} at {} Hz", path.display(), scene.settings.hz))
}

pub fn counted(count: u64, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

/// A length of the scene, in centimetres whatever its unit.
pub fn length(length: f32, settings: &SceneSettings) -> String {
    format!("{:.1} cm", length / settings.length_unit * 100.0)
}
