use std::fmt;
use std::str::FromStr;

use crate::Error;

/// The most steps that any setting may ask of one tick.
pub(crate) const STEP_LIMIT: u32 = 1024;

/// How a tick is divided into substeps, each of which is one call of Rapier's step.
///
/// A policy parses from, and prints as, the name that the command uses for it:
///
/// ```
/// # use tickwright::Policy;
/// assert_eq!("fixed:4".parse(), Ok(Policy::Fixed(4)));
/// assert_eq!(Policy::default().to_string(), "local");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Policy {
    /// Rapier's step is called once, with no planning. This is the baseline, in which fast bodies sink into
    /// each other.
    Plain,
    /// The whole world takes this many equal substeps in every tick, from 1 to 1,024.
    Fixed(u32),
    /// The whole world takes equal substeps. It takes the fewest in which the fastest pair of moving bodies
    /// that may meet closes by at most [`uniform_travel`](crate::SettingsBuilder::uniform_travel) in each.
    /// This is simple and its cost is bounded, but bodies that pass within that distance can deflect each
    /// other.
    Uniform,
    /// The whole world takes substeps that are planned one at a time, from each fast pair's time of impact.
    /// This is as solid as `Local`, but a collision anywhere makes every body take the extra substeps.
    Adaptive,
    /// Each group of bodies in a fast collision takes planned substeps by itself, and the rest of the world
    /// takes one step.
    #[default]
    Local,
}

impl FromStr for Policy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text {
            "plain" => Ok(Self::Plain),
            "uniform" => Ok(Self::Uniform),
            "adaptive" => Ok(Self::Adaptive),
            "local" => Ok(Self::Local),
            _ => text
                .strip_prefix("fixed:")
                .and_then(|steps| steps.parse().ok())
                .filter(|steps| (1..=STEP_LIMIT).contains(steps))
                .map(Self::Fixed)
                .ok_or_else(|| Error::UnknownPolicy(text.to_owned())),
        }
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain => f.pad("plain"),
            Self::Fixed(steps) => f.pad(&format!("fixed:{steps}")),
            Self::Uniform => f.pad("uniform"),
            Self::Adaptive => f.pad("adaptive"),
            Self::Local => f.pad("local"),
        }
    }
}
