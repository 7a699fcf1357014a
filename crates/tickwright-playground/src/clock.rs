//! The library's clock, to pace the playing of ticks that have already run.

use serde::Serialize;
use tickwright::dim3::Ticker;
use tickwright::dim3::rapier::prelude::PhysicsWorld;
use tickwright::{Error, Policy, Settings};

/// A ticker with an empty world.
#[derive(Default)]
pub struct Clock {
    ticker: Ticker,
    world: PhysicsWorld,
}

#[derive(Serialize)]
pub struct Due {
    ticks: u32,
    blend: f32,
    dropped: f64,
}

impl Clock {
    pub fn advance(&mut self, seconds: f64, hz: f64, max_ticks: u32) -> Result<Due, Error> {
        let settings = Settings::builder().hz(hz).max_ticks_per_frame(max_ticks).policy(Policy::Plain);
        self.ticker.set_settings(settings.build()?);
        let frame = self.ticker.advance(&mut self.world, seconds, |_| {});
        Ok(Due { ticks: frame.ticks(), blend: frame.blend(), dropped: frame.dropped() })
    }

    /// Forgets the part of a tick that has passed.
    pub fn reset(&mut self) {
        self.ticker = Ticker::default();
    }
}
