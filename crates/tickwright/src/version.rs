//! The versions that recordings and snapshots name as their maker.

pub(crate) const LIBRARY: &str = env!("CARGO_PKG_VERSION");

pub(crate) const ENGINE: &str = cfg_select! {
    feature = "tick3" => rapier3d::VERSION,
    feature = "tick2" => rapier2d::VERSION,
    _ => "none",
};
