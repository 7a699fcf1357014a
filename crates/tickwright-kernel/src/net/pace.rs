//! A client's clock: how far ahead of the server it runs, and how far behind that it draws proxies.

use std::collections::VecDeque;

use super::constants::*;
use super::uplink::MOST_INPUTS;

/// The largest of the recent measurements.
#[derive(Clone, Debug, Default)]
struct Peak(VecDeque<(f64, f64)>);

impl Peak {
    fn add(&mut self, time: f64, value: f64) {
        while self.0.pop_back_if(|(_, last)| *last <= value).is_some() {}
        if self.0.back().is_none_or(|&(last, _)| last < time) {
            self.0.push_back((time, value));
        }
        while self.0.pop_front_if(|(when, _)| *when < time - JITTER_MEMORY).is_some() {}
    }

    fn get(&self) -> Option<f64> {
        self.0.front().map(|&(_, value)| value)
    }
}

/// A client stamps its packets with a clock that it never adjusts. The server says what its own tick was, less the stamp, when
/// each came. That gives the lead that is needed with no loop through the network, so the pace can't swing.
#[derive(Clone, Debug, Default)]
pub struct Pace {
    /// That clock, in ticks.
    time: f64,
    /// The length of the last frame, in ticks.
    last_frame: f64,
    offsets: Peak,
    /// How old the newest packets were on arrival, and their intervals as negative numbers.
    ages: Peak,
    intervals: Peak,
    delay: Option<f64>,
}

impl Pace {
    /// Lets some ticks of real time pass. Gives how many times as fast the client's own should, from its `present`.
    pub fn pass(&mut self, ticks: f64, present: f64) -> f64 {
        let ticks = if ticks.is_finite() { ticks.clamp(0.0, u32::MAX.into()) } else { 0.0 };
        // A frame's inputs are sent together at its end, and its first must come in time too. One long frame is a hitch.
        let frame = ticks.min(std::mem::replace(&mut self.last_frame, ticks)).clamp(1.0, MOST_INPUTS as f64);
        let lead = SPARE_LEAD + frame - 1.0;
        let behind = self.offsets.get().map_or(0.0, |offset| self.time + offset + lead - present);
        self.time += ticks;
        if let Some(age) = self.ages.get() {
            let wanted =
                (age - BUFFERED_INTERVALS * self.intervals.get().unwrap_or(0.0)).clamp(0.0, MAX_DELAY);
            let (delay, most) = (self.delay.unwrap_or(wanted), DELAY_SLEW * ticks);
            // While the client's time runs fast or slow, the proxies' need not.
            let most = most + ticks * (Self::speed(behind, ticks) - 1.0).abs();
            self.delay = Some(delay + (wanted - delay).clamp(-most, most));
        }
        Self::speed(behind, ticks)
    }

    /// A long frame makes up no more than the error.
    fn speed(behind: f64, ticks: f64) -> f64 {
        let share = (PACE_GAIN * behind.abs().max(1.0)).min(1.0 / ticks);
        (1.0 + behind * share).clamp(0.0, FASTEST_PACE)
    }

    /// How many ticks behind the present a distant proxy is drawn.
    pub fn delay(&self) -> f64 {
        self.delay.unwrap_or(0.0)
    }

    pub(crate) fn stamp(&self) -> u64 {
        self.time as u64
    }

    pub(crate) fn note_offset(&mut self, offset: i64) {
        self.offsets.add(self.time, offset as f64);
    }

    /// Notes a packet that is newer than all before it, the last of which had the tick `before`.
    pub(crate) fn note_newest(&mut self, tick: u64, before: Option<u64>, present: u64) {
        self.ages.add(self.time, present.saturating_sub(tick) as f64);
        if let Some(before) = before {
            self.intervals.add(self.time, before as f64 - tick as f64);
        }
    }

    /// After a skip, the clock no longer says what the lead should be: it may have stood still, or the server's may have.
    pub(crate) fn forget_lead(&mut self) {
        self.offsets = Peak::default();
    }

    /// Forgets what was measured of the server.
    pub(crate) fn restart(&mut self) {
        *self = Self { time: self.time, ..Self::default() };
    }
}
