//! Times ticks on a noisy machine.

use std::fmt;
use std::str::FromStr;
use std::time::Instant;

use tickwright::Policy;

/// A world with its game, in either dimension.
pub trait Subject {
    /// Chooses what runs the ticks.
    fn enter(&mut self, contender: Contender);
    /// The game's part of the next tick.
    fn play(&mut self);
    /// Gives whether the tick was cut, and whether it was capped.
    fn tick(&mut self) -> (bool, bool);
    /// The deepest, in metres.
    fn overlap(&self) -> f32;
    fn hash(&self) -> u64;
}

/// A way to run a tick.
#[derive(Clone, Copy, PartialEq)]
pub enum Contender {
    /// A loop over Rapier's step, with none of our code.
    Bare,
    /// The same with Rapier's CCD off, which is the step that a calm tick takes.
    BareWithoutCcd,
    Ticker(Policy),
    /// `local`, with a flight recorder of ten seconds.
    Recorded,
}

impl FromStr for Contender {
    type Err = tickwright::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "bare" => Ok(Self::Bare),
            "recorded" => Ok(Self::Recorded),
            _ => text.parse().map(Self::Ticker),
        }
    }
}

impl fmt::Display for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bare | Self::BareWithoutCcd => f.pad("bare"),
            Self::Ticker(policy) => policy.fmt(f),
            Self::Recorded => f.pad("recorded"),
        }
    }
}

#[derive(Clone, Default)]
pub struct Measurement {
    /// Each tick's least time in any round, in seconds. A tick does the same work in every round, so what is
    /// over the least is the machine's noise.
    times: Vec<f64>,
    pub overlap: f32,
    pub hash: u64,
    pub cut: usize,
    pub capped: usize,
}

impl Measurement {
    pub fn mean(&self) -> f64 {
        self.times.iter().sum::<f64>() / self.times.len() as f64
    }

    pub fn worst(&self) -> f64 {
        self.times.iter().copied().fold(0.0, f64::max)
    }
}

pub struct Plan<'a> {
    pub build: &'a dyn Fn() -> Box<dyn Subject>,
    pub warm_up: usize,
    pub ticks: usize,
    pub rounds: u32,
    /// Whether to measure the overlap, in one more round that is not timed.
    pub overlap: bool,
}

/// Runs the contenders in turn, round after round.
pub fn measure(plan: &Plan, contenders: &[Contender]) -> Vec<Measurement> {
    let mut measurements =
        vec![
            Measurement { times: vec![f64::INFINITY; plan.ticks], ..Measurement::default() };
            contenders.len()
        ];
    for round in u32::from(!plan.overlap)..=plan.rounds {
        for (&contender, measurement) in contenders.iter().zip(&mut measurements) {
            run(plan, contender, round > 0, measurement);
        }
    }
    measurements
}

fn run(plan: &Plan, contender: Contender, timed: bool, measurement: &mut Measurement) {
    let mut subject = (plan.build)();
    subject.enter(contender);
    for _ in 0..plan.warm_up {
        subject.play();
        subject.tick();
        if !timed {
            measurement.overlap = subject.overlap().max(measurement.overlap);
        }
    }
    (measurement.cut, measurement.capped) = (0, 0);
    for least in &mut measurement.times {
        subject.play();
        let start = Instant::now();
        let (cut, capped) = subject.tick();
        if timed {
            *least = least.min(start.elapsed().as_secs_f64());
        } else {
            measurement.overlap = subject.overlap().max(measurement.overlap);
        }
        measurement.cut += usize::from(cut);
        measurement.capped += usize::from(capped);
    }
    measurement.hash = subject.hash();
}
