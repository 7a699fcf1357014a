//! Every figure that is ever in a recording's world, as it first looks.

use std::collections::HashMap;

use tickwright::{Drawing, Recording};

use super::super::library::rapier::prelude::RigidBodyHandle;
use super::super::library::{Replay, Ticker};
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
    /// Makes the recorded changes with no ticks between them, which gives the same handles.
    pub fn of(recording: &Recording, ticks: u64) -> Result<Self, Failure> {
        let (mut replay, mut world, mut ticker) = Replay::start(recording)?;
        let mut all_figures = Self::default();
        loop {
            for (handle, collider) in world.colliders.iter() {
                let owner = Owner::new(collider.parent(), handle);
                if all_figures.places.contains_key(&owner) || owner.pose(&world).is_none() {
                    continue;
                }
                let (name, drawing) = match owner {
                    Owner::Body(body) => (
                        replay
                            .name(body)
                            .map_or_else(|| format!("body{}", body.into_raw_parts().0), str::to_owned),
                        drawing(&ticker, body),
                    ),
                    Owner::Loose(_) => (format!("collider{}", handle.into_raw_parts().0), Drawing::default()),
                };
                figures::add(&mut all_figures.looks, &world, owner, name, drawing);
                all_figures.places.insert(owner, all_figures.owners.len());
                all_figures.owners.push(owner);
            }
            if replay.tick() >= ticks || !replay.prepare(&mut world, &mut ticker) {
                return Ok(all_figures);
            }
        }
    }
}

/// `BodySettings` exposes its values only through serde.
fn drawing(ticker: &Ticker, body: RigidBodyHandle) -> Drawing {
    serde_json::from_value(serde_json::json!(ticker.body_settings(body))["drawing"].take())
        .unwrap_or_default()
}
