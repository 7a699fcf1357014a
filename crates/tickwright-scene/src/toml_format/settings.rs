use super::value::Value;
use crate::{Dimensions, Error, SceneSettings};

const WORLD: &[&str] = &["dimensions", "hz", "ticks", "gravity", "length_unit"];
const TICKER: &[&str] = &[
    "policy",
    "tolerance",
    "max_steps",
    "budget",
    "world_budget",
    "uniform_travel",
    "uniform_max_steps",
    "max_ticks_per_frame",
    "events",
    "smooth_seams",
    "max_spin",
    "sleep_speed",
    "sleep_time",
];
const SOLVER: &[&str] = &[
    "solver_iterations",
    "pgs_iterations",
    "stabilization_iterations",
    "prediction_distance",
    "allowed_overlap",
    "max_corrective_speed",
    "max_speed",
];

pub(super) fn read(value: Value<'_>) -> Result<SceneSettings, Error> {
    let mut table = value.table(&[WORLD, TICKER, SOLVER])?;
    let default = SceneSettings::default();
    table.value.dimensions = table.get("dimensions", dimensions)?.unwrap_or_default();
    let policy = |value: Value<'_>| {
        value.string()?.parse().map_err(|error| value.error(format_args!("is wrong: {error}")))
    };
    Ok(SceneSettings {
        dimensions: table.value.dimensions,
        hz: table.get("hz", Value::double)?.unwrap_or(default.hz),
        ticks: table.get("ticks", Value::whole)?,
        gravity: table.get("gravity", Value::vector)?.unwrap_or(default.gravity),
        length_unit: table.get("length_unit", Value::number)?.unwrap_or(default.length_unit),
        policy: table.get("policy", policy)?.unwrap_or(default.policy),
        tolerance: table.get("tolerance", Value::number)?,
        max_steps: table.get("max_steps", Value::whole)?,
        budget: table.get("budget", Value::whole)?,
        world_budget: table.get("world_budget", Value::whole)?,
        uniform_travel: table.get("uniform_travel", Value::number)?,
        uniform_max_steps: table.get("uniform_max_steps", Value::whole)?,
        max_ticks_per_frame: table.get("max_ticks_per_frame", Value::whole)?,
        events: table.get("events", Value::flag)?,
        smooth_seams: table.get("smooth_seams", Value::flag)?,
        solver_iterations: table.get("solver_iterations", Value::whole)?,
        pgs_iterations: table.get("pgs_iterations", Value::whole)?,
        stabilization_iterations: table.get("stabilization_iterations", Value::whole)?,
        prediction_distance: table.get("prediction_distance", Value::number)?,
        allowed_overlap: table.get("allowed_overlap", Value::number)?,
        max_corrective_speed: table.get("max_corrective_speed", Value::number)?,
        max_spin: table.get("max_spin", Value::number)?,
        sleep_speed: table.get("sleep_speed", Value::number)?,
        sleep_time: table.get("sleep_time", Value::number)?,
        max_speed: table.get("max_speed", Value::number)?,
    })
}

fn dimensions(value: Value<'_>) -> Result<Dimensions, Error> {
    match value.whole::<i64>()? {
        2 => Ok(Dimensions::Two),
        3 => Ok(Dimensions::Three),
        _ => Err(value.expected("2 or 3")),
    }
}
