//! `tickwright scenes`

use std::io::{self, Write};

use serde_json::json;
use tickwright_scene::BuiltIn;

use crate::arguments::Scenes;
use crate::failure::Failure;
use crate::terminal;

pub fn scenes(arguments: &Scenes) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    match (&arguments.name, arguments.json) {
        (Some(name), true) => terminal::json_line(
            &mut out,
            &json!({ "toml": crate::open_scene(name, &arguments.access)?.to_toml() }),
        )?,
        (Some(name), false) => {
            crate::open_scene(name, &arguments.access)?
                .to_toml()
                .lines()
                .try_for_each(|line| writeln!(out, "{}", terminal::printable(line)))?;
        }
        (None, true) => {
            let entry = |scene: &BuiltIn| json!({ "name": scene.name(), "about": scene.about(), "sound": scene.is_sound() });
            terminal::json_line(
                &mut out,
                &json!({ "scenes": BuiltIn::all().iter().map(entry).collect::<Vec<_>>() }),
            )?;
        }
        (None, false) => BuiltIn::all()
            .iter()
            .try_for_each(|scene| writeln!(out, "{:<12}{}", scene.name(), scene.about()))?,
    }
    Ok(())
}
