//! The scene in two dimensions.

/// The name that a function is exported under.
macro_rules! exported {
    ($name:literal) => {
        concat!("dim2_", $name)
    };
}

mod dim;
#[path = "../../../../../crates/tickwright/src/dim2/geometry.rs"]
mod geometry;
#[path = "../scene/mod.rs"]
mod scene;
mod shapes;
