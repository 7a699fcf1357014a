//! `tickwright report`: one page that needs no other file and runs no script.

mod film;
mod layers;
mod plot;

use std::fmt::Write;
use std::io::{self, Write as _};

use serde_json::json;
use tickwright::Policy;
use tickwright::tuning::Finding;

use crate::arguments::Report;
use crate::doctor_context::DoctorContext;
use crate::failure::Failure;
use crate::output::{self, Output};
use crate::progress::Progress;
use crate::subject::Subject;
use crate::tally::WorstOverlap;
use crate::{doctor, summary, terminal};

/// A run under one policy. Each list has the start and then every tick.
struct Run {
    subject: Subject,
    steps: Vec<f64>,
    /// In centimetres.
    overlap: Vec<f64>,
    energy: Vec<f64>,
    worst: Option<WorstOverlap>,
}

impl Run {
    fn new(context: &DoctorContext, policy: Policy) -> Result<Self, Failure> {
        let subject = context.subject.clone().under(policy);
        let mut simulation =
            subject.simulation().map_err(|error| Failure::building(&context.arguments.scene, error))?;
        let mut progress = Progress::new(policy.to_string(), context.ticks(), false);
        let mut run =
            Self { subject, steps: Vec::new(), overlap: Vec::new(), energy: Vec::new(), worst: None };
        for tick in 0..=context.ticks() {
            if tick > 0 {
                simulation.tick();
            }
            let (state, mut now) = (simulation.state(), None);
            WorstOverlap::update(&mut now, &state);
            let depth = now.as_ref().map_or(0.0, |now| now.depth);
            if depth > run.worst.as_ref().map_or(0.0, |worst| worst.depth) {
                // The page counts from the run's start, which in a recording may be late.
                run.worst = now.map(|now| WorstOverlap { tick, ..now });
            }
            run.steps.push(state.steps().max(1).into());
            run.overlap.push((depth / run.subject.scene.settings.length_unit * 100.0).into());
            run.energy.push(state.energy());
            progress.reach(tick);
        }
        Ok(run)
    }

    fn label(&self) -> String {
        match self.subject.scene.settings.policy {
            Policy::Plain => "plain".into(),
            policy => format!("tickwright ({policy})"),
        }
    }
}

pub fn report(arguments: &Report) -> Result<(), Failure> {
    let (options, path) = (&arguments.doctor.options, &arguments.out);
    let context = DoctorContext::open(options, None)?;
    if options.scene.extension().is_some() && output::resolved(path) == output::resolved(&options.scene) {
        return Err(Failure::Refused("the page would replace the scene's own file".into()));
    }
    if options.json && output::is_standard_output(path) {
        return Err(Failure::Refused("only one of --out and --json can have standard output".into()));
    }
    let file = Output::open(path)?;
    let own = Some(context.subject.scene.settings.policy).filter(|&policy| policy != Policy::Plain);
    let runs = [Run::new(&context, Policy::Plain)?, Run::new(&context, own.unwrap_or_default())?];
    let watched = if options.seconds.is_some() || options.ticks.is_some() { context.seconds } else { 10.0 };
    let findings = doctor::examine(&context, &doctor::silencing(watched, &arguments.doctor.silence))?;
    file.finish_with(&page(&context, &runs, &findings, watched)?)?;

    let mut out = io::stdout().lock();
    if options.json {
        let runs = runs.map(
            |run| json!({ "policy": run.subject.scene.settings.policy.to_string(), "worst_overlap": run.worst }),
        );
        terminal::json_line(
            &mut out,
            &json!({ "out": path.to_string_lossy(), "policies": runs, "findings": findings }),
        )?;
    } else if !output::is_standard_output(path) {
        writeln!(out, "wrote {}", terminal::printable(&path.to_string_lossy()))?;
    }
    Ok(())
}

fn page(
    context: &DoctorContext,
    runs: &[Run; 2],
    findings: &[Finding],
    watched: f64,
) -> Result<String, Failure> {
    let mut rows = String::new();
    for Finding { severity, rule, message, fix, proof, .. } in findings {
        let fix = proof
            .as_ref()
            .map_or_else(|| format!("{fix} (not proved)"), |proof| format!("{fix} (proved: {proof})"));
        let (message, fix) = (text(message), text(&fix));
        let _ =
            write!(rows, "<tr><td class={severity}>{severity}<td><code>{rule}</code><td>{message}<td>{fix}");
    }
    let findings = match findings {
        [] => "<p>Nothing found.".into(),
        _ => format!("<table><tr><th>severity<th>rule<th>what was seen<th>fix{rows}</table>"),
    };
    let plots = [
        plot::plot("Steps in a tick", runs.each_ref().map(|run| &run.steps[..])),
        plot::plot("Deepest overlap, in centimetres", runs.each_ref().map(|run| &run.overlap[..])),
        plot::plot("Kinetic and potential energy, in joules", runs.each_ref().map(|run| &run.energy[..])),
    ];
    let legend = runs.iter().enumerate().map(|(index, run)| {
        let worst =
            summary::length(run.worst.as_ref().map_or(0.0, |worst| worst.depth), &run.subject.scene.settings);
        format!("<li class=run{index}>{}: worst overlap {worst}", run.label())
    });
    Ok(format!(
        include_str!("page.html"),
        style = include_str!("style.css"),
        title = text(&context.arguments.scene.to_string_lossy()),
        heading = text(&context.heading()),
        legend = legend.collect::<String>(),
        film = film::strips(runs, context.ticks())?,
        plots = plots.concat(),
        layers = layers::matrix(&context.subject.scene),
        watched = watched,
        findings = findings,
    ))
}

/// A scene's words as text of a page, in an element or in a quoted attribute.
fn text(words: &str) -> String {
    let escapes = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&#39;")];
    escapes.iter().fold(terminal::printable(words), |words, (from, to)| words.replace(from, to))
}
