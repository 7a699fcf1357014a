use super::table::{Kind, Table};
use super::value::Value;
use crate::{Action, Change, Error};

const KINDS: &[(&str, Kind<Change>)] = &[
    ("force", (&["force", "torque", "ticks"], force)),
    ("impulse", (&["impulse", "point", "spin_impulse"], impulse)),
    ("teleport", (&["position", "rotation", "velocity", "spin"], teleport)),
    ("target", (&["position", "rotation", "ticks"], target)),
    ("spawn", (&[], |_| Ok(Change::Spawn))),
    ("remove", (&[], |_| Ok(Change::Remove))),
];

pub(super) fn read(value: Value<'_>) -> Result<Action, Error> {
    let (table, change) = value.table_of_kind(&["tick", "kind", "body"], KINDS)?;
    Ok(Action::new(table.need("tick", Value::whole)?, table.need("body", Value::string)?, change))
}

/// An action with none of these keys would do nothing.
fn need_any(table: &Table<'_>, keys: &[&'static str]) -> Result<(), Error> {
    if keys.iter().any(|key| table.find(key).is_some()) {
        return Ok(());
    }
    Err(table.value.error(format_args!("needs `{}`", keys.join("` or `"))))
}

fn force(table: &Table<'_>) -> Result<Change, Error> {
    need_any(table, &["force", "torque"])?;
    Ok(Change::Force {
        force: table.get("force", Value::vector)?.unwrap_or_default(),
        torque: table.get("torque", Value::turning)?.unwrap_or_default(),
        ticks: table.get("ticks", Value::whole)?.unwrap_or(1),
    })
}

fn impulse(table: &Table<'_>) -> Result<Change, Error> {
    need_any(table, &["impulse", "spin_impulse"])?;
    Ok(Change::Impulse {
        impulse: table.get("impulse", Value::vector)?.unwrap_or_default(),
        point: table.get("point", Value::vector)?,
        spin_impulse: table.get("spin_impulse", Value::turning)?.unwrap_or_default(),
    })
}

fn teleport(table: &Table<'_>) -> Result<Change, Error> {
    need_any(table, &["position", "rotation", "velocity", "spin"])?;
    Ok(Change::Teleport {
        position: table.get("position", Value::vector)?,
        rotation: table.get("rotation", Value::rotation)?,
        velocity: table.get("velocity", Value::vector)?,
        spin: table.get("spin", Value::turning)?,
    })
}

fn target(table: &Table<'_>) -> Result<Change, Error> {
    need_any(table, &["position", "rotation"])?;
    Ok(Change::Target {
        position: table.get("position", Value::vector)?,
        rotation: table.get("rotation", Value::rotation)?,
        ticks: table.get("ticks", Value::whole)?.unwrap_or(1),
    })
}
