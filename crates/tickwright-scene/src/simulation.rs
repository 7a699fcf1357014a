use tickwright::Recording;

use crate::{Dimensions, Divergence, DrawnBody, Error, Loaded, Playback, Scene, State, dim2, dim3};

/// A running scene of either dimension.
pub struct Simulation(AnyStage);

enum AnyStage {
    Two(Box<dim2::Stage>),
    Three(Box<dim3::Stage>),
}

macro_rules! on_stage {
    ($any:expr, $stage:ident => $call:expr) => {
        match $any {
            AnyStage::Two($stage) => $call,
            AnyStage::Three($stage) => $call,
        }
    };
}

impl Simulation {
    /// Checks the scene and builds its world, at tick 0.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        Ok(Self(match scene.settings.dimensions {
            Dimensions::Two => AnyStage::Two(Box::new(dim2::Stage::new(scene)?)),
            Dimensions::Three => AnyStage::Three(Box::new(dim3::Stage::new(scene)?)),
        }))
    }

    /// A recorded world at its first tick, with the recorded changes for its script.
    pub fn replay(recording: &Recording) -> Result<Self, Error> {
        Self::playing(recording, Playback::default())
    }

    #[doc(hidden)]
    pub fn playing(recording: &Recording, playback: Playback) -> Result<Self, Error> {
        Ok(Self(match recording.dimensions() {
            2 => AnyStage::Two(Box::new(dim2::Stage::playing(recording, playback)?)),
            _ => AnyStage::Three(Box::new(dim3::Stage::playing(recording, playback)?)),
        }))
    }

    /// The world as a scene that starts now, and a sentence on each thing that was left out.
    pub fn capture(&mut self) -> Loaded {
        on_stage!(&mut self.0, stage => stage.capture())
    }

    /// How a [replay](Self::replay) differs from its recording after the latest tick, if it does.
    pub fn divergence(&self) -> Option<Divergence> {
        on_stage!(&self.0, stage => stage.divergence())
    }

    /// Starts a recording. Call it before the first tick.
    pub fn start_recording(&mut self) -> Result<(), Error> {
        on_stage!(&mut self.0, stage => stage.start_recording())
    }

    /// Starts to keep the last `seconds`, for [`clip_bytes`](Self::clip_bytes).
    pub fn start_flight_recorder(&mut self, seconds: f64) -> Result<(), Error> {
        on_stage!(&mut self.0, stage => stage.start_flight_recorder(seconds))
    }

    /// What the flight recorder holds, as a recording's file. `None` if there is no flight recorder.
    #[inline]
    pub fn clip_bytes(&self) -> Option<Vec<u8>> {
        on_stage!(&self.0, stage => Some(stage.ticker.clip()?.to_bytes()))
    }

    /// The recording's bytes that are ready since the last call, to append to its file.
    pub fn take_recorded(&mut self) -> Vec<u8> {
        on_stage!(&mut self.0, stage => stage.ticker.recorder().map(|own| own.take_bytes()).unwrap_or_default())
    }

    /// Ends the recording, and gives the rest of its bytes.
    #[must_use = "a recording without these bytes is cut off"]
    pub fn finish_recording(&mut self) -> Vec<u8> {
        on_stage!(&mut self.0, stage => stage.ticker.finish_recording())
    }

    /// Runs one tick, with its scripted actions.
    pub fn tick(&mut self) {
        on_stage!(&mut self.0, stage => drop(stage.tick()));
    }

    /// Applies the next tick's actions now, so that the tick can be timed without them.
    #[doc(hidden)]
    pub fn prepare_tick(&mut self) {
        on_stage!(&mut self.0, stage => stage.prepare_tick());
    }

    /// Runs the ticks that a frame of `seconds` brings, and shows the state after each to `watch`.
    /// Returns the seconds that the clock dropped.
    pub fn advance(&mut self, seconds: f64, watch: impl FnMut(&State<'_>)) -> f64 {
        on_stage!(&mut self.0, stage => stage.advance(seconds, watch).dropped())
    }

    /// The state after the latest tick.
    pub fn state(&self) -> State<'_> {
        on_stage!(&self.0, stage => stage.state())
    }

    /// Where to draw each body after the latest [`advance`](Self::advance), in the scene's order.
    pub fn drawn(&self) -> Vec<DrawnBody<'_>> {
        on_stage!(&self.0, stage => stage.drawn())
    }
}
