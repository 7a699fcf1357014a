//! What the doctor, the stress test, the sync test and the tuner are asked, and what they answer, in either dimension.
//! A `Trial`, in `dim2` or `dim3`, runs them on a copy of a world.

mod audit;
mod finding;
mod fix;
mod profile;
mod stress;
mod sync_test;
mod tuner;

pub use crate::rule::Rule;
pub use audit::{Audit, EnergyGain, Leak};
pub use finding::{Doctor, Finding, Severity};
pub use fix::{Fix, Proof, Setting};
pub use profile::{Cause, Profile};
pub use stress::{Check, Provocation, StressTest, Verdict};
pub use sync_test::{Desync, SyncVerdict};
pub use tuner::{Candidate, Tuned, Tuner};

use crate::Error;

fn check_seconds(seconds: f64) -> Result<(), Error> {
    Error::check("seconds", seconds, (0.0..=3600.0).contains(&seconds), "from 0 to 3600")
}

/// A length in metres, for a person.
pub(crate) fn length(metres: f32) -> String {
    match metres {
        1.0.. => format!("{metres:.1} m"),
        0.01.. => format!("{:.1} cm", metres * 100.0),
        _ => format!("{:.1} mm", metres * 1000.0),
    }
}
