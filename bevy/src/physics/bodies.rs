//! Keeps the components of bodies and the ticker in step.

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use tickwright::BodySettings;

use super::bevy_rapier::prelude::*;
use super::{EventKind, PhysicsTicker, TickEvent};
use crate::BodyTickSettings;

type Body<'a> = (&'a RapierRigidBodyHandle, &'a RapierContextEntityLink);

pub(super) fn apply_settings(
    bodies: Query<
        (NameOrEntity, &BodyTickSettings, Body),
        Or<(Changed<BodyTickSettings>, Changed<RapierRigidBodyHandle>)>,
    >,
    mut tickers: Query<&mut PhysicsTicker>,
) {
    for (name, settings, (handle, link)) in &bodies {
        if let Ok(mut ticker) = tickers.get_mut(link.0)
            && let Err(error) = ticker.set_body_settings(handle.0, settings.0)
        {
            log::error!("The BodyTickSettings of {name} were not applied: {error}");
        }
    }
}

pub(super) fn reset_removed_settings(
    mut removed: RemovedComponents<BodyTickSettings>,
    bodies: Query<Body, Without<BodyTickSettings>>,
    mut tickers: Query<&mut PhysicsTicker>,
) {
    for (handle, link) in removed.read().filter_map(|entity| bodies.get(entity).ok()) {
        if let Ok(mut ticker) = tickers.get_mut(link.0) {
            ticker.set_body_settings(handle.0, BodySettings::default()).expect("the defaults are in range");
        }
    }
}

/// As under bevy_rapier's step, the game enables such an entity again by removing the component.
pub(super) fn disable_quarantined(mut events: MessageReader<PhysicsQuarantineEvent>, mut commands: Commands) {
    for event in events.read() {
        for &body in &event.bodies {
            commands.entity(body).try_insert(RigidBodyDisabled);
        }
        for &collider in &event.colliders {
            commands.entity(collider).try_insert(ColliderDisabled);
        }
        for &soft_body in &event.soft_bodies {
            commands.entity(soft_body).try_insert(SoftBodyDisabled);
        }
    }
}

/// It runs after the writeback, which skips disabled bodies, so that a spent bullet's `Transform` is where it struck.
pub(super) fn disable_ended(mut events: MessageReader<TickEvent>, mut commands: Commands) {
    let ended = events.read().filter(|event| matches!(event.kind, EventKind::Spent | EventKind::Broke));
    for body in ended.filter_map(|event| event.a.body) {
        commands.entity(body).try_insert(RigidBodyDisabled);
    }
}

/// bevy_rapier writes some of these messages between ticks, and its writeback panics on one whose body has been
/// despawned since.
pub(super) fn drop_stale_mass_messages(
    mut messages: ResMut<Messages<MassModifiedEvent>>,
    mut cursor: Local<MessageCursor<MassModifiedEvent>>,
    linked: Query<(), With<RapierContextEntityLink>>,
) {
    let mut unread: Vec<MassModifiedEvent> = cursor.read(&messages).copied().collect();
    let count = unread.len();
    unread.retain(|message| linked.contains(**message));
    if unread.len() < count {
        messages.clear();
        messages.write_batch(unread);
        cursor.clear(&messages);
    }
}

/// Gives the flight recorder the `Name` of each body that is new or renamed.
#[cfg(feature = "recording")]
pub(super) fn record_names(
    bodies: Query<(&Name, Body), Or<(Changed<Name>, Changed<RapierRigidBodyHandle>)>>,
    mut tickers: Query<&mut PhysicsTicker>,
) {
    for (name, (handle, link)) in &bodies {
        if let Ok(mut ticker) = tickers.get_mut(link.0)
            && let Some(recorder) = ticker.recorder()
        {
            recorder.name(handle.0, name);
        }
    }
}
