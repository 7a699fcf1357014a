//! What one pass over a recording's entries finds out about it, and what that pass refuses.

use std::collections::{HashMap, HashSet};

use super::entry::Entry;
use super::hazards::{self, require};
use super::values::Id;
use crate::body_settings::check_min_steps;
use crate::{BodySettings, Settings};

/// Of bodies, colliders and joints at one time, each; and of names in all.
const MAX_THINGS: usize = 1 << 20;
const MAX_TEXT: usize = 1024;
const MAX_GAPS: usize = 32;

#[derive(Default)]
pub(super) struct Summary {
    /// Zero until the first entry.
    pub(super) dimensions: u8,
    pub(super) library: String,
    pub(super) engine: String,
    /// How many ticks are whole, with tick 0.
    pub(super) ticks: u64,
    pub(super) ended: bool,
    pub(super) gaps: Vec<String>,
    /// In the order of their first mention.
    pub(super) names: indexmap::IndexSet<String>,
    /// Each named body's place in `names`.
    pub(super) named: HashMap<Id, usize>,
    text: usize,
    /// The bodies and colliders that are there now.
    present: [HashSet<Id>; 2],
    joints: HashSet<Id>,
}

impl Summary {
    pub(super) fn read(&mut self, entry: Entry) -> Result<(), String> {
        require(!self.ended, "it goes on after its end")?;
        require(matches!(entry, Entry::Start { .. }) == (self.dimensions == 0), "its start is out of place")?;
        hazards::check(&entry, self.dimensions)?;
        let short = |text: &str| require(text.len() <= MAX_TEXT, "a text is over the limit of 1,024 bytes");
        let [bodies, colliders] = &mut self.present;
        match entry {
            Entry::Start { dimensions, library, engine } => {
                require(matches!(dimensions, 2 | 3), "it has neither two dimensions nor three")?;
                short(&library).and(short(&engine))?;
                (self.dimensions, self.library, self.engine) = (dimensions, library, engine);
            }
            Entry::Tick { .. } => self.ticks += 1,
            Entry::End => self.ended = true,
            Entry::Gap(text) => {
                short(&text)?;
                self.gaps.extend((self.gaps.len() < MAX_GAPS).then_some(text));
            }
            Entry::Name(body, name) => {
                short(&name)?;
                self.text += if self.names.contains(&name) { 0 } else { name.len() };
                self.named.insert(body, self.names.insert_full(name).0);
                require(self.text <= 32 << 20, "its names are over the limit of 32 MiB")?;
            }
            Entry::Settings(json) => stored::<Settings>(&json)?,
            Entry::BodySettings(_, json) => stored::<BodySettings>(&json)?,
            Entry::JointSteps(_, steps) => check_min_steps(steps).map_err(|error| error.to_string())?,
            Entry::Body(body, _) => _ = bodies.insert(body),
            Entry::Collider(collider, ..) => _ = colliders.insert(collider),
            Entry::Joint { id, .. } => _ = self.joints.insert(id),
            Entry::RemoveBody(body) => _ = bodies.remove(&body),
            Entry::RemoveCollider(collider) => _ = colliders.remove(&collider),
            Entry::RemoveJoint { id, .. } => _ = self.joints.remove(&id),
            Entry::World(_) | Entry::Input(_) | Entry::LayerCcd(..) | Entry::Weigh(..) => {}
        }
        let most = [bodies.len(), colliders.len(), self.joints.len(), self.named.len(), self.names.len()];
        require(
            most.into_iter().all(|count| count <= MAX_THINGS),
            "it has over the limit of 1,048,576 bodies, colliders, joints or names",
        )
    }

    pub(super) fn finish(&mut self) {
        (self.present, self.joints) = Default::default();
    }
}

fn stored<T: serde::de::DeserializeOwned>(json: &str) -> Result<(), String> {
    require(json.len() <= 16 * MAX_TEXT, "its settings are too long")?;
    serde_json::from_str::<T>(json).map(drop).map_err(|error| format!("its settings are wrong: {error}"))
}
