//! The scene in two dimensions.

/// The name that a function is exported under.
macro_rules! exported {
    ($name:literal) => {
        concat!("dim2_", $name)
    };
}

mod dim;
#[path = "../scene/mod.rs"]
mod scene;
mod shapes;
