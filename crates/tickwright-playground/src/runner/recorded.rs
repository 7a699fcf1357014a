//! A recording, played with the changes that its game made.

use std::mem;

use tickwright::tuning::{Doctor, Finding};
use tickwright::{Recording, Settings};
use tickwright_scene::Scene;

use super::super::library::rapier::prelude::PhysicsWorld;
use super::super::library::{Divergence, Replay, Report, Ticker};
use super::super::{Stage, capture_named};
use super::play::{Owner, Play};
use super::recorded_figures::RecordedFigures;
use crate::Failure;
use crate::looks::Looks;
use crate::run::MAX_TICKS;
use crate::tweaks::Tweaks;

pub(super) struct Recorded {
    recording: Recording,
    tweaks: Tweaks,
    /// The start, as a scene.
    scene: Scene,
    replay: Replay,
    world: PhysicsWorld,
    ticker: Ticker,
    all_figures: RecordedFigures,
    divergence: Option<Divergence>,
}

impl Recorded {
    pub fn new(recording: Recording, tweaks: Tweaks) -> Result<Self, Failure> {
        let (replay, mut world, mut ticker) = Replay::start(&recording)?;
        let mut scene = capture_named(&mut world, &ticker, |body| replay.name(body).map(str::to_owned)).scene;
        scene.settings.ticks = Some(recording.ticks());
        tweaks.apply(&mut scene);
        ticker.set_settings(tweaks.over(ticker.settings())?);
        let all_figures = RecordedFigures::of(&recording, scene.settings.length().min(MAX_TICKS))?;
        Ok(Self { recording, tweaks, scene, replay, world, ticker, all_figures, divergence: None })
    }

    fn settings(&self) -> Settings {
        self.tweaks.over(self.ticker.settings()).expect("the tweaks were checked at the start")
    }
}

impl Play for Recorded {
    fn scene(&self) -> &Scene {
        &self.scene
    }

    fn world(&self) -> &PhysicsWorld {
        &self.world
    }

    fn report(&self) -> &Report {
        self.ticker.last_report()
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

    fn prepare_tick(&mut self) {
        self.replay.prepare(&mut self.world, &mut self.ticker);
        // The game may have changed its settings.
        self.ticker.set_settings(self.settings());
    }

    fn tick(&mut self) {
        self.ticker.tick(&mut self.world);
        if self.divergence.is_none() && self.ticker.ticks() <= self.recording.ticks() {
            self.divergence = self.replay.check(&self.world.bodies).err();
        }
    }

    fn verdict(&self) -> Option<String> {
        Some(match &self.divergence {
            Some(divergence) => divergence.to_string(),
            None if self.ticker.ticks() > self.recording.ticks() => "past the end of the recording".into(),
            None => "as recorded".into(),
        })
    }

    fn looks(&mut self) -> Result<Looks, Failure> {
        Ok(mem::take(&mut self.all_figures.looks))
    }

    fn doctor(&self) -> Result<Vec<Finding>, Failure> {
        let mut stage = Stage::replay(&self.recording)?;
        stage.ticker.set_settings(self.tweaks.over(stage.ticker.settings())?);
        Ok(stage.trial().doctor(&Doctor::default())?)
    }
}
