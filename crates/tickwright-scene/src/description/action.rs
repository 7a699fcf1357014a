use super::{Rotation, Vector};

/// One line of a scene's script.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Action {
    /// The tick at whose start it is applied. The first is 1.
    pub tick: u64,
    /// The body that it changes.
    pub body: String,
    /// What it does.
    pub change: Change,
}

impl Action {
    /// Changes `body` at the start of `tick`.
    pub fn new(tick: u64, body: impl Into<String>, change: Change) -> Self {
        Self { tick, body: body.into(), change }
    }

    /// The first tick in which it no longer acts.
    pub(crate) fn end(&self) -> u64 {
        match self.change {
            Change::Force { ticks, .. } | Change::Target { ticks, .. } => self.tick.saturating_add(ticks),
            _ => self.tick.saturating_add(1),
        }
    }
}

/// What an action does. Vectors are in world axes, and `None` keeps a value as it is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// Pushes a dynamic body for a time, on top of its constant force.
    Force {
        /// At the centre of mass.
        force: Vector,
        /// About the centre of mass.
        torque: Vector,
        /// For how many ticks.
        ticks: u64,
    },
    /// Strikes a dynamic body.
    Impulse {
        /// The linear impulse.
        impulse: Vector,
        /// Where it strikes. Default: the centre of mass.
        point: Option<Vector>,
        /// The angular impulse.
        spin_impulse: Vector,
    },
    /// Puts a body somewhere else, with no way between.
    Teleport {
        /// Its new position.
        position: Option<Vector>,
        /// Its new rotation.
        rotation: Option<Rotation>,
        /// Its new velocity.
        velocity: Option<Vector>,
        /// Its new spin.
        spin: Option<Vector>,
    },
    /// Sends a driven body to a pose at an even pace, in place of any earlier target.
    Target {
        /// Where it arrives.
        position: Option<Vector>,
        /// How it is turned then. It turns the short way round.
        rotation: Option<Rotation>,
        /// How many ticks it takes.
        ticks: u64,
    },
    /// Adds the body as the scene describes it. One that is spawned before it is removed is absent until then.
    Spawn,
    /// Removes the body and its joints.
    Remove,
}
