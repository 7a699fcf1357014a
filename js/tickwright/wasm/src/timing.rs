//! The clock's exports.

use tickwright_kernel::clock::{Clock, Due, rate_of};

/// A clock, and what its last frame came to.
#[derive(Default)]
struct Timing {
    clock: Clock,
    due: Due,
}

#[unsafe(no_mangle)]
extern "C" fn clock_new() -> Box<Timing> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn clock_free(_: Box<Timing>) {}

/// Gives the ticks of `dt` that are due.
#[unsafe(no_mangle)]
extern "C" fn clock_advance(
    timing: &mut Timing,
    seconds: f64,
    dt: f32,
    most: u32,
    scale: f64,
    paused: bool,
) -> u32 {
    (timing.clock.scale, timing.clock.paused) = (scale, paused);
    timing.due = rate_of(dt).map_or(Due::default(), |hz| timing.clock.advance(seconds, hz, most));
    timing.due.ticks
}

#[unsafe(no_mangle)]
extern "C" fn clock_dropped(timing: &Timing) -> f64 {
    timing.due.dropped
}

#[unsafe(no_mangle)]
extern "C" fn clock_blend(timing: &Timing) -> f32 {
    timing.clock.blend()
}

#[unsafe(no_mangle)]
extern "C" fn clock_request_tick(timing: &mut Timing) {
    timing.clock.request_tick();
}
