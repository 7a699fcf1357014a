//! What one pass over a recording's entries finds out about it, and what that pass refuses.

use std::collections::{HashMap, HashSet};

use super::cursor::Keyframe;
use super::entry::Entry;
use super::hazards::{self, require};
use super::values::Id;
use crate::body_settings::check_min_steps;
use crate::{BodySettings, Settings};

/// Of bodies, colliders and joints at one time, each; and of names in all.
const MAX_THINGS: usize = 1 << 20;
const MAX_TEXT: usize = 1024;
const MAX_GAPS: usize = 32;
const MAX_FIRST_TICK: u64 = 1 << 53;

#[derive(Default)]
pub(super) struct Summary {
    /// Zero until the first entry.
    pub(super) dimensions: u8,
    pub(super) library: String,
    pub(super) engine: String,
    /// The number of the last whole tick, once there is one.
    pub(super) last_tick: Option<u64>,
    /// How many entries end a tick or a keyframe.
    pub(super) ends: u64,
    /// Those that are whole. The first is the recording's start.
    pub(super) keyframes: Vec<Keyframe>,
    /// The one that is being read.
    keyframe: Option<Keyframe>,
    /// Whether it starts in the middle of a game, and whether it has a snapshot of that moment.
    pub(super) starts_late: bool,
    pub(super) has_snapshot: bool,
    pub(super) has_motion: bool,
    pub(super) is_unfinished: bool,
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
    /// The tick whose entries are being read.
    pub(super) fn tick(&self) -> u64 {
        self.keyframe.map_or(self.last_tick.map_or(0, |last| last + 1), |keyframe| keyframe.tick)
    }

    /// `after` is the block and the offset at which the entry ends.
    pub(super) fn read(&mut self, entry: Entry, after: (usize, usize)) -> Result<(), String> {
        require(
            !self.ended && (!self.is_unfinished || matches!(entry, Entry::End)),
            "it goes on after its end",
        )?;
        require(matches!(entry, Entry::Start { .. }) == (self.dimensions == 0), "its start is out of place")?;
        hazards::check(&entry, self.dimensions)?;
        let short = |text: &str| require(text.len() <= MAX_TEXT, "a text is over the limit of 1,024 bytes");
        let tick = self.tick();
        let [bodies, colliders] = &mut self.present;
        match entry {
            Entry::Start { dimensions, library, engine } => {
                require(matches!(dimensions, 2 | 3), "it has neither two dimensions nor three")?;
                short(&library).and(short(&engine))?;
                (self.dimensions, self.library, self.engine) = (dimensions, library, engine);
            }
            Entry::Keyframe(tick) => {
                let is_due = self.last_tick.map_or(tick <= MAX_FIRST_TICK, |last| tick == last);
                require(is_due && self.keyframe.is_none(), "a keyframe is out of place")?;
                require(self.keyframes.len() < MAX_THINGS, "it has too many keyframes")?;
                self.starts_late |= self.last_tick.is_none();
                self.keyframe =
                    Some(Keyframe { tick, block: after.0, offset: after.1, ends_before: self.ends });
            }
            Entry::Tick { .. } => {
                let start = self.last_tick.is_none().then(Keyframe::default);
                self.keyframes.extend(self.keyframe.take().or(start));
                (self.last_tick, self.ends) = (Some(tick), self.ends + 1);
            }
            Entry::Unfinished => {
                require(
                    self.last_tick.is_some() && self.keyframe.is_none(),
                    "its last tick is out of place",
                )?;
                (self.is_unfinished, self.ends) = (true, self.ends + 1);
            }
            Entry::Snapshot(_) => self.has_snapshot |= self.last_tick.is_none(),
            Entry::Steps(_) => self.has_motion = true,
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
            Entry::World(_)
            | Entry::Input(_)
            | Entry::LayerCcd(..)
            | Entry::Weigh(..)
            | Entry::Hooks(_)
            | Entry::Motions(_) => {}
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
