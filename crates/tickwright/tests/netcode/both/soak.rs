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

/// The heap that a copy of a value holds.
fn weight(value: &impl Clone) -> i64 {
    let copy = value.clone();
    -allocation_counter::measure(|| drop(copy)).bytes_current
}

/// The final hash, and after each era the bytes of the ticker and of each of Rapier's sets.
fn soak(ticks: u64) -> (u64, Vec<[i64; 7]>) {
    let mut life = Life::new(1);
    life.ticker.set_smoothing(0.1, 2.0).unwrap();
    let era = |_| {
        life.live(ticks / ERAS);
        let Life { ticker, world, .. } = &life;
        [
            weight(ticker),
            weight(&world.bodies),
            weight(&world.colliders),
            weight(&world.impulse_joints),
            weight(&world.islands),
            weight(&world.broad_phase),
            weight(&world.narrow_phase),
        ]
    };
    let weights = (0..ERAS).map(era).collect();
    (state_hash(&life.world.bodies), weights)
}

#[test]
fn a_long_game_stays_finite_keeps_its_size_and_ends_the_same_twice() {
    let ticks = std::env::var("TICKWRIGHT_TICKS").map_or(3000, |ticks| ticks.parse().unwrap());
    let (hash, weights) = soak(ticks);
    println!("{DIM}D, {ticks} ticks: hash {hash:016x}, bytes {weights:?}");
    // Rapier's sets keep room for the most that they have held, so they are given more slack.
    let (early, late) = weights.split_at(weights.len() / 2);
    let most = |eras: &[[i64; 7]], parts: std::ops::Range<usize>| {
        eras.iter().map(|era| era[parts.clone()].iter().sum::<i64>()).max().unwrap()
    };
    assert!(most(late, 0..1) * 4 <= most(early, 0..1) * 5 && most(late, 1..7) * 2 <= most(early, 1..7) * 3);
    assert_eq!(soak(ticks).0, hash);
}
