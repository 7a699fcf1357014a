use std::fmt;
use std::str::FromStr;

use crate::Error;

/// The most steps that any setting may ask of one tick.
pub(crate) const STEP_LIMIT: u32 = 1024;

/// How a tick is cut into steps.
///
/// It parses from, and prints as, the names that the command uses:
///
/// ```
/// # use tickwright::Policy;
/// assert_eq!("fixed:4".parse(), Ok(Policy::Fixed(4)));
/// assert_eq!(Policy::default().to_string(), "local");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Policy {
    /// One call of Rapier's step, with no planning: the baseline. Fast bodies sink into each other.
    Plain,
    /// This many equal steps in every tick, from 1 to 1,024.
    Fixed(u32),
    /// The fewest equal steps, for the whole world, in which the fastest pair of moving bodies that may
    /// meet closes at most [`uniform_travel`](crate::SettingsBuilder::uniform_travel) a step. It is simple
    /// and its cost is bounded, but bodies that pass within that distance can kick each other.
    Uniform,
    /// Steps planned one by one, for the whole world. As solid as `Local`, but every body pays for a crash.
    Adaptive,
    /// One step for the world, and planned steps for each crash group alone.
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
