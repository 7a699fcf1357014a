//! Every figure that is ever in a recording's world, as it first looks.

use std::collections::HashMap;

use tickwright::{Drawing, Recording};
use tickwright_scene::Playback;

use super::super::Stage;
use super::super::library::Ticker;
use super::super::library::rapier::prelude::RigidBodyHandle;
use super::figures;
use super::play::Owner;
use crate::Failure;
use crate::looks::Looks;

#[derive(Default)]
pub(super) struct RecordedFigures {
    pub owners: Vec<Owner>,
    pub places: HashMap<Owner, usize>,
    pub looks: Looks,
}

impl RecordedFigures {
    /// Makes the recorded changes with no steps between them, which gives the same handles.
    pub fn of(recording: &Recording, near: u64, ticks: u64) -> Result<Self, Failure> {
        let mut stage = Stage::playing(recording, Playback { near, policy: None, is_shown: true })?;
        let last = (stage.ticker.ticks() + ticks).min(recording.ticks());
        let mut all_figures = Self::default();
        loop {
            let Stage { world, ticker, .. } = &stage;
            for (handle, collider) in world.colliders.iter() {
                let owner = Owner::new(collider.parent(), handle);
                if all_figures.places.contains_key(&owner) || owner.pose(world).is_none() {
                    continue;
                }
                let (name, drawing) = match owner {
                    Owner::Body(body) => {
                        (stage.name(body).unwrap_or_default().to_owned(), drawing(ticker, body))
                    }
                    Owner::Loose(_) => (format!("collider{}", handle.into_raw_parts().0), Drawing::default()),
                };
                figures::add(&mut all_figures.looks, world, owner, name, drawing);
                all_figures.places.insert(owner, all_figures.owners.len());
                all_figures.owners.push(owner);
            }
            if ticker.ticks() >= last {
                return Ok(all_figures);
            }
            stage.tick();
        }
    }
}

/// `BodySettings` exposes its values only through serde.
fn drawing(ticker: &Ticker, body: RigidBodyHandle) -> Drawing {
    serde_json::from_value(serde_json::json!(ticker.body_settings(body))["drawing"].take())
        .unwrap_or_default()
}
