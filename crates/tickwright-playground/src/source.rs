//! Where a scene comes from: the files that the page has handed over, or the built-in scenes.

use std::collections::HashMap;
use std::io;

use serde_json::{Value, json};
use tickwright::Recording;
use tickwright_scene::{BuiltIn, Dimensions, Scene, load_bytes};

use crate::Failure;

/// How a recording's file starts. Its name may be any.
const RECORDING: &[u8] = b"TWRC";

pub enum Source {
    Scene(Box<Scene>),
    Recording(Recording),
}

impl Source {
    pub fn is_planar(&self) -> bool {
        match self {
            Self::Scene(scene) => scene.settings.dimensions == Dimensions::Two,
            Self::Recording(recording) => recording.dimensions() == 2,
        }
    }

    /// What the page needs to know of a recording.
    pub fn recording_facts(&self) -> Option<Value> {
        let Self::Recording(recording) = self else { return None };
        Some(json!({
            "hasMotion": recording.has_motion(),
            "keyframes": recording.keyframes().collect::<Vec<_>>(),
            "loss": recording.loss(),
        }))
    }

    /// Whether it has changes that are due at certain ticks.
    pub fn counts_ticks(&self) -> bool {
        !matches!(self, Self::Scene(scene) if scene.actions.is_empty())
    }
}

#[derive(Default)]
pub struct Files(HashMap<String, Vec<u8>>);

impl Files {
    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.insert(name, bytes);
    }

    /// Gives also what had to be left out, and why a replay may differ.
    pub fn load(&self, name: &str) -> Result<(Source, Vec<String>), Failure> {
        let Some(bytes) = self.0.get(name) else {
            let built_in =
                BuiltIn::named(name).ok_or_else(|| format!("no built-in scene is named `{name}`"))?;
            return Ok((Source::Scene(built_in.scene().into()), Vec::new()));
        };
        let ending = name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
        if bytes.starts_with(RECORDING) || ending == "twr" {
            let recording = Recording::recover(&bytes[..]).map_err(|error| format!("{name}: {error}"))?;
            let loss = recording.loss().map(|loss| format!("only a part of the recording is played: {loss}"));
            let unfinished = recording
                .is_unfinished()
                .then(|| "one more tick began and never ended, as in a panic".into());
            let warnings = loss.into_iter().chain(unfinished).chain(recording.caveats()).collect();
            return Ok((Source::Recording(recording), warnings));
        }
        if !["toml", "gltf", "glb"].contains(&&*ending) {
            return Err(format!(
                "{name}: it is no recording, and its name does not end in .toml, .gltf or .glb"
            )
            .into());
        }
        let loaded = load_bytes(name, bytes, |path| self.beside(path))?;
        Ok((Source::Scene(loaded.scene.into()), loaded.warnings))
    }

    /// A browser gives a dropped file's name, and not its folder.
    fn beside(&self, path: &str) -> io::Result<Vec<u8>> {
        let name = path.rsplit('/').next().unwrap_or(path);
        self.0.get(name).cloned().ok_or_else(|| io::Error::other("drop it together with the scene"))
    }
}
