use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Args, Parser, Subcommand};
use tickwright::Policy;
use tickwright::tuning::Rule;
use tickwright_scene::SceneSettings;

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
    /// Run a scene or a recording under each policy: worst overlap, steps and time
    Compare(Compare),
    /// Play a recording, and name the first tick and body that differ from it
    Replay(Replay),
    /// Roll a scene back after every tick, and check that it comes to the same again
    SyncTest(SyncTest),
    /// Watch a scene or a recording run, and name what is wrong with it and the fix
    Doctor(Doctor),
    /// List the pairs of layers and of bodies that cause the work of cut ticks
    Profile(CheckOptions),
    /// Try a scene at awkward frame rates, and with shots and shoves
    Stress(Stress),
    /// Search for the cheapest settings within limits on overlap, stretch and jitter
    Tune(Tune),
    /// Write one HTML page on a scene: filmstrip, plots, layers and findings
    Report(Report),
    /// List the built-in scenes, or print one as TOML
    Scenes(Scenes),
    /// Print a JSON Schema of the scene format, for editors
    Schema {
        /// Print it on one line
        #[arg(long)]
        json: bool,
    },
    /// Print a script that completes this command in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Access {
    /// Let a glTF file also read buffers in or below this folder; may be repeated
    #[arg(long, value_name = "FOLDER")]
    pub allow_folder: Vec<PathBuf>,
}

fn ticks() -> RangedU64ValueParser {
    RangedU64ValueParser::new().range(..=SceneSettings::MAX_TICKS)
}

#[derive(Args)]
pub struct SceneOptions {
    /// A .toml, .gltf or .glb file, or the name of a built-in scene
    pub scene: PathBuf,
    /// How many ticks to run [default: the scene's own number, or five seconds]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = ticks())]
    pub ticks: Option<u64>,
    #[command(flatten)]
    pub access: Access,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub options: SceneOptions,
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
    /// Also write a recording, which needs no other file
    #[arg(long, value_name = "FILE", conflicts_with = "timing")]
    pub record: Option<PathBuf>,
    /// Keep only the end of the run in it: at least this long, with how the bodies moved
    #[arg(long, value_name = "SECONDS", requires = "record", allow_negative_numbers = true)]
    pub last: Option<f64>,
    /// Print one JSON object with the seconds spent in ticks alone
    #[arg(long, conflicts_with = "fps")]
    pub timing: bool,
    /// Print the summary as JSON
    #[arg(long, conflicts_with = "timing")]
    pub json: bool,
}

#[derive(Args)]
pub struct Replay {
    /// A file from `run --record`, or from a game's recorder
    pub recording: PathBuf,
    /// Write a line of JSON for each tick; - is standard output
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Start at this tick, from the keyframe before it
    #[arg(long, value_name = "TICK", allow_negative_numbers = true)]
    pub from: Option<u64>,
    /// Put the bodies where they really were, and simulate nothing
    #[arg(long)]
    pub watch: bool,
    /// Play the ticks before a cut or damage, as when the recorder was killed
    #[arg(long)]
    pub recover: bool,
    /// Write what was recovered as a whole recording
    #[arg(long, value_name = "FILE", requires = "recover")]
    pub out: Option<PathBuf>,
    /// Print the verdict as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct SyncTest {
    #[command(flatten)]
    pub options: CheckOptions,
    /// How many ticks to roll back each time, from 1 to 600
    #[arg(long, value_name = "D", default_value_t = 8, allow_negative_numbers = true)]
    pub depth: u32,
}

#[derive(Args)]
pub struct Compare {
    #[command(flatten)]
    pub options: SceneOptions,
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

/// What the commands that check a scene have in common.
#[derive(Args)]
pub struct CheckOptions {
    /// A .toml, .gltf or .glb file, a recording, or the name of a built-in scene
    pub scene: PathBuf,
    /// plain, fixed:N, uniform, adaptive or local [default: the scene's own, or local]
    #[arg(long, value_name = "P")]
    pub policy: Option<Policy>,
    /// Seconds of game time in a run [default: 10 for doctor, else the scene's own length]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pub seconds: Option<f64>,
    /// The same, in ticks
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with = "seconds")]
    pub ticks: Option<u64>,
    #[command(flatten)]
    pub access: Access,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Examination {
    #[command(flatten)]
    pub options: CheckOptions,
    /// Rules to leave out
    #[arg(long, value_name = "RULE,...", value_delimiter = ',')]
    pub silence: Vec<Rule>,
}

#[derive(Args)]
pub struct Doctor {
    #[command(flatten)]
    pub examination: Examination,
    /// Write the scene as TOML, with every fix that was proved
    #[arg(long, value_name = "FILE")]
    pub fix: Option<PathBuf>,
    /// Try no fixes, which is quicker
    #[arg(long, conflicts_with = "fix")]
    pub no_proofs: bool,
}

#[derive(Args)]
pub struct Stress {
    #[command(flatten)]
    pub options: CheckOptions,
    /// Decides the frame times, shots and shoves
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// The deepest overlap that passes, in metres
    #[arg(long, value_name = "M", default_value_t = 0.025, allow_negative_numbers = true)]
    pub max_overlap: f32,
    /// The widest gap in a joint that passes, in metres
    #[arg(long, value_name = "M", default_value_t = 0.025, allow_negative_numbers = true)]
    pub max_stretch: f32,
    /// The folder in which each failure is saved as a scene
    #[arg(long, value_name = "FOLDER", default_value = "stress-failures")]
    pub out: PathBuf,
}

#[derive(Args)]
pub struct Tune {
    #[command(flatten)]
    pub options: CheckOptions,
    /// The deepest overlap to accept, in metres
    #[arg(long, value_name = "M", default_value_t = 0.02, allow_negative_numbers = true)]
    pub max_overlap: f32,
    /// The widest gap in a joint to accept, in metres
    #[arg(long, value_name = "M", default_value_t = 0.01, allow_negative_numbers = true)]
    pub max_stretch: f32,
    /// The fastest shaking to accept, in metres a second
    #[arg(long, value_name = "V", default_value_t = 0.05, allow_negative_numbers = true)]
    pub max_jitter: f32,
    /// The lowest tick rate to propose
    #[arg(long, value_name = "HZ", default_value_t = 30.0, allow_negative_numbers = true)]
    pub min_hz: f64,
    /// Leave the tick rate as it is
    #[arg(long, conflicts_with = "min_hz")]
    pub keep_hz: bool,
    /// Write the settings into the scene's TOML file, keeping its comments
    #[arg(long, conflicts_with = "policy")]
    pub write: bool,
}

#[derive(Args)]
pub struct Report {
    #[command(flatten)]
    pub doctor: Examination,
    /// The page to write
    #[arg(long, value_name = "FILE.html")]
    pub out: PathBuf,
}

#[derive(Args)]
pub struct Scenes {
    /// The scene to print
    pub name: Option<PathBuf>,
    #[command(flatten)]
    pub access: Access,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}
