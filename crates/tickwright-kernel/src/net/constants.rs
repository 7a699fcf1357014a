//! Every number that prediction decides by. Those of the wire format are in `physics/net/quantized.rs`.

/// Ticks. A client may be this far ahead of the last state that it can use, and a server keeps inputs this far ahead.
pub const WINDOW: u64 = 120;
/// Ticks. A state may trail the newest by this much, and still correct its body.
pub(crate) const TRAILING: u64 = 20;
/// Ticks. A packet that is further ahead of all that is known needs others to bear it out.
pub(crate) const LONGEST_LEAP: u64 = 30;
/// How many packets in a row, of rising ticks, make a client believe in a leap: forwards, and back, which stragglers can look like.
pub(crate) const WITNESSES: [u32; 2] = [3, 10];
/// Ticks. Each of those is no further from the one before, which allows for a server that seldom sends.
pub(crate) const WITNESS_GAP: u64 = 600;
/// No tick is higher, so that each is exact as an `f64`.
pub const MAX_TICK: u64 = 1 << 52;

/// Ticks. The client's lead and its jitter buffer go by the worst that was measured in this time.
pub(crate) const JITTER_MEMORY: f64 = 120.0;
/// Ticks of lead beyond the slowest packet: one since an input must come before its tick, and one for a lost packet.
pub(crate) const SPARE_LEAD: f64 = 2.0;
/// How much faster the client's time runs for each tick that it is behind. A larger error counts by its square.
pub(crate) const PACE_GAIN: f64 = 0.03;
/// The most that the client's time runs, as a multiple of real time.
pub(crate) const FASTEST_PACE: f64 = 4.0;
/// The jitter buffer holds this many of the server's intervals, so that one lost packet leaves it a state to go to.
pub(crate) const BUFFERED_INTERVALS: f64 = 2.0;
/// Ticks for each tick. The delay of proxies changes no faster, or they would be seen to change speed.
pub(crate) const DELAY_SLEW: f64 = 0.05;
/// Ticks. The most that proxies are drawn behind the present.
pub const MAX_DELAY: f64 = 60.0;
/// Ticks. A server repeats a client's last input for this long, and then gives none.
pub(crate) const INPUT_HOLD: u64 = 15;

/// A simulated body becomes a proxy at this many radii, so that one at the edge does not change back and forth.
pub(crate) const EXIT_RADII: f32 = 1.2;
/// A body leaves a client's interest at this many times the distance at which it enters.
pub(crate) const LEAVING_RADII: f32 = 1.1;
/// Seconds. A proxy coasts for this long past its last state, and then waits.
pub(crate) const MAX_COAST: f32 = 0.5;
/// Seconds. A moving proxy that is not heard of for this long has left.
pub(crate) const SILENCE: f32 = 1.0;
/// Ticks. A server that has told of all its bodies this long after a body was tracked does not have that one.
pub(crate) const SPAWN_GRACE: u64 = 6;
/// Ticks. A body that woke between two states is taken to have done so no longer before the second.
pub(crate) const WAKING_TICKS: u64 = 6;
/// Metres a second. A slower body that the server has not told of stays where it is, as a proxy.
pub(crate) const RESTING_SPEED: f32 = 0.5;
/// The share of its error that a proxy makes up in a tick.
pub(crate) const CATCH_UP: f32 = 0.25;
/// Metres. A proxy that is out by more jumps.
pub(crate) const TELEPORT_DISTANCE: f32 = 4.0;
/// Metres, and radians. A proxy that is out by less is there, and a sleeper that is out by less is left asleep.
pub(crate) const NEAR: f32 = 1e-3;
/// Metres, and radians. No less counts as a mismatch with a state that was quantized.
pub(crate) const QUANTIZED_TOLERANCE: f32 = 2e-3;
/// Seconds. An error of velocity counts as the distance that it makes in this time.
pub(crate) const MISMATCH_TIME: f32 = 0.1;
/// Seconds in which a jump in a drawn pose falls to a third, and the metres beyond which it is shown at once.
pub(crate) const FADE_TIME: f32 = 0.15;
pub(crate) const LONGEST_FADE: f32 = 10.0;

/// Metres. A body this far from the client is sent half as often as one beside it.
pub(crate) const HALF_PRIORITY_DISTANCE: f32 = 30.0;
/// A share of the radius of interest. A moving body that is further is sent with less precision.
pub(crate) const FINE_SHARE: f32 = 0.4;
/// How much sooner a body is sent if it has entered, woken or left.
pub(crate) const NEWS_PRIORITY: f32 = 8.0;
/// How many bodies may have left a client that has not acknowledged it, before the server gives up on that client.
pub(crate) const MOST_LEAVERS: usize = 1 << 14;
/// How many ids a client keeps states for before the game has given them bodies.
pub(crate) const MOST_STRANGERS: usize = 1 << 16;
