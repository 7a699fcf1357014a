//! A long life of one small world. `TICKWRIGHT_TICKS` asks for a longer one.

use super::*;
use api::History;

const ERAS: u64 = 10;

struct Life {
    seed: u64,
    world: PhysicsWorld,
    ticker: Ticker,
    /// With each tick's hash.
    history: History<u64>,
    random: fastrand::Rng,
}

impl Life {
    fn new(seed: u64) -> Self {
        let (world, random) = (brawl::arena(seed), fastrand::Rng::with_seed(seed));
        Self { seed, world, ticker: Ticker::default(), history: History::new(9), random }
    }

    fn tick(&mut self) -> u64 {
        let Self { seed, world, ticker, .. } = self;
        brawl::restock(*seed, world, ticker.ticks());
        brawl::play(*seed, world, ticker);
        let report = ticker.tick(world);
        ticker.draw(world, DT, 0.5);
        let is_finite = |body: &RigidBody| body.position().is_finite() && body.vels().is_finite();
        assert!(report.not_finite().is_empty(), "tick {}", report.tick());
        assert!(world.bodies.iter().all(|(_, body)| is_finite(body)), "tick {}", report.tick());
        state_hash(&world.bodies)
    }

    fn live(&mut self, ticks: u64) {
        for _ in 0..ticks {
            let hash = self.tick();
            self.history.push(self.ticker.save(&mut self.world), hash);
            let now = self.ticker.ticks();
            if now > 8 && self.random.u8(..50) == 0 {
                let then = now - self.random.u64(1..=8);
                self.ticker.roll_back(&mut self.world, self.history.get(then).unwrap().0);
                for tick in then + 1..=now {
                    assert_eq!(self.tick(), *self.history.get(tick).unwrap().1, "tick {tick}, from {then}");
                }
            }
        }
    }
}

/// The final hash, and the heap that is held after each era.
fn soak(ticks: u64) -> (u64, Vec<i64>) {
    let mut life = None;
    let mut held = allocation_counter::measure(|| life = Some(Life::new(1))).bytes_current;
    let mut life = life.unwrap();
    life.ticker.set_smoothing(0.1, 2.0).unwrap();
    let heap = (0..ERAS).map(|_| {
        held += allocation_counter::measure(|| life.live(ticks / ERAS)).bytes_current;
        held
    });
    let heap = heap.collect();
    (state_hash(&life.world.bodies), heap)
}

#[test]
fn a_long_game_stays_finite_keeps_its_size_and_ends_the_same_twice() {
    let ticks = std::env::var("TICKWRIGHT_TICKS").map_or(3000, |ticks| ticks.parse().unwrap());
    let [(hash, heap), (again, _)] = [(); 2].map(|()| soak(ticks));
    println!("{DIM}D, {ticks} ticks: hash {hash:016x}, bytes held {heap:?}");
    assert_eq!(hash, again);
    // The count is one thread's, and rayon's threads free what others allocate.
    if !cfg!(feature = "parallel") {
        let (early, late) = heap.split_at(heap.len() / 2);
        assert!(late.iter().min() <= early.iter().max(), "{heap:?}");
    }
}
