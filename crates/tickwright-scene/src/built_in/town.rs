use super::street::{CAR, ice};
use crate::Scene;

/// The crashes are spread over this many ticks.
pub(super) const TICKS: u64 = 120;

/// A town of `cars` in two-way traffic at 20 m/s, none of which touch, and beside it `crashes` head-ons at
/// 40 m/s, spread evenly over the scene's 120 ticks.
///
/// ```
/// let scene = tickwright_scene::town(100, 5);
/// assert_eq!(scene.bodies.len(), 100 + 2 * 5 + 1);
/// ```
pub fn town(cars: u32, crashes: u32) -> Scene {
    let lanes = cars.isqrt();
    let traffic = (0..cars).map(|i| {
        let (lane, row) = (i % lanes, i / lanes);
        let place = [lane as f32 * 3.5, row as f32 * 9.0 - lanes as f32 * 4.5];
        CAR.on_street(format!("car{i}"), place, if lane % 2 == 0 { 20.0 } else { -20.0 })
    });
    let head_ons = (0..crashes).flat_map(|i| {
        let x = -60.0 - i as f32 * 25.0;
        let tick = 2.0 + i as f32 * (TICKS - 10) as f32 / crashes as f32;
        let distance = CAR.size[2] + 0.22 + 40.0 / 60.0 * tick;
        [
            CAR.on_street(format!("a{i}"), [x, 0.0], 20.0),
            CAR.askew(format!("b{i}"), [x + 0.6, distance], -20.0, 5f32.to_radians()),
        ]
    });
    let reach = (lanes as f32 * 6.0).max(crashes as f32 * 25.0) + 300.0;
    let mut scene = Scene::new(traffic.chain(head_ons).chain([ice(2.0 * reach.max(1500.0))]));
    scene.settings.ticks = Some(TICKS);
    scene
}
