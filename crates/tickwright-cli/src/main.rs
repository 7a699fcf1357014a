//! The `tickwright` command.

mod arguments;
mod compare;
mod failure;
mod frames;
mod output;
mod progress;
mod run;
mod summary;
mod tally;
mod terminal;
mod trace;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use tickwright_scene::{BuiltIn, Scene};

use arguments::{Arguments, Command};
use failure::Failure;

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Run(arguments) => run::run(&arguments),
        Command::Compare(arguments) => compare::compare(&arguments),
        Command::Scenes => list_scenes(),
    };
    match result {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Refused(cause)) => {
            terminal::complain("error", &cause);
            ExitCode::from(2)
        }
    }
}

fn list_scenes() -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    for scene in BuiltIn::all() {
        writeln!(out, "{:<12}{}", scene.name(), scene.about())?;
    }
    Ok(())
}

/// Loads a scene, and shows its warnings.
fn open_scene(path: &Path) -> Result<Scene, Failure> {
    let loaded = tickwright_scene::load(path)?;
    for warning in &loaded.warnings {
        terminal::complain("warning", &format!("{}: {warning}", path.display()));
    }
    Ok(loaded.scene)
}
