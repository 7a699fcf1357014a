//! What a command runs: a scene, or a recording with its game's changes.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use tickwright::{Policy, Recording};
use tickwright_scene::{Error, Loaded, Playback, Scene, Simulation, Trial};

use crate::arguments::Access;
use crate::failure::Failure;
use crate::recorder::partial_path;
use crate::terminal;

#[derive(Clone)]
pub struct Subject {
    /// For a recording, a capture of its start, which lasts as long as it does.
    pub scene: Scene,
    /// What that capture lacks.
    pub losses: Vec<String>,
    recording: Option<Recording>,
    policy: Option<Policy>,
}

impl Subject {
    /// Shows the file's warnings.
    pub fn open(path: &Path, access: &Access) -> Result<Self, Failure> {
        if !is_recording(path) {
            let scene = crate::open_scene(path, access)?;
            return Ok(Self { scene, losses: Vec::new(), recording: None, policy: None });
        }
        let recording = open_recording(path, false)?;
        for caveat in recording.caveats() {
            terminal::complain("warning", &format!("{}: {caveat}", path.display()));
        }
        let mut start = Simulation::replay(&recording).map_err(|error| Failure::building(path, error))?;
        let Loaded { mut scene, warnings: losses, .. } = start.capture();
        scene.settings.ticks = Some(recording.ticks() - recording.first_tick());
        Ok(Self { scene, losses, recording: Some(recording), policy: None })
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    pub fn under(mut self, policy: Policy) -> Self {
        (self.scene.settings.policy, self.policy) = (policy, Some(policy));
        self
    }

    pub fn simulation(&self) -> Result<Simulation, Error> {
        match &self.recording {
            Some(recording) => {
                Simulation::playing(recording, Playback { policy: self.policy, ..Playback::default() })
            }
            None => Simulation::new(&self.scene),
        }
    }

    pub fn trial(&self) -> Result<Trial, Error> {
        match &self.recording {
            Some(recording) => Trial::of_recording(recording, self.policy),
            None => Trial::new(&self.scene),
        }
    }
}

/// A game may give its recordings any name.
fn is_recording(path: &Path) -> bool {
    let mut mark = [0; 4];
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("twr"))
        || (path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut mark)).is_ok()
            && mark == *b"TWRC")
}

pub fn open_recording(path: &Path, recover: bool) -> Result<Recording, Failure> {
    read(path, recover).map_err(|cause| Failure::Refused(format!("{}: {cause}", path.display())))
}

fn read(path: &Path, recover: bool) -> Result<Recording, String> {
    let metadata = fs::metadata(path).map_err(|error| match partial_path(path).exists() {
        true => "its recording was not finished: `replay --recover` plays what was written".to_owned(),
        false => format!("can't be read: {error}"),
    })?;
    if !metadata.is_file() {
        return Err("can't be read: it is not a regular file".into());
    }
    if metadata.len() > Recording::MAX_BYTES {
        return Err(format!("it is over the limit of {} GiB", Recording::MAX_BYTES >> 30));
    }
    let bytes = fs::read(path).map_err(|error| format!("can't be read: {error}"))?;
    let recording = Recording::recover(bytes).map_err(|error| error.to_string())?;
    match recording.loss() {
        Some(loss) if !recover => Err(format!("{loss}: `replay --recover` plays the ticks up to there")),
        _ => Ok(recording),
    }
}
