//! `tickwright schema` and `tickwright completions`: help with typing scenes and commands.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use tickwright_scene::Scene;

use crate::arguments::Arguments;
use crate::failure::Failure;

pub fn schema(on_one_line: bool) -> Result<(), Failure> {
    let lines = Scene::JSON_SCHEMA.lines();
    let text =
        if on_one_line { lines.map(str::trim).collect() } else { lines.collect::<Vec<_>>().join("\n") };
    Ok(writeln!(io::stdout(), "{text}")?)
}

pub fn completions(shell: Shell) -> Result<(), Failure> {
    // The generator panics if it can't write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "tickwright", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
