//! A copy of a rapier.js world's shapes and motions, for the planner to judge. JavaScript keeps it up to date.
//! It is compiled once for each dimension.

mod body;
mod collider;
mod exports;
mod fast;
pub(super) mod lean;
pub(super) mod numbers;
mod parts;
#[allow(dead_code, unused_imports, reason = "the library uses more of it")]
#[path = "../../../../../crates/tickwright/src/physics/planner/mod.rs"]
mod planner;
mod shapes;
mod survey;
mod touch;
mod trail;

use super::dim;
use body::{Body, Row};
use collider::Collider;
use planner::Limits;

/// Bodies and colliders go by the index in their rapier.js handle.
#[derive(Default)]
struct Scene {
    rows: Vec<Row>,
    bodies: Vec<Body>,
    colliders: Vec<Option<Collider>>,
    /// Sorted pairs of bodies whose joint turns off their contacts.
    excused: Vec<[u32; 2]>,

    limits: Limits,
    /// How far the last survey looked ahead.
    time: f32,
    /// The colliders that were active at the last survey, and those that are not yet among the still ones.
    swept: Vec<survey::Entry>,
    still: survey::Still,
    /// Sorted pairs that may collide, and pairs of a sensor and what it may see. One of each is active.
    pairs: Vec<[u32; 2]>,
    sensed: Vec<[u32; 2]>,
    /// The colliders that have a trail.
    trailed: Vec<survey::Entry>,
    gaps: Vec<touch::Known>,
    /// How often near pairs have been listed.
    listings: u32,
}
