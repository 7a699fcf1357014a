//! What the commands that check a scene begin with.

use std::fs;
use std::sync::Mutex;

use tickwright_scene::Trial;

use crate::arguments::CheckOptions;
use crate::failure::Failure;
use crate::progress::Progress;
use crate::subject::Subject;
use crate::{summary, terminal};

const MAX_SECONDS: f64 = 3600.0;

pub struct DoctorContext<'a> {
    pub arguments: &'a CheckOptions,
    pub subject: Subject,
    pub seconds: f64,
}

impl<'a> DoctorContext<'a> {
    /// Without `usual_seconds`, a run is as long as the scene unless the user says otherwise. So is
    /// that of a recording.
    pub fn open(arguments: &'a CheckOptions, usual_seconds: Option<f64>) -> Result<Self, Failure> {
        let subject = Subject::open(&arguments.scene, &arguments.access)?;
        let subject = arguments.policy.into_iter().fold(subject, Subject::under);
        let settings = &subject.scene.settings;
        let asked = arguments.seconds.or(arguments.ticks.map(|ticks| ticks as f64 / settings.hz));
        let seconds = asked
            .or(usual_seconds.filter(|_| !subject.is_recording()))
            .unwrap_or((settings.length().max(1) as f64 / settings.hz).min(MAX_SECONDS));
        if !(0.0..=MAX_SECONDS).contains(&seconds) {
            return Err(Failure::Refused(format!(
                "a run must last from 0 to {MAX_SECONDS} seconds, not {seconds}"
            )));
        }
        Ok(Self { arguments, subject, seconds })
    }

    pub fn is_toml_file(&self) -> bool {
        self.arguments.scene.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
    }

    /// The scene as TOML: the file's own text, if it is one.
    pub fn scene_text(&self) -> Result<String, Failure> {
        let path = &self.arguments.scene;
        if !self.is_toml_file() {
            for loss in &self.subject.losses {
                terminal::complain("warning", &format!("{}: as a scene, {loss}", path.display()));
            }
            return Ok(self.subject.scene.to_toml());
        }
        fs::read_to_string(path)
            .map_err(|error| Failure::Refused(format!("{}: can't be read: {error}", path.display())))
    }

    pub fn ticks(&self) -> u64 {
        (self.seconds * self.subject.scene.settings.hz).round() as u64
    }

    pub fn heading(&self) -> String {
        let heading = summary::heading(&self.arguments.scene, &self.subject.scene, self.ticks());
        format!("{heading}, policy {}", self.subject.scene.settings.policy)
    }

    /// Runs a check, with a bar if it takes long.
    pub fn run_trial<T>(
        &self,
        label: &str,
        check: impl FnOnce(&Trial) -> Result<T, tickwright_scene::Error>,
    ) -> Result<T, Failure> {
        let progress = Mutex::new(Progress::new(label, 1000, false));
        let trial = self.subject.trial().map_err(|error| Failure::building(&self.arguments.scene, error))?;
        Ok(check(&trial.on_progress(move |share| {
            if let Ok(mut progress) = progress.lock() {
                progress.reach((share * 1000.0) as u64);
            }
        }))?)
    }
}
