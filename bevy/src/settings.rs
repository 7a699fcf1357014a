//! The ticker's settings, as a resource and a component.

use bevy::prelude::*;
use tickwright::{BodySettings, Drawing, Settings};

/// The settings of the tick. Insert it, or change it during play.
///
/// Its `hz`, if set, becomes the rate of Bevy's `Time<Fixed>`.
///
/// ```
/// # use bevy::prelude::*;
/// use bevy_tickwright::{TickSettings, tickwright::Settings};
///
/// App::new().insert_resource(TickSettings(Settings::builder().hz(60.0).max_speed(120.0).build()?));
/// # Ok::<(), bevy_tickwright::tickwright::Error>(())
/// ```
#[derive(Resource, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct TickSettings(pub Settings);

/// The ticker's settings for the `RigidBody` of the same entity.
///
/// If a value is out of range, an error is logged and the body keeps the settings that it had.
///
/// ```
/// use bevy_tickwright::{BodyTickSettings, tickwright::BodySettings};
///
/// let bullet = BodyTickSettings(BodySettings::default().ends_at_first_hit(true));
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct BodyTickSettings(pub BodySettings);

impl BodyTickSettings {
    pub(crate) fn is_drawn(&self, drawing: Drawing) -> bool {
        self.0 == self.0.drawing(drawing)
    }
}
