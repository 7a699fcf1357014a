use std::collections::BTreeMap;

use super::fault::{Check, require};
use super::ranges::{self, FORCE, PLACE};
use super::{BodyNames, bodies};
use crate::{Action, Body, BodyKind, Change, Dimensions, Scene};

/// Follows the script in order of time, so that no action meets a body that is not there.
pub(super) fn script(scene: &Scene, names: &BodyNames<'_>) -> Check {
    let mut actions: Vec<_> = scene.actions.iter().enumerate().collect();
    actions.sort_by_key(|(_, action)| action.tick);
    let mut present = BTreeMap::new();
    for (_, action) in &actions {
        if matches!(action.change, Change::Spawn | Change::Remove) {
            present.entry(&action.body).or_insert(action.change == Change::Remove);
        }
    }
    for (index, action) in actions {
        let is_present = present.entry(&action.body).or_insert(true);
        names
            .find("body", &action.body)
            .and_then(|body| change(&action.change, body, scene.settings.dimensions))
            .and_then(|()| timing(action, is_present))
            .map_err(|fault| fault.in_item("action", index).of(format_args!("action {}", index + 1)))?;
    }
    Ok(())
}

fn timing(action: &Action, is_present: &mut bool) -> Check {
    let Action { tick, body, change } = action;
    require(*tick >= 1, "tick", "must be 1 or more: tick 0 is the start")?;
    if let Change::Force { ticks, .. } | Change::Target { ticks, .. } = change {
        require(*ticks >= 1, "ticks", "must be 1 or more")?;
    }
    if *change == Change::Spawn {
        require(!*is_present, "body", format_args!("names `{body}`, which is already there at tick {tick}"))?;
    } else {
        require(*is_present, "body", format_args!("names `{body}`, which is not there at tick {tick}"))?;
    }
    *is_present = *change != Change::Remove;
    Ok(())
}

fn change(change: &Change, body: &Body, dimensions: Dimensions) -> Check {
    let needs = |kind, word: &str| {
        require(
            body.kind == kind,
            "body",
            format_args!("must name a {word} body, and `{}` is not", body.name),
        )
    };
    match *change {
        Change::Force { force, torque, .. } => {
            needs(BodyKind::Dynamic, "dynamic")?;
            FORCE.vector("force", force, dimensions)?;
            FORCE.turning("torque", torque, dimensions)
        }
        Change::Impulse { impulse, point, spin_impulse } => {
            needs(BodyKind::Dynamic, "dynamic")?;
            FORCE.vector("impulse", impulse, dimensions)?;
            PLACE.vector("point", point.unwrap_or_default(), dimensions)?;
            FORCE.turning("spin_impulse", spin_impulse, dimensions)
        }
        Change::Teleport { position, rotation, velocity, spin } => {
            bodies::motion(body, velocity.unwrap_or_default(), spin.unwrap_or_default(), dimensions)?;
            PLACE.vector("position", position.unwrap_or_default(), dimensions)?;
            ranges::rotation("rotation", rotation.unwrap_or_default(), dimensions)
        }
        Change::Target { position, rotation, .. } => {
            needs(BodyKind::Driven, "driven")?;
            PLACE.vector("position", position.unwrap_or_default(), dimensions)?;
            ranges::rotation("rotation", rotation.unwrap_or_default(), dimensions)
        }
        Change::Spawn | Change::Remove => Ok(()),
    }
}
