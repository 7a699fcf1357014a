//! A recording, played with the changes that its game made, or shown as it happened.

use std::mem;

use tickwright::Recording;
use tickwright::tuning::{Doctor, Finding, Fix};
use tickwright_scene::{Divergence, Loaded, Playback, Scene};

use super::super::Stage;
use super::super::library::apply_fix;
use super::play::{Owner, Play};
use super::recorded_figures::RecordedFigures;
use crate::Failure;
use crate::looks::Looks;
use crate::run::MAX_TICKS;
use crate::tweaks::{NamedFix, Tweaks};

pub(super) struct Recorded {
    recording: Recording,
    tweaks: Tweaks,
    playback: Playback,
    /// The start, as a scene.
    start: Loaded,
    stage: Stage,
    /// The fixes whose bodies have not been in the world yet.
    pending: Vec<NamedFix>,
    all_figures: RecordedFigures,
    divergence: Option<Divergence>,
}

impl Recorded {
    pub fn new(recording: Recording, tweaks: Tweaks) -> Result<Self, Failure> {
        let is_shown = tweaks.wants_recorded() && recording.has_motion();
        let playback = Playback { near: tweaks.from.unwrap_or(0), policy: None, is_shown };
        let mut stage = Stage::playing(&recording, playback)?;
        let mut pending = tweaks.fixes.clone();
        tune(&mut stage, &tweaks, &mut pending)?;
        let mut start = stage.capture();
        start.scene.settings.ticks = Some(recording.ticks() - stage.ticker.ticks());
        tweaks.apply(&mut start.scene);
        let all_figures =
            RecordedFigures::of(&recording, playback.near, start.scene.settings.length().min(MAX_TICKS))?;
        Ok(Self { recording, tweaks, playback, start, stage, pending, all_figures, divergence: None })
    }
}

/// Makes the pending fixes that can be made, and puts the tweaks over the game's own settings.
fn tune(stage: &mut Stage, tweaks: &Tweaks, pending: &mut Vec<NamedFix>) -> Result<(), Failure> {
    for fix in mem::take(pending) {
        let body = fix.body.as_deref().and_then(|name| stage.handle(name));
        if fix.body.is_some() && body.is_none() {
            pending.push(fix);
        } else {
            let fix = Fix::new(fix.body, fix.setting, body.map(|body| body.into_raw_parts()));
            apply_fix(&fix, &mut stage.world, &mut stage.ticker)?;
        }
    }
    stage.ticker.set_settings(tweaks.over(stage.ticker.settings())?);
    Ok(())
}

impl Play for Recorded {
    fn scene(&self) -> &Scene {
        &self.start.scene
    }

    fn losses(&self) -> &[String] {
        &self.start.warnings
    }

    fn stage(&mut self) -> &mut Stage {
        &mut self.stage
    }

    fn seen(&self) -> &Stage {
        &self.stage
    }

    fn is_shown(&self) -> bool {
        self.playback.is_shown
    }

    fn figures(&self) -> usize {
        self.all_figures.owners.len()
    }

    fn owner(&self, place: usize) -> Option<Owner> {
        Some(self.all_figures.owners[place])
    }

    fn place(&self, owner: Owner) -> Option<usize> {
        self.all_figures.places.get(&owner).copied()
    }

    fn prepare_tick(&mut self) -> Result<(), Failure> {
        self.stage.prepare_tick();
        tune(&mut self.stage, &self.tweaks, &mut self.pending)
    }

    fn verdict(&mut self) -> Option<String> {
        self.divergence = self.divergence.take().or_else(|| self.stage.divergence());
        Some(match &self.divergence {
            Some(Divergence { tick, body: Some(body), .. }) => {
                format!("diverges at tick {tick}, first in `{body}`")
            }
            Some(Divergence { tick, .. }) => format!("diverges at tick {tick}"),
            None if self.stage.ticker.ticks() > self.recording.ticks() => {
                "past the end of the recording".into()
            }
            None if self.playback.is_shown => "as it happened".into(),
            None if self.recording.loss().is_some() => "as recorded, in the part that was recovered".into(),
            None => "as recorded".into(),
        })
    }

    fn looks(&mut self) -> Result<Looks, Failure> {
        Ok(mem::take(&mut self.all_figures.looks))
    }

    fn doctor(&self) -> Result<Vec<Finding>, Failure> {
        let mut stage = Stage::playing(&self.recording, self.playback)?;
        tune(&mut stage, &self.tweaks, &mut self.tweaks.fixes.clone())?;
        let settings = &self.start.scene.settings;
        // What went wrong is likely at the end.
        let seconds = (settings.length().min(MAX_TICKS) as f64 / settings.hz).min(3600.0);
        Ok(stage.trial().doctor(&Doctor::default().seconds(seconds))?)
    }
}
