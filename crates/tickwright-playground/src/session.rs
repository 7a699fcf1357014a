//! The requests, and the state that lasts between them.

use serde::Deserialize;
use serde_json::{Value, json};
use tickwright::tuning::Setting;
use tickwright_scene::{BuiltIn, Scene, with_setting};

use crate::clock::Clock;
use crate::run::Run;
use crate::source::Files;
use crate::tweaks::{EffectiveSettings, Tweaks};
use crate::{Failure, dim2, dim3};

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
enum Request {
    /// The built-in scenes.
    Catalog,
    /// Keeps the bytes that follow the request.
    AddFile {
        name: String,
    },
    /// Builds an added file or a built-in scene.
    Open {
        name: String,
        tweaks: Tweaks,
    },
    /// What the bodies look like.
    Looks,
    /// The state now.
    State,
    /// Makes the script's or the game's changes before the next tick.
    Prepare,
    /// Runs that tick.
    Tick,
    Doctor,
    /// The whole scene, with its tweaks.
    Toml,
    /// Gives a frame's time to the clock.
    Frame {
        seconds: f64,
        hz: f64,
        max_ticks: u32,
    },
    ResetClock,
}

#[derive(Default)]
pub struct Session {
    files: Files,
    open: Option<Box<dyn Run>>,
    clock: Clock,
}

impl Session {
    /// Gives the reply as JSON, and adds its bulk to `numbers`.
    pub fn answer(
        &mut self,
        request: &[u8],
        bytes: Vec<u8>,
        numbers: &mut Vec<f32>,
    ) -> Result<String, Failure> {
        let open = self.open.as_mut().ok_or("no scene is open");
        let reply = match serde_json::from_slice(request)? {
            Request::Catalog => BuiltIn::all()
                .iter()
                .map(|one| json!({ "name": one.name(), "about": one.about(), "group": group(one) }))
                .collect(),
            Request::AddFile { name } => json!(self.files.add(name, bytes)),
            Request::Open { name, tweaks } => self.open(&name, tweaks)?,
            Request::Looks => open?.looks()?.into_reply(numbers),
            Request::State => json!(open?.state(numbers)),
            Request::Prepare => json!(open?.prepare_tick()?),
            Request::Tick => json!(open?.tick()),
            Request::Doctor => json!(open?.doctor()?),
            Request::Toml => {
                let run = open?;
                json!({ "text": scene_text(&**run), "losses": run.losses() })
            }
            Request::Frame { seconds, hz, max_ticks } => json!(self.clock.advance(seconds, hz, max_ticks)?),
            Request::ResetClock => json!(self.clock.reset()),
        };
        Ok(reply.to_string())
    }

    fn open(&mut self, name: &str, tweaks: Tweaks) -> Result<Value, Failure> {
        let (source, warnings) = self.files.load(name)?;
        let (planar, scripted, recording) =
            (source.is_planar(), source.counts_ticks(), source.recording_facts());
        let start = if planar { dim2::start } else { dim3::start };
        let run = self.open.insert(start(source, tweaks).map_err(|failure| format!("{name}: {failure}"))?);
        let mut bare = Scene::default();
        bare.settings = run.scene().settings.clone();
        Ok(json!({
            "planar": planar,
            "scripted": scripted,
            "bodies": run.figures(),
            "first": run.ticks(),
            "last": run.last(),
            "recording": recording,
            "settings": EffectiveSettings::of(&bare.settings, run.is_shown()),
            "settingsToml": settings_text(&bare)?,
            "warnings": warnings,
        }))
    }
}

fn group(scene: &BuiltIn) -> &'static str {
    match (scene.is_sound(), scene.about().starts_with("busy")) {
        (false, _) => "Symptoms",
        (true, true) => "Busy scenes",
        (true, false) => "Scenes",
    }
}

/// It names even the default policy, since it may be pasted over another.
fn settings_text(bare: &Scene) -> Result<String, Failure> {
    Ok(with_setting(&bare.to_toml(), None, Setting::Policy(bare.settings.policy))?)
}

/// A capture starts with what it lacks, as comments.
fn scene_text(run: &dyn Run) -> String {
    let comments = run.losses().iter().map(|loss| format!("# {}\n", loss.replace(char::is_control, " ")));
    comments.chain([run.scene().to_toml()]).collect()
}
