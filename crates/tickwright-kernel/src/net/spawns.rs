//! Knows a body again when a replay makes it anew, under another handle.

use crate::{BodyId, Map};

/// What made a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Maker {
    /// The game's callback for a tick.
    Tick,
    /// A dated edit, by its number.
    Edit(u64),
    /// Something that a replay does not do again.
    Other,
}

/// The tick, the maker, and how many bodies that had made before it.
type Birth = (u64, Maker, usize);

/// What a body was before a rollback undid it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unmade {
    /// The id under which it was tracked.
    pub id: Option<u64>,
    /// Its place among the players.
    pub player: Option<usize>,
}

/// The bodies that were made in the ticks that can still be rolled back.
#[derive(Clone, Debug, Default)]
pub struct Spawns {
    births: Map<BodyId, Birth>,
    unmade: Vec<(Birth, Unmade)>,
}

impl Spawns {
    /// Takes recent bodies in the order in which they were made. Gives those that are new, each with what it was before.
    pub fn note(
        &mut self,
        tick: u64,
        maker: Maker,
        bodies: impl Iterator<Item = BodyId>,
    ) -> Vec<(BodyId, Unmade)> {
        let mut new = Vec::new();
        for body in bodies {
            let birth = (tick, maker, new.len());
            if !self.births.contains_key(&body) {
                self.births.insert(body, birth);
                let before =
                    self.unmade.extract_if(.., |(own, _)| *own == birth && maker != Maker::Other).next();
                new.push((body, before.map(|(_, unmade)| unmade).unwrap_or_default()));
            }
        }
        new
    }

    /// Goes back to a tick. It asks what each body was that was made later.
    pub fn rewind(&mut self, tick: u64, mut unmake: impl FnMut(BodyId) -> Unmade) {
        let later = self.births.extract_if(.., |_, birth| birth.0 > tick);
        self.unmade.extend(later.map(|(body, birth)| (birth, unmake(body))));
    }

    /// The bodies that the replay has not made again.
    pub fn take_unmade(&mut self) -> impl Iterator<Item = Unmade> + use<> {
        std::mem::take(&mut self.unmade).into_iter().map(|(_, unmade)| unmade)
    }

    /// Forgets the bodies that were made up to a tick.
    pub fn forget_until(&mut self, tick: u64) {
        self.births.retain(|_, birth| birth.0 > tick);
    }
}
