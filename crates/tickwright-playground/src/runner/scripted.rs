//! A scene, played by its script.

use std::collections::HashMap;

use tickwright::tuning::{Doctor, Finding};
use tickwright_scene::{Scene, Trial, with_setting};

use super::super::Stage;
use super::figures;
use super::play::{Owner, Play};
use crate::Failure;
use crate::looks::Looks;
use crate::tweaks::{NamedFix, Tweaks};

pub(super) struct Scripted {
    scene: Scene,
    stage: Stage,
    places: HashMap<String, usize>,
}

impl Scripted {
    pub fn new(mut scene: Scene, tweaks: &Tweaks) -> Result<Self, Failure> {
        if !tweaks.fixes.is_empty() {
            let mended = |text: String, fix: &NamedFix| with_setting(&text, fix.body.as_deref(), fix.setting);
            scene = Scene::from_toml(&tweaks.fixes.iter().try_fold(scene.to_toml(), mended)?)?;
        }
        tweaks.apply(&mut scene);
        let places = scene.bodies.iter().map(|body| body.name.clone()).zip(0..).collect();
        Ok(Self { stage: Stage::new(&scene)?, scene, places })
    }
}

impl Play for Scripted {
    fn scene(&self) -> &Scene {
        &self.scene
    }

    fn stage(&mut self) -> &mut Stage {
        &mut self.stage
    }

    fn seen(&self) -> &Stage {
        &self.stage
    }

    fn figures(&self) -> usize {
        self.scene.bodies.len()
    }

    fn owner(&self, place: usize) -> Option<Owner> {
        self.stage.handle(&self.scene.bodies[place].name).map(Owner::Body)
    }

    fn place(&self, owner: Owner) -> Option<usize> {
        let Owner::Body(body) = owner else { return None };
        self.places.get(self.stage.name(body)?).copied()
    }

    fn prepare_tick(&mut self) -> Result<(), Failure> {
        self.stage.prepare_tick();
        Ok(())
    }

    fn looks(&mut self) -> Result<Looks, Failure> {
        let Self { scene, stage, .. } = &*self;
        // Bodies that the script spawns later are not in the world, so they get one of their own.
        let mut absent =
            Scene::new(scene.bodies.iter().filter(|body| stage.handle(&body.name).is_none()).cloned());
        (absent.settings, absent.layers) = (scene.settings.clone(), scene.layers.clone());
        let wings = Stage::new(&absent)?;

        let mut looks = Looks::default();
        for body in &scene.bodies {
            let (world, handle) = [stage, &wings]
                .into_iter()
                .find_map(|stage| Some((&stage.world, stage.handle(&body.name)?)))
                .expect("each body is on one of the two stages");
            figures::add(&mut looks, world, Owner::Body(handle), body.name.clone(), body.drawing);
        }
        Ok(looks)
    }

    fn doctor(&self) -> Result<Vec<Finding>, Failure> {
        Ok(Trial::new(&self.scene)?.doctor(&Doctor::default())?)
    }
}
