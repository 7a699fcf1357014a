//! The settings that the page's controls change.

use serde::{Deserialize, Serialize};
use tickwright::{Drawing, Policy, Settings};
use tickwright_scene::{BodyKind, Scene, SceneSettings};

use crate::Failure;

/// What is left out stays as the scene has it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tweaks {
    policy: Option<String>,
    hz: Option<f64>,
    tolerance: Option<f32>,
    iterations: Option<u32>,
    seconds: Option<f64>,
    drawing: Option<Drawing>,
}

impl Tweaks {
    pub fn apply(&self, scene: &mut Scene) -> Result<(), Failure> {
        let settings = &mut scene.settings;
        let seconds = self.seconds.or(settings.ticks.map(|ticks| ticks as f64 / settings.hz));
        settings.hz = self.hz.unwrap_or(settings.hz);
        settings.ticks = seconds.map(|seconds| (seconds * settings.hz).round() as u64);
        settings.tolerance = self.tolerance.or(settings.tolerance);
        settings.solver_iterations = self.iterations.or(settings.solver_iterations);
        settings.policy = match &self.policy {
            Some(name) => name.parse()?,
            // The page sets it beside the plain policy.
            None if settings.policy == Policy::Plain => Policy::Local,
            None => settings.policy,
        };
        for body in scene.bodies.iter_mut().filter(|body| body.kind != BodyKind::Fixed) {
            body.drawing = self.drawing.unwrap_or(body.drawing);
        }
        Ok(())
    }
}

/// A scene's settings, with the defaults filled in.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct InForce {
    policy: String,
    hz: f64,
    ticks: u64,
    tolerance: f64,
    iterations: u32,
    max_ticks_per_frame: u32,
    length_unit: f32,
}

impl InForce {
    pub fn of(settings: &SceneSettings) -> Self {
        // `Settings` tells most of its values only through serde.
        let defaults = serde_json::json!(Settings::default());
        let default = |key: &str| defaults[key].as_f64().expect("the setting is a number");
        let solver = tickwright::dim3::rapier::prelude::IntegrationParameters::default();
        Self {
            policy: settings.policy.to_string(),
            hz: settings.hz,
            ticks: settings.length(),
            tolerance: settings.tolerance.map_or(default("tolerance"), f64::from),
            iterations: settings.solver_iterations.unwrap_or(solver.num_solver_iterations as u32),
            max_ticks_per_frame: settings
                .max_ticks_per_frame
                .unwrap_or(default("max_ticks_per_frame") as u32),
            length_unit: settings.length_unit,
        }
    }
}
