//! The scene in two dimensions.

/// The name that a function is exported under.
macro_rules! exported {
    ($name:literal) => {
        concat!("dim2_", $name)
    };
}

mod dim;
#[cfg(feature = "net")]
#[path = "../net/mod.rs"]
mod net;
#[path = "../numbers.rs"]
pub(crate) mod numbers;
#[cfg(feature = "dim2")]
#[path = "../scene/mod.rs"]
mod scene;
#[cfg(feature = "dim2")]
mod shapes;
