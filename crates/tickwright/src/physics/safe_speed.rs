use super::tuning::{self, thickness};
use super::{AsWorld, Party, Ticker};

/// How fast a body with no CCD may go.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SafeSpeed {
    /// At this closing speed, in the world's units a second, one tick takes a point to the middle of the
    /// thinnest collider. Beyond the middle, it is pushed out on the far side.
    pub speed: f32,
    /// That collider.
    pub thinnest: Party,
    /// Its least width. A mesh or a line has none, and counts as twice the contact prediction.
    pub thickness: f32,
}

/// The safe speed for a world's thinnest solid collider at the ticker's rate; `None` if it has none.
///
/// It matters only for pairs that are not kept solid: under the plain policy, or with [`Ccd`](crate::Ccd) off.
pub fn safe_speed(world: &mut impl AsWorld, ticker: &Ticker) -> Option<SafeSpeed> {
    let dt = ticker.dt(world);
    let world = world.parts();
    let parameters = tuning::parameters(world.parameters, ticker.settings());
    let (handle, thickness) = (world.colliders.iter_enabled().filter(|(_, collider)| !collider.is_sensor()))
        .map(|(handle, collider)| (handle, thickness(collider, &parameters)))
        .min_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(SafeSpeed { speed: thickness / 2.0 / dt, thinnest: Party::of(world.colliders, handle), thickness })
}
