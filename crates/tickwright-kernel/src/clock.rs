//! Frame times in; ticks, blend and dropped time out.

use crate::constants::NEARLY_DUE;

/// Counts time in ticks, and keeps only the part of a tick that has not run yet, so that rounding does not
/// grow with the length of the game.
#[derive(Clone, Debug)]
pub struct Clock {
    pending: f64,
    /// Seconds of game time for each second of frames.
    pub scale: f64,
    /// Whether frames pass no time.
    pub paused: bool,
    requested: u32,
}

/// What one frame's time comes to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Due {
    /// The ticks to run.
    pub ticks: u32,
    /// Seconds of game time that will never be simulated.
    pub dropped: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { pending: 0.0, scale: 1.0, paused: false, requested: 0 }
    }
}

impl Clock {
    /// Takes a frame's time. One that is negative or not finite counts as zero.
    pub fn advance(&mut self, seconds: f64, hz: f64, max_ticks: u32) -> Due {
        let passed = seconds * self.scale * hz;
        if passed.is_finite() && passed > 0.0 && !self.paused {
            self.pending += passed;
        }
        let whole = (self.pending + NEARLY_DUE).floor().max(0.0);
        self.pending -= whole;
        let timed = whole.min(max_ticks.into()) as u32;
        let extra = self.requested.min(max_ticks - timed);
        self.requested -= extra;
        Due { ticks: timed + extra, dropped: (whole - f64::from(timed)) / hz }
    }

    /// Makes the next frame run one more tick.
    pub fn request_tick(&mut self) {
        self.requested = self.requested.saturating_add(1);
    }

    /// How far the frame is from the last tick to the next, from 0 to 1.
    pub fn blend(&self) -> f32 {
        self.pending.clamp(0.0, 1.0) as f32
    }
}

/// The tick rate that a world's `dt` stands for: 60 for the `f32` nearest to a sixtieth, not 59.999997.
pub fn rate_of(dt: f32) -> Option<f64> {
    let rate = 1.0 / f64::from(dt);
    let whole = rate.round();
    let rate = if (1.0 / whole) as f32 == dt { whole } else { rate };
    (rate.is_finite() && rate > 0.0).then_some(rate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_hours_of_frames_give_the_exact_number_of_ticks() {
        for (fps, hz) in [(144_u32, 60_u32), (60, 60), (25, 60), (45, 128)] {
            let mut clock = Clock::default();
            let ticks: u32 =
                (0..36_000 * fps).map(|_| clock.advance(1.0 / f64::from(fps), hz.into(), 5).ticks).sum();
            assert_eq!(ticks, 36_000 * hz, "{fps} frames a second");
        }
    }

    #[test]
    fn frames_at_the_tick_rate_run_one_tick_each() {
        let mut clock = Clock::default();
        assert!((0..100_000).all(|_| clock.advance(1.0 / 60.0, 60.0, 5).ticks == 1));
    }

    #[test]
    fn a_long_frame_drops_time_and_the_next_is_normal() {
        let mut clock = Clock::default();
        let due = clock.advance(120.0, 60.0, 5);
        assert_eq!(due.ticks, 5);
        assert!((due.dropped - (120.0 - 5.0 / 60.0)).abs() < 1e-9);
        assert_eq!(clock.advance(1.0 / 60.0, 60.0, 5), Due { ticks: 1, dropped: 0.0 });
    }

    #[test]
    fn bad_times_leave_the_clock_as_it_was() {
        let mut clock = Clock::default();
        clock.advance(0.5 / 60.0, 60.0, 5);
        for bad in [f64::NAN, -1.0, f64::INFINITY, f64::NEG_INFINITY, f64::MAX] {
            assert_eq!(clock.advance(bad, 60.0, 5), Due::default());
        }
        assert_eq!(clock.advance(0.5 / 60.0, 60.0, 5).ticks, 1);
    }

    #[test]
    fn a_rate_is_read_from_dt() {
        assert_eq!(rate_of(1.0 / 60.0), Some(60.0));
        assert_eq!(rate_of(0.02), Some(50.0));
        assert_eq!(rate_of(0.4), Some(1.0 / f64::from(0.4_f32)));
        assert_eq!([0.0, -1.0, f32::NAN, f32::INFINITY].map(rate_of), [None; 4]);
    }
}
