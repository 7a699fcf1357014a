//! A small game, and a bad network.

pub mod game;
pub mod link;
