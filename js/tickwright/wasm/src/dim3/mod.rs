//! The scene in three dimensions.

/// The name that a function is exported under.
macro_rules! exported {
    ($name:literal) => {
        concat!("dim3_", $name)
    };
}

mod dim;
#[path = "../scene/mod.rs"]
mod scene;
mod shapes;
