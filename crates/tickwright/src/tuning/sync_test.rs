use std::fmt;

/// What a sync test found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SyncVerdict {
    /// How often the game was rolled back.
    pub rollbacks: u64,
    /// The hash of the last state.
    pub hash: u64,
    /// The first tick that came out otherwise when it ran again. The test stops there.
    pub desync: Option<Desync>,
}

/// A tick that ran twice, with two results.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Desync {
    /// Its number.
    pub tick: u64,
    /// The tick that the game had been rolled back to.
    pub restored: u64,
    /// The first body that differs. `None` if only the tick's `steps` or `events` do.
    pub body: Option<String>,
    /// What differs, such as `velocity`.
    pub field: &'static str,
    /// Its value the first time and the second.
    pub values: [String; 2],
}

impl fmt::Display for Desync {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tick, restored, body, field, values: [first, again] } = self;
        write!(f, "at tick {tick}, after a rollback to {restored}, `{field}`")?;
        body.iter().try_for_each(|body| write!(f, " of `{body}`"))?;
        write!(f, " is {again}, and was {first}")
    }
}
