use serde::Deserialize;

use super::{Group, IntegrationParameters, Losses, PhysicsWorld, Ticker, space, stored};
use crate::{Scene, SceneSettings};

#[derive(Deserialize)]
struct Own {
    tolerance: f32,
    max_steps: u32,
    budget: u32,
    world_budget: Option<u32>,
    important_layers: Option<u32>,
    uniform_travel: f32,
    uniform_max_steps: u32,
    max_ticks_per_frame: u32,
    events: bool,
    smooth_seams: Option<bool>,
    max_spin: Option<f32>,
    sleep_speed: Option<f32>,
    sleep_time: Option<f32>,
}

pub(super) fn important_layers(ticker: &Ticker) -> Group {
    stored::<Own>(ticker.settings()).important_layers.unwrap_or(0).into()
}

pub(super) fn max_spin(ticker: &Ticker) -> Option<f32> {
    stored::<Own>(ticker.settings()).max_spin
}

/// The stored form of the defaults lacks this key.
fn is_usual_world_budget(steps: u32) -> bool {
    tickwright::Settings::builder()
        .world_budget(steps)
        .build()
        .is_ok_and(|with| with == tickwright::Settings::default())
}

pub(super) fn describe(world: &PhysicsWorld, ticker: &Ticker, scene: &mut Scene, losses: &mut Losses) {
    let [own, usual]: [Own; 2] = [stored(ticker.settings()), stored(&tickwright::Settings::default())];
    let (solver, fresh) = (world.integration_parameters, IntegrationParameters::default());
    macro_rules! changed {
        ($a:ident, $b:ident, $field:ident) => {
            Some($a.$field).filter(|value| *value != $b.$field)
        };
    }
    let rate = 1.0 / f64::from(solver.dt);
    scene.settings = SceneSettings {
        dimensions: space::DIMENSIONS,
        hz: ticker.settings().hz().unwrap_or(if (rate - rate.round()).abs() < 1e-3 {
            rate.round()
        } else {
            rate
        }),
        ticks: None,
        gravity: space::from_vector(world.gravity),
        length_unit: solver.length_unit,
        policy: ticker.settings().policy(),
        tolerance: changed!(own, usual, tolerance),
        max_steps: changed!(own, usual, max_steps),
        budget: changed!(own, usual, budget),
        world_budget: own.world_budget.filter(|&steps| !is_usual_world_budget(steps)),
        uniform_travel: changed!(own, usual, uniform_travel),
        uniform_max_steps: changed!(own, usual, uniform_max_steps),
        max_ticks_per_frame: changed!(own, usual, max_ticks_per_frame),
        events: changed!(own, usual, events),
        smooth_seams: own.smooth_seams.filter(|&smooth| !smooth),
        solver_iterations: changed!(solver, fresh, num_solver_iterations).map(|count| count as u32),
        pgs_iterations: changed!(solver, fresh, num_internal_pgs_iterations).map(|count| count as u32),
        stabilization_iterations: changed!(solver, fresh, num_internal_stabilization_iterations)
            .map(|count| count as u32),
        prediction_distance: changed!(solver, fresh, normalized_prediction_distance),
        allowed_overlap: changed!(solver, fresh, normalized_allowed_linear_error),
        max_corrective_speed: changed!(solver, fresh, normalized_max_corrective_velocity),
        max_speed: changed!(solver, fresh, normalized_max_linear_velocity).map(|speed| speed.min(1e6)),
        max_spin: own.max_spin,
        sleep_speed: own.sleep_speed,
        sleep_time: own.sleep_time,
    };
    if let Err(fault) = scene.check() {
        losses.whole.push(format!("left out the settings, since {fault}"));
        scene.settings = SceneSettings { dimensions: space::DIMENSIONS, ..SceneSettings::default() };
    }
    let rebuilt = super::super::empty_world(&scene.settings).integration_parameters;
    if (IntegrationParameters { dt: solver.dt, ..rebuilt }) != solver {
        losses
            .whole
            .push("integration parameters that a scene has no key for are left at their defaults".into());
    }
}
