//! Keeps one packet with a wild tick from making all the honest ones look old.

use super::constants::{LONGEST_LEAP, WINDOW, WITNESS_GAP, WITNESSES};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Admission {
    Refused,
    Admitted,
    /// The server's ticks are far behind what was believed, so all that was heard before is void.
    Restarted,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Gate {
    /// The newest tick that was admitted.
    pub(crate) newest: Option<u64>,
    /// The last tick of a run of wild ones that agree, and how many they are.
    doubted: Option<(u64, u32)>,
}

impl Gate {
    pub(crate) fn admit(&mut self, tick: u64, present: u64) -> Admission {
        let newest = *self.newest.get_or_insert(tick);
        if tick + WINDOW >= newest && tick <= newest.max(present) + LONGEST_LEAP {
            (self.newest, self.doubted) = (Some(newest.max(tick)), None);
            return Admission::Admitted;
        }
        let count = match self.doubted {
            Some((last, count)) if last.abs_diff(tick) <= WITNESS_GAP => count + u32::from(tick > last),
            _ => 1,
        };
        self.doubted = Some((tick, count));
        if count < WITNESSES[usize::from(tick < newest)] {
            return Admission::Refused;
        }
        (self.newest, self.doubted) = (Some(tick), None);
        if tick < newest { Admission::Restarted } else { Admission::Admitted }
    }
}
