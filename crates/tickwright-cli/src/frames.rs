//! Made-up frame times.

use std::str::FromStr;

/// One frame in this many is a hitch.
const HITCH_ODDS: u32 = 25;

#[derive(Clone, Copy, Debug)]
pub enum FrameRate {
    Steady(f64),
    /// Frames of 2 to 40 ms, and hitches of 0.1 to 0.4 s among them; the same ones in every run.
    Jitter,
}

impl FromStr for FrameRate {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "jitter" {
            return Ok(Self::Jitter);
        }
        let rate = text.parse().ok().filter(|rate| (0.01..=100_000.0).contains(rate));
        rate.map(Self::Steady).ok_or("use a number from 0.01 to 100000, or `jitter`")
    }
}

/// One frame, in seconds.
pub struct FrameTime {
    pub length: f64,
    /// From the start of the first frame to the end of this one.
    pub end: f64,
}

impl FrameRate {
    /// Frames without end.
    pub fn frames(self) -> impl Iterator<Item = FrameTime> {
        let mut random = fastrand::Rng::with_seed(1);
        let mut microseconds = 0;
        (1u64..).map(move |count| match self {
            Self::Steady(rate) => FrameTime { length: rate.recip(), end: count as f64 / rate },
            Self::Jitter => {
                let is_hitch = random.u32(..HITCH_ODDS) == 0;
                let length = random.u64(if is_hitch { 100_000..400_000 } else { 2_000..40_000 });
                microseconds += length;
                FrameTime { length: length as f64 / 1e6, end: microseconds as f64 / 1e6 }
            }
        })
    }
}
