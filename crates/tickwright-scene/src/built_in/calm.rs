//! Scenes that are fast or crowded, but in which nothing closes fast: every tick takes one step.

use super::street::{CAR, PERSON, on_ice, turned};
use crate::Scene;

pub(super) fn queue() -> Scene {
    on_ice((0..6).map(|i| CAR.on_street(format!("car{i}"), [0.0, i as f32 * 4.6], 30.0)))
}

pub(super) fn scrape() -> Scene {
    on_ice([CAR.on_street("passing", [0.0, -2.0], 25.0), CAR.on_street("passed", [1.805, 0.0], 21.0)])
}

pub(super) fn chase() -> Scene {
    let mut chaser = CAR.on_street("chaser", [0.0, 0.0], 20.0);
    chaser.force = turned([0.0, 0.0, 6000.0]);
    on_ice([chaser, CAR.on_street("player", [0.0, 4.4], 20.0)])
}

pub(super) fn crowd() -> Scene {
    let walker = |i: u8| {
        let place = [1.25 + 0.6 * f32::from(i % 3), -3.0 - f32::from(i / 3)];
        PERSON.on_street(format!("walker{i}"), place, 1.4)
    };
    on_ice([CAR.on_street("parked", [0.0, 0.0], 0.0)].into_iter().chain((0..12).map(walker)))
}
