//! The benchmark. It prints Markdown tables, in which every ratio is to the first row of the same run.

mod dim2;
mod dim3;
mod measure;
mod plot;
mod prediction;
mod quiet;
mod scaling;
mod scenes;
mod snapshots;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use measure::{Contender, Plan, measure};
use scenes::Scene;

#[derive(Parser)]
#[command(about = "Measures what each policy costs, as a ratio to Rapier's own step")]
struct Arguments {
    /// The benchmark's scenes or its sets of them (quiet, games, busy), built-in scenes, or scene files
    #[arg(default_values = ["quiet", "games", "busy"])]
    scenes: Vec<String>,
    /// What to run each under; `bare` is a loop over Rapier's step, and `recorded` has a flight recorder
    #[arg(long, value_delimiter = ',', default_value = "bare,fixed:4,local")]
    policies: Vec<Contender>,
    /// How often to time each; a tick's least time counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..1000))]
    rounds: u32,
    /// Skip the round that measures overlap, as when profiling
    #[arg(long, conflicts_with = "plot")]
    no_overlap: bool,
    /// Also write a plot of overlap against cost, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Measure how our own time and memory grow from 1,000 bodies to 10,000, instead
    #[arg(long, conflicts_with_all = ["scenes", "plot"])]
    scaling: bool,
    /// Measure snapshots and recordings, instead
    #[arg(long, conflicts_with_all = ["scenes", "plot", "scaling"])]
    snapshots: bool,
    /// Measure what prediction costs a client, and its errors, instead
    #[arg(long, conflicts_with_all = ["scenes", "plot", "scaling", "snapshots"])]
    prediction: bool,
}

fn named(name: &str) -> Result<Vec<Scene>, tickwright_scene::Error> {
    let all = scenes::sets()
        .into_iter()
        .flat_map(|(set, scenes)| scenes.into_iter().map(move |scene| (set, scene)));
    let own: Vec<_> =
        all.filter(|(set, scene)| *set == name || scene.name == name).map(|(_, scene)| scene).collect();
    if own.is_empty() { Ok(vec![Scene::load(name)?]) } else { Ok(own) }
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if arguments.scaling {
        scaling::print(arguments.rounds);
        return ExitCode::SUCCESS;
    }
    if arguments.snapshots {
        snapshots::print(arguments.rounds);
        return ExitCode::SUCCESS;
    }
    if arguments.prediction {
        prediction::print(arguments.rounds);
        return ExitCode::SUCCESS;
    }
    let scenes = match arguments.scenes.iter().map(|name| named(name)).collect::<Result<Vec<_>, _>>() {
        Ok(scenes) => scenes,
        Err(error) => {
            eprintln!("{}", error.to_string().escape_debug());
            return ExitCode::from(2);
        }
    };
    println!(
        "| scene | policy | mean ms | mean ratio | worst ms | worst ratio | overlap cm | ticks cut | capped | hash |"
    );
    println!("| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | --- |");
    let mut panels = Vec::new();
    for scene in scenes.iter().flatten() {
        let plan = Plan {
            build: &scene.build,
            warm_up: scene.warm_up,
            ticks: scene.ticks,
            rounds: arguments.rounds,
            overlap: !arguments.no_overlap,
        };
        let measured = measure(&plan, &arguments.policies);
        let (mean, worst) = (measured[0].mean(), measured[0].worst());
        let mut points = Vec::new();
        for (policy, row) in arguments.policies.iter().zip(&measured) {
            let overlap = if plan.overlap { format!("{:.1}", row.overlap * 100.0) } else { "-".to_owned() };
            println!(
                "| {} | {policy} | {:.2} | {:.2} | {:.2} | {:.2} | {overlap} | {} | {} | `{:08x}` |",
                scene.name,
                row.mean() * 1e3,
                row.mean() / mean,
                row.worst() * 1e3,
                row.worst() / worst,
                row.cut,
                row.capped,
                row.hash >> 32,
            );
            if *policy != Contender::Bare {
                points.push(plot::Point {
                    label: policy.to_string(),
                    cost: row.mean() / mean,
                    overlap: row.overlap,
                });
            }
        }
        panels.push((scene.name.as_str(), points));
    }
    if let Some(file) = arguments.plot
        && let Err(error) = plot::write(&file, &panels)
    {
        eprintln!("{}: {error}", file.display());
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}
