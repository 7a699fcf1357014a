//! A client runs ahead of the server, and is put right by it.

use tickwright::Error;
use tickwright::dim3::{Correction, Frame, Predictor};

use super::level::{self, CARS, Level};
use super::rules::{Input, Rules, driver};

pub struct Client {
    pub level: Level,
    pub predictor: Predictor<Rules>,
    pub car: usize,
    pub shots: u32,
}

impl Client {
    pub fn new(car: usize) -> Result<Self, Error> {
        let mut level = level::load();
        let mut predictor = Predictor::new(Rules::new(&level, car));
        (0..).zip(&level.bodies).for_each(|(id, &body)| predictor.track(id, body));
        predictor.simulate_near([level.bodies[car]], 25.0)?;
        predictor.set_tolerance(0.01)?;
        level.ticker.set_smoothing(0.1, 3.0)?;
        Ok(Self { level, predictor, car, shots: 0 })
    }

    /// Afterwards a game draws each enabled body at `ticker.pose`, and plays a sound for each event that is not `replayed`.
    pub fn frame(&mut self, seconds: f64) -> (Correction, Frame) {
        let target = self.furthest_car();
        let Level { world, ticker, bodies, .. } = &mut self.level;
        let correction = self.predictor.reconcile(world, ticker);
        ticker.set_paused(self.predictor.server_tick().is_none());

        let (own, view) = (world.bodies[bodies[self.car]].clone(), self.predictor.view());
        let frame = self.predictor.advance(world, ticker, seconds, |tick| {
            let shot = target.filter(|_| tick.is_multiple_of(30)).map(|place| (place, view));
            self.shots += u32::from(shot.is_some());
            Input { controls: driver(self.car, &own, tick), shot }
        });
        (correction, frame)
    }

    /// Where on the ground the last frame showed the furthest car within 120 m.
    fn furthest_car(&self) -> Option<[f32; 2]> {
        let Level { world, ticker, bodies, .. } = &self.level;
        let own = ticker.pose(bodies[self.car])?.translation;
        let shown = bodies[CARS]
            .iter()
            .filter(|&&car| world.bodies[car].is_enabled())
            .filter_map(|&car| ticker.pose(car));
        let places = shown.map(|pose| pose.translation).filter(|place| place.distance(own) < 120.0);
        places.max_by(|a, b| a.distance(own).total_cmp(&b.distance(own))).map(|place| [place.x, place.z])
    }
}
