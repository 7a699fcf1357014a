//! What a recording holds so far of the world and the settings, to compare the next tick with.

use super::baseline::Baseline;
use super::change_lists::ChangeLists;
use super::dim::rapier::prelude::*;
use super::overrides::Overrides;
use super::shapes;
use super::world::WorldParts;
use crate::Settings;
use crate::recording::entry::{ColliderField, Entry};

#[derive(Clone, Default)]
pub(super) struct Journal {
    pub(super) baseline: Baseline,
    settings: Option<Settings>,
    overrides: Overrides,
    /// What the game has had that a recording can't hold.
    pub(super) gaps: Vec<&'static str>,
}

fn json(settings: &impl serde::Serialize) -> String {
    serde_json::to_string(settings).expect("settings have a stored form")
}

impl Journal {
    /// Writes what the game has changed since the last tick. `write` says whether an entry fitted.
    pub(super) fn write_changes(
        &mut self,
        world: &WorldParts,
        lists: &ChangeLists,
        settings: &Settings,
        overrides: &Overrides,
        write: &mut dyn FnMut(&Entry) -> bool,
    ) {
        let mut lacks_shape = false;
        let mut write = |entry: Entry| {
            let is_new = |fields: &[ColliderField]| matches!(fields, [ColliderField::Parent(_), ..]);
            if let Entry::Collider(id, None, fields) = &entry {
                let collider = world.colliders.get(ColliderHandle::from_raw_parts(id.0, id.1));
                lacks_shape |= is_new(fields) && collider.is_some_and(|own| !shapes::can_hold(own.shape()));
            }
            lacks_shape |= !write(&entry);
        };
        self.baseline.write_diff(world, lists, &mut write);
        if self.settings.as_ref() != Some(settings) {
            write(Entry::Settings(json(settings)));
            self.settings = Some(settings.clone());
        }
        if !is_same(&self.overrides, overrides) {
            write_overrides_diff(&self.overrides, overrides, &mut write);
        }
        for (lacking, gap) in [
            (
                lacks_shape,
                "the game has a shape that is custom, malformed or over 63 MiB, which a recording can't hold",
            ),
            (
                world.multibody_joints.iter().next().is_some(),
                "the game has multibodies, which a recording can't hold",
            ),
            (
                world.soft_bodies.iter().next().is_some(),
                "the game has soft bodies, which a recording can't hold",
            ),
        ] {
            if lacking && !self.gaps.contains(&gap) {
                self.gaps.push(gap);
            }
        }
    }

    /// A tick drops the overrides of what is gone, and so will a replay's.
    pub(super) fn take_overrides(&mut self, overrides: &Overrides) {
        if !is_same(&self.overrides, overrides) {
            self.overrides.clone_from(overrides);
        }
    }
}

/// In their order, which is quicker than looking each up.
fn is_same(before: &Overrides, now: &Overrides) -> bool {
    before.layers == now.layers
        && before.bodies.iter().eq(&now.bodies)
        && before.joints.iter().eq(&now.joints)
}

fn write_overrides_diff(before: &Overrides, now: &Overrides, write: &mut dyn FnMut(Entry)) {
    let cleared = before.bodies.keys().filter(|body| !now.bodies.contains_key(*body));
    for &body in cleared.chain(now.bodies.keys()) {
        if before.body(Some(body)) != now.body(Some(body)) {
            write(Entry::BodySettings(body.into_raw_parts(), json(now.body(Some(body)))));
        }
    }
    for (joint, steps) in now.joints.iter().filter(|&(joint, steps)| before.joints.get(joint) != Some(steps))
    {
        write(Entry::JointSteps(joint.into_raw_parts(), *steps));
    }
    if before.layers != now.layers {
        write(Entry::LayerCcd(now.layers.not_all, now.layers.off));
    }
}
