//! A state as whole numbers, and its bits on the wire.

use super::State;
use super::dim::parry::math::DIM;
use crate::net::Fault;
use crate::net::bits::{Reader, Writer};

/// Steps in a metre, a metre a second, a radian a second, and a rotation's unit.
const STEPS: [f32; 4] = [1024.0, 256.0, 256.0, 8192.0];
/// The order of the code for each, against a baseline. It is about the width of a moving car's change.
const ORDERS: [u32; 4] = [4, 4, 3, 4];
/// With no baseline, the order is this much higher.
const WHOLE_ORDER: u32 = 6;
/// A coarse state has this many bits less of each number.
const COARSE_BITS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Precision {
    /// Every bit, for the client's own bodies.
    Exact,
    Fine,
    Coarse,
}

/// What the two ends must agree on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    /// In the world's units.
    pub(super) metre: f32,
    /// Ticks in a second, rounded, and at least one.
    pub(super) rate: u64,
}

/// Which of the `STEPS` a number has.
fn kind(place: usize) -> usize {
    if place >= State::ROTATION { 3 } else { (place / DIM).min(2) }
}

impl Scale {
    fn steps(self, place: usize) -> f64 {
        f64::from(STEPS[kind(place)]) / if kind(place) < 2 { f64::from(self.metre) } else { 1.0 }
    }
}

/// A state as it is sent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Quantized {
    pub(super) precision: Precision,
    /// In fine steps, whatever the precision.
    numbers: [i32; State::NUMBERS],
    /// What the client makes of it.
    pub(super) state: State,
}

impl Precision {
    fn dropped_bits(self) -> u32 {
        if self == Self::Coarse { COARSE_BITS } else { 0 }
    }
}

impl Quantized {
    /// A state that is out of the steps' range is sent exactly.
    pub(super) fn of(state: &State, precision: Precision, scale: Scale) -> Self {
        let (real, step) = (state.numbers(), f64::from(1 << precision.dropped_bits()));
        let steps: [f64; State::NUMBERS] =
            std::array::from_fn(|place| (f64::from(real[place]) * scale.steps(place) / step).round() * step);
        let numbers = steps.map(|steps| steps as i32);
        let rounded = Self::from_steps(numbers, precision, [state.asleep, state.enabled], scale);
        let fits = steps.iter().all(|steps| steps.abs() < i32::MAX.into()) && rounded.state.fault().is_none();
        match precision {
            Precision::Exact => Self { precision, numbers, state: *state },
            _ if fits => rounded,
            _ => Self::of(state, Precision::Exact, scale),
        }
    }

    fn from_steps(
        numbers: [i32; State::NUMBERS],
        precision: Precision,
        [asleep, enabled]: [bool; 2],
        scale: Scale,
    ) -> Self {
        let mut real = std::array::from_fn(|place| (f64::from(numbers[place]) / scale.steps(place)) as f32);
        let length = real[State::ROTATION..].iter().map(|part| part * part).sum::<f32>().sqrt();
        real[State::ROTATION..].iter_mut().for_each(|part| *part /= length);
        Self { precision, numbers, state: State::from_numbers(&real, asleep, enabled) }
    }

    /// What a number is sent against, and the order of its code. A position is carried on at its mean velocity, so `numbers`
    /// must have the new velocity already.
    fn guess(
        place: usize,
        numbers: &[i32; State::NUMBERS],
        baseline: Option<(&Self, u64)>,
        (precision, scale): (Precision, Scale),
    ) -> (i64, u32) {
        let order = ORDERS[kind(place)] - precision.dropped_bits().min(2);
        let Some((baseline, age)) = baseline else {
            return (0, order + if matches!(kind(place), 0 | 3) { WHOLE_ORDER } else { 0 });
        };
        let mut guess = i64::from(baseline.numbers[place]);
        if place < DIM {
            let velocities = i64::from(baseline.numbers[DIM + place]) + i64::from(numbers[DIM + place]);
            guess += velocities * age as i64 * (STEPS[0] / STEPS[1] / 2.0) as i64 / scale.rate as i64;
        }
        (guess >> precision.dropped_bits(), order)
    }

    /// The `baseline` comes with its age in ticks.
    pub(super) fn write(&self, writer: &mut Writer, baseline: Option<(&Self, u64)>, scale: Scale) {
        writer.flag(self.precision == Precision::Coarse);
        if self.precision != Precision::Coarse {
            writer.flag(self.precision == Precision::Exact);
        }
        writer.flag(self.state.asleep);
        writer.flag(self.state.enabled);
        if self.precision == Precision::Exact {
            return self.state.numbers().iter().for_each(|number| writer.bits(number.to_bits().into(), 32));
        }
        for place in (0..State::NUMBERS).rev() {
            let (guess, order) = Self::guess(place, &self.numbers, baseline, (self.precision, scale));
            writer.signed(i64::from(self.numbers[place] >> self.precision.dropped_bits()) - guess, order);
        }
    }

    pub(super) fn read(
        reader: &mut Reader,
        baseline: Option<(&Self, u64)>,
        scale: Scale,
    ) -> Result<Self, Fault> {
        let precision = match reader.flag()? {
            true => Precision::Coarse,
            false if reader.flag()? => Precision::Exact,
            false => Precision::Fine,
        };
        let [asleep, enabled] = [reader.flag()?, reader.flag()?];
        let read = if precision == Precision::Exact {
            let mut real = [0.0; State::NUMBERS];
            for number in &mut real {
                *number = f32::from_bits(reader.bits(32)? as u32);
            }
            Self::of(&State::from_numbers(&real, asleep, enabled), precision, scale)
        } else {
            let mut numbers = [0; State::NUMBERS];
            for place in (0..State::NUMBERS).rev() {
                let (guess, order) = Self::guess(place, &numbers, baseline, (precision, scale));
                let number = (guess + reader.signed(order)?) << precision.dropped_bits();
                numbers[place] = number.try_into().map_err(|_| "a number is out of range")?;
            }
            Self::from_steps(numbers, precision, [asleep, enabled], scale)
        };
        if read.state.fault().is_none() { Ok(read) } else { Err("a body's pose or velocity is not valid") }
    }
}
