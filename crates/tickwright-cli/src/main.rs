//! The `tickwright` command.

mod arguments;
mod compare;
mod doctor;
mod doctor_context;
mod editors;
mod engine_fault;
mod failure;
mod frames;
mod output;
mod profile;
mod progress;
mod recorder;
mod replay;
mod report;
mod run;
mod scenes;
mod stress;
mod subject;
mod summary;
mod sync_test;
mod tally;
mod terminal;
mod trace;
mod tune;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use tickwright_scene::{Loader, Scene};

use arguments::{Access, Arguments, Command};
use failure::Failure;

fn main() -> ExitCode {
    let result = engine_fault::guard(|| match Arguments::parse().command {
        Command::Run(arguments) => run::run(&arguments),
        Command::Compare(arguments) => compare::compare(&arguments),
        Command::Replay(arguments) => replay::replay(&arguments),
        Command::SyncTest(arguments) => sync_test::sync_test(&arguments),
        Command::Doctor(arguments) => doctor::doctor(&arguments),
        Command::Profile(arguments) => profile::profile(&arguments),
        Command::Stress(arguments) => stress::stress(&arguments),
        Command::Tune(arguments) => tune::tune(&arguments),
        Command::Report(arguments) => report::report(&arguments),
        Command::Scenes(arguments) => scenes::scenes(&arguments),
        Command::Schema { json } => editors::schema(json),
        Command::Completions { shell } => editors::completions(shell),
    });
    match result {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Found) => ExitCode::from(1),
        Err(Failure::Refused(cause)) => {
            terminal::complain("error", &cause);
            ExitCode::from(2)
        }
    }
}

/// Loads a scene, and shows its warnings.
fn open_scene(path: &Path, access: &Access) -> Result<Scene, Failure> {
    let loaded = access.allow_folder.iter().fold(Loader::default(), Loader::allow_folder).load(path)?;
    for warning in &loaded.warnings {
        terminal::complain("warning", &format!("{}: {warning}", path.display()));
    }
    Ok(loaded.scene)
}
