//! Keeps the speed of a character that the game moves in `Update`.
//!
//! bevy_rapier's controller runs once a tick, and takes one translation. Of several frames between two ticks, it would
//! take only the last one's. So the frames' translations are added up, and each tick takes its share by time.

use bevy::prelude::*;

use super::bevy_rapier::prelude::*;

#[derive(Component, Clone, Default)]
pub(super) struct PendingMove {
    translation: Vect,
    /// The time to spread it over: all that no tick had run when it was last added to.
    seconds: f32,
    /// What a tick's own systems left in the controller, for the next tick.
    leftover: Option<Vect>,
}

pub(super) fn gather(
    mut characters: Query<(&mut KinematicCharacterController, &mut PendingMove)>,
    (time, fixed): (Res<Time<Virtual>>, Res<Time<Fixed>>),
) {
    // In a pause, nothing adds up: the next tick takes the last translation.
    if time.delta().is_zero() {
        return;
    }
    for (mut controller, mut pending) in &mut characters {
        if controller.translation != pending.leftover
            && let Some(translation) = controller.translation.take()
        {
            pending.translation += translation;
            pending.seconds = (fixed.overstep() + time.delta()).as_secs_f32();
        }
    }
}

pub(super) fn hand_over(
    mut characters: Query<(&mut KinematicCharacterController, &mut PendingMove)>,
    time: Res<Time>,
) {
    for (mut controller, mut pending) in &mut characters {
        if pending.seconds > 0.0 {
            let seconds = time.delta_secs().min(pending.seconds);
            let share = pending.translation * (seconds / pending.seconds);
            pending.translation -= share;
            pending.seconds -= seconds;
            *controller.translation.get_or_insert_default() += share;
        }
    }
}

pub(super) fn note_leftovers(
    mut characters: Query<(&KinematicCharacterController, &mut PendingMove)>,
    time: Res<Time<Virtual>>,
) {
    if !time.delta().is_zero() {
        for (controller, mut pending) in &mut characters {
            pending.leftover = controller.translation;
        }
    }
}
