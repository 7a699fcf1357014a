//! Compiles the Rust snippets of the README and the manual as doctests.

#![cfg(doctest)]

#[doc = include_str!("../../../README.md")]
mod readme {}

#[doc = include_str!("../../../docs/adopting.md")]
mod adopting {}

#[doc = include_str!("../../../docs/characters.md")]
mod characters {}

#[doc = include_str!("../../../docs/events.md")]
mod events {}

#[doc = include_str!("../../../docs/loop.md")]
mod frame_loop {}

#[doc = include_str!("../../../docs/multiplayer.md")]
mod multiplayer {}
#[doc = include_str!("../../../docs/prediction.md")]
mod prediction {}

#[doc = include_str!("../../../docs/recordings.md")]
mod recordings {}

#[doc = include_str!("../../../docs/settings.md")]
mod settings {}

#[doc = include_str!("../../../docs/doctor.md")]
mod doctor {}

#[doc = include_str!("../../../docs/cuts.md")]
mod cuts {}

#[doc = include_str!("../../../docs/seams.md")]
mod seams {}

#[doc = include_str!(concat!(env!("OUT_DIR"), "/tutorial.md"))]
mod tutorial {}
