use tickwright::{Policy, Settings};

use super::Vector;

/// Which Rapier a scene runs on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dimensions {
    /// `rapier2d`, in the plane of x and y.
    Two,
    /// `rapier3d`.
    #[default]
    Three,
}

/// The `[settings]` of a scene. `None` leaves a setting at the default of the ticker or of Rapier.
///
/// Lengths are in metres, and are scaled by `length_unit`. Gravity is in the scene's own units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SceneSettings {
    /// Default: three.
    pub dimensions: Dimensions,
    /// Ticks a second. Default: 60.
    pub hz: f64,
    /// How many ticks show what the scene is about. See [`length`](Self::length).
    pub ticks: Option<u64>,
    /// Default: 9.81 down.
    pub gravity: Vector,
    /// The scene's units in a metre. Default: 1.
    pub length_unit: f32,
    /// How ticks are cut. Default: local.
    pub policy: Policy,
    /// See [`tickwright::SettingsBuilder::tolerance`].
    pub tolerance: Option<f32>,
    /// See [`tickwright::SettingsBuilder::max_steps`].
    pub max_steps: Option<u32>,
    /// See [`tickwright::SettingsBuilder::budget`].
    pub budget: Option<u32>,
    /// See [`tickwright::SettingsBuilder::world_budget`].
    pub world_budget: Option<u32>,
    /// See [`tickwright::SettingsBuilder::uniform_travel`].
    pub uniform_travel: Option<f32>,
    /// See [`tickwright::SettingsBuilder::uniform_max_steps`].
    pub uniform_max_steps: Option<u32>,
    /// See [`tickwright::SettingsBuilder::max_ticks_per_frame`].
    pub max_ticks_per_frame: Option<u32>,
    /// See [`tickwright::SettingsBuilder::events`].
    pub events: Option<bool>,
    /// See [`tickwright::SettingsBuilder::smooth_seams`].
    pub smooth_seams: Option<bool>,
    /// Rapier's `num_solver_iterations`.
    pub solver_iterations: Option<u32>,
    /// Rapier's `num_internal_pgs_iterations`.
    pub pgs_iterations: Option<u32>,
    /// Rapier's `num_internal_stabilization_iterations`.
    pub stabilization_iterations: Option<u32>,
    /// Rapier's `normalized_prediction_distance`.
    pub prediction_distance: Option<f32>,
    /// Rapier's `normalized_allowed_linear_error`.
    pub allowed_overlap: Option<f32>,
    /// Rapier's `normalized_max_corrective_velocity`.
    pub max_corrective_speed: Option<f32>,
    /// Rapier's `normalized_max_linear_velocity`.
    pub max_speed: Option<f32>,
    /// See [`tickwright::SettingsBuilder::max_spin`].
    pub max_spin: Option<f32>,
    /// See [`tickwright::SettingsBuilder::sleep_speed`].
    pub sleep_speed: Option<f32>,
    /// See [`tickwright::SettingsBuilder::sleep_time`].
    pub sleep_time: Option<f32>,
}

impl Default for SceneSettings {
    fn default() -> Self {
        Self {
            dimensions: Dimensions::Three,
            hz: 60.0,
            ticks: None,
            gravity: [0.0, -9.81, 0.0],
            length_unit: 1.0,
            policy: Policy::default(),
            tolerance: None,
            max_steps: None,
            budget: None,
            world_budget: None,
            uniform_travel: None,
            uniform_max_steps: None,
            max_ticks_per_frame: None,
            events: None,
            smooth_seams: None,
            solver_iterations: None,
            pgs_iterations: None,
            stabilization_iterations: None,
            prediction_distance: None,
            allowed_overlap: None,
            max_corrective_speed: None,
            max_speed: None,
            max_spin: None,
            sleep_speed: None,
            sleep_time: None,
        }
    }
}

impl SceneSettings {
    /// The most ticks that a scene may ask for.
    pub const MAX_TICKS: u64 = 1_000_000_000;

    /// The ticks to run where the user names no number: `ticks`, or five seconds' worth.
    pub fn length(&self) -> u64 {
        self.ticks.unwrap_or((self.hz * 5.0).round() as u64)
    }

    /// The settings that are the ticker's.
    pub(crate) fn for_ticker(&self) -> Result<Settings, tickwright::Error> {
        let mut builder = Settings::builder().hz(self.hz).policy(self.policy);
        macro_rules! pass_on {
            ($($setting:ident),*) => {$(
                if let Some(value) = self.$setting {
                    builder = builder.$setting(value);
                }
            )*};
        }
        pass_on!(
            tolerance,
            max_steps,
            budget,
            world_budget,
            uniform_travel,
            uniform_max_steps,
            max_ticks_per_frame,
            events,
            smooth_seams,
            max_spin,
            sleep_speed,
            sleep_time
        );
        builder.build()
    }
}
