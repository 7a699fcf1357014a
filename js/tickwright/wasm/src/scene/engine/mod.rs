//! The kernel's traits, on a mirror and the rapier.js world behind it.

mod contacts;
mod edits;
mod main_world;
mod near_pairs;
mod queue;
mod view;
mod world;

use super::{dim, mirror, numbers};
