use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use tickwright::Policy;

use crate::frames::FrameRate;

/// Runs physics scenes on Rapier, with ticks cut into steps where bodies crash.
#[derive(Parser)]
#[command(name = "tickwright", version, after_help = "Start with: tickwright compare head-on")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a scene, and print a summary or a trace
    Run(Run),
    /// Run a scene under each policy: worst overlap, steps and time
    Compare(Compare),
    /// List the built-in scenes
    Scenes,
}

#[derive(Args)]
pub struct Subject {
    /// A .toml, .gltf or .glb file, or the name of a built-in scene
    pub scene: PathBuf,
    /// How many ticks to run [default: the scene's own number, or five seconds]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub ticks: Option<u64>,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub subject: Subject,
    /// plain, fixed:N, uniform, adaptive or local [default: the scene's own, or local]
    #[arg(long, value_name = "P")]
    pub policy: Option<Policy>,
    /// Write a line of JSON for each tick; - is standard output
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Drive the ticks by made-up frames: this many a second, or `jitter`
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    pub fps: Option<FrameRate>,
    /// Write a line of JSON for each frame, with the poses to draw; - is standard output
    #[arg(long, value_name = "FILE", requires = "fps")]
    pub frames: Option<PathBuf>,
    /// Print one JSON object with the seconds spent in ticks alone
    #[arg(long, conflicts_with = "fps")]
    pub timing: bool,
}

#[derive(Args)]
pub struct Compare {
    #[command(flatten)]
    pub subject: Subject,
    /// The policies to compare
    #[arg(
        long,
        value_name = "P,...",
        value_delimiter = ',',
        default_value = "plain,fixed:4,uniform,adaptive,local"
    )]
    pub policy: Vec<Policy>,
    /// Print JSON instead of a table
    #[arg(long)]
    pub json: bool,
}
