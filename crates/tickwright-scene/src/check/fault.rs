//! What a check finds, and where in the scene it lies.

use std::fmt::Display;

pub(crate) type Check = Result<(), Fault>;

/// One move down the scene's tree, in the terms of the TOML format.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Branch {
    Key(&'static str),
    Index(usize),
}

#[derive(Debug)]
pub(crate) struct Fault {
    /// The way from the root to the faulty value, by which a reader finds its line.
    pub path: Vec<Branch>,
    pub cause: String,
}

impl Fault {
    /// Puts the fault inside the table at `key`.
    pub fn under(mut self, key: &'static str) -> Self {
        self.path.insert(0, Branch::Key(key));
        self
    }

    /// Puts the fault inside an item of the array at `key`.
    pub fn in_item(mut self, key: &'static str, index: usize) -> Self {
        self.path.insert(0, Branch::Index(index));
        self.under(key)
    }

    pub fn of(self, owner: impl Display) -> Self {
        Self { cause: format!("{owner}: {}", self.cause), ..self }
    }
}

/// A fault of the value at `key`; `cause` goes on from its name.
pub(crate) fn fault(key: &'static str, cause: impl Display) -> Fault {
    Fault { path: vec![Branch::Key(key)], cause: format!("`{key}` {cause}") }
}

pub(crate) fn require(holds: bool, key: &'static str, cause: impl Display) -> Check {
    if holds { Ok(()) } else { Err(fault(key, cause)) }
}
