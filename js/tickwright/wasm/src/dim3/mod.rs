//! The scene in three dimensions.

/// The name that a function is exported under.
macro_rules! exported {
    ($name:literal) => {
        concat!("dim3_", $name)
    };
}

mod dim;
#[cfg(feature = "net")]
#[path = "../net/mod.rs"]
mod net;
#[path = "../numbers.rs"]
pub(crate) mod numbers;
#[cfg(feature = "dim3")]
#[path = "../scene/mod.rs"]
mod scene;
#[cfg(feature = "dim3")]
mod shapes;
