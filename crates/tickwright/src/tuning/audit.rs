use serde::Serialize;

/// The faults of a run that overlap does not show. Its names are the game's, as they are.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The largest gain that [`Rule::EnergyGain`](super::Rule::EnergyGain) would report.
    pub energy_gain: Option<EnergyGain>,
    /// Each body that went through the level, in the order that they did.
    pub leaks: Vec<Leak>,
}

/// Energy that came to bodies which nothing drives.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EnergyGain {
    /// How much.
    pub joules: f64,
    /// The body that gained the most.
    pub body: String,
    /// The tick by which it had come. The first is 1.
    pub tick: u64,
}

/// A body that went in at one side of the level, and came out at the other.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Leak {
    /// Its name.
    pub body: String,
    /// The name of what it went through.
    pub through: String,
    /// The tick in which it came out. The first is 1.
    pub tick: u64,
}
