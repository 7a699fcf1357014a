//! What the doctor, the stress test, the sync test and the tuner are asked, and what they answer, in either dimension.
//! A `Trial`, in `dim2` or `dim3`, runs them on a copy of a world.

mod audit;
mod finding;
mod profile;
mod stress;
mod sync_test;
mod tuner;

pub use crate::rule::Rule;
pub use audit::{Audit, EnergyGain, Leak};
pub use finding::{Doctor, Finding, Severity};
pub use profile::{Cause, Profile};
pub use stress::{Check, Provocation, StressTest, Verdict};
pub use sync_test::{Desync, SyncVerdict};
pub use tuner::{Candidate, Tuned, Tuner};

use crate::Error;

fn check_seconds(seconds: f64) -> Result<(), Error> {
    Error::check("seconds", seconds, (0.0..=3600.0).contains(&seconds), "from 0 to 3600")
}
