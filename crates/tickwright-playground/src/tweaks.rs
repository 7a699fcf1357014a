//! The settings that the page's controls change.

use serde::{Deserialize, Deserializer, Serialize, de};
use tickwright::tuning::Setting;
use tickwright::{Drawing, Error, Policy, Settings};
use tickwright_scene::{BodyKind, Scene, SceneSettings};

/// What is left out stays as the scene has it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tweaks {
    #[serde(default, deserialize_with = "policy")]
    policy: Option<Choice>,
    hz: Option<f64>,
    tolerance: Option<f32>,
    iterations: Option<u32>,
    seconds: Option<f64>,
    drawing: Option<Drawing>,
    /// A recording starts at its last keyframe that is not after this tick.
    pub from: Option<u64>,
    /// The other tweaks go over these.
    #[serde(default)]
    pub fixes: Vec<NamedFix>,
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Policy(Policy),
    /// How the bodies really moved, or the plain policy where a file does not hold that.
    Recorded,
}

/// One of the doctor's fixes, as the page sends it back.
#[derive(Clone, Deserialize)]
pub struct NamedFix {
    pub body: Option<String>,
    #[serde(flatten)]
    pub setting: Setting,
}

fn policy<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Choice>, D::Error> {
    Ok(Some(match &*String::deserialize(from)? {
        "recorded" => Choice::Recorded,
        name => Choice::Policy(name.parse().map_err(de::Error::custom)?),
    }))
}

impl Tweaks {
    /// The page sets a scene's own policy beside the plain one, so that is never plain itself.
    fn policy_for(&self, own: Policy) -> Policy {
        match self.policy {
            Some(Choice::Policy(policy)) => policy,
            Some(Choice::Recorded) => Policy::Plain,
            None if own == Policy::Plain => Policy::Local,
            None => own,
        }
    }

    pub fn wants_recorded(&self) -> bool {
        self.policy == Some(Choice::Recorded)
    }

    /// A ticker's settings, tweaked.
    pub fn over(&self, own: &Settings) -> Result<Settings, Error> {
        let mut builder = own.to_builder().policy(self.policy_for(own.policy()));
        if let Some(hz) = self.hz {
            builder = builder.hz(hz);
        }
        if let Some(metres) = self.tolerance {
            builder = builder.tolerance(metres);
        }
        if let Some(iterations) = self.iterations {
            builder = builder.solver_iterations(iterations);
        }
        builder.build()
    }

    pub fn apply(&self, scene: &mut Scene) {
        let settings = &mut scene.settings;
        let seconds = self.seconds.or(settings.ticks.map(|ticks| ticks as f64 / settings.hz));
        settings.hz = self.hz.unwrap_or(settings.hz);
        settings.ticks = seconds.map(|seconds| (seconds * settings.hz).round() as u64);
        settings.tolerance = self.tolerance.or(settings.tolerance);
        settings.solver_iterations = self.iterations.or(settings.solver_iterations);
        settings.policy = self.policy_for(settings.policy);
        for body in scene.bodies.iter_mut().filter(|body| body.kind != BodyKind::Fixed) {
            body.drawing = self.drawing.unwrap_or(body.drawing);
        }
    }
}

/// A scene's settings, with the defaults filled in.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EffectiveSettings {
    policy: String,
    hz: f64,
    ticks: u64,
    tolerance: f64,
    iterations: u32,
    max_ticks_per_frame: u32,
    length_unit: f32,
}

impl EffectiveSettings {
    pub fn of(settings: &SceneSettings, is_shown: bool) -> Self {
        // `Settings` exposes most of its values only through serde.
        let defaults = serde_json::json!(Settings::default());
        let default = |key: &str| defaults[key].as_f64().expect("the setting is a number");
        let solver = tickwright::dim3::rapier::prelude::IntegrationParameters::default();
        Self {
            policy: if is_shown { "recorded".into() } else { settings.policy.to_string() },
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
