//! Where each system runs.

use std::sync::Mutex;

use bevy::app::RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop, FixedMainLoop};
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleConfigs, ScheduleLabel};
use bevy::ecs::system::{ScheduleSystem, SystemParamItem};
use bevy::prelude::*;

use super::bevy_rapier::prelude::*;
use super::characters::{self, PendingMove};
use super::interpolation::{self, Interpolation};
use super::{PhysicsTicker, TickEvent, bodies, context, tick, timestep};
use crate::clock::{self, ClockPlugin, SetRate};
use crate::propagation;

/// Runs a game's `RapierPhysicsPlugin` on tickwright's tick. Add it in that plugin's place.
///
/// Physics then runs once in each tick of Bevy's fixed schedule, after the game's systems in `FixedUpdate`. In
/// `Update`, a body's `Transform` is interpolated between the last two ticks.
pub struct TickwrightPlugin<Hooks = NoUserData> {
    /// `build` needs it by value.
    rapier: Mutex<Option<RapierPhysicsPlugin<Hooks>>>,
    schedule: InternedScheduleLabel,
}

impl<Hooks> TickwrightPlugin<Hooks> {
    /// Wraps the game's plugin, with its hooks, its length unit and its initialization. Its choice of schedule and of
    /// systems is replaced.
    pub fn new(rapier: RapierPhysicsPlugin<Hooks>) -> Self {
        Self { rapier: Mutex::new(Some(rapier)), schedule: FixedPostUpdate.intern() }
    }

    /// Runs the `PhysicsSet`s in `FixedUpdate` and not in `FixedPostUpdate`. It is for a game that had
    /// `in_fixed_schedule` on its Rapier plugin, and orders its own systems against those sets.
    #[must_use]
    pub fn in_fixed_update(self) -> Self {
        Self { schedule: FixedUpdate.intern(), ..self }
    }
}

impl<Hooks> Plugin for TickwrightPlugin<Hooks>
where
    Hooks: 'static + BevyPhysicsHooks,
    for<'w, 's> SystemParamItem<'w, 's, Hooks>: BevyPhysicsHooks,
{
    fn build(&self, app: &mut App) {
        assert!(
            !app.world().contains_resource::<Messages<PhysicsQuarantineEvent>>(),
            "TickwrightPlugin adds the RapierPhysicsPlugin that it wraps, and the app has one already: remove that one"
        );
        let Some(rapier) = self.rapier.lock().ok().and_then(|mut rapier| rapier.take()) else { return };
        // bevy_rapier inserts the first three without registering them, so Bevy would keep every one for ever.
        app.add_message::<CollisionEvent>()
            .add_message::<ContactForceEvent>()
            .add_message::<MassModifiedEvent>()
            .add_message::<TickEvent>();
        let kept = [PhysicsSet::SyncBackend, PhysicsSet::Writeback].into_iter().collect();
        app.add_plugins(
            rapier.in_schedule(self.schedule).with_default_system_setup(true).with_physics_sets_systems(kept),
        );
        if !app.is_plugin_added::<ClockPlugin>() {
            app.add_plugins(ClockPlugin).add_systems(FixedFirst, propagation::propagate);
        }
        app.register_required_components::<RapierContextSimulation, PhysicsTicker>()
            .register_required_components::<RigidBody, Interpolation>()
            .register_required_components::<KinematicCharacterController, Interpolation>()
            .register_required_components::<KinematicCharacterController, PendingMove>()
            .init_resource::<timestep::AppliedDt>();

        app.add_systems(First, timestep::follow_dt.pipe(clock::follow_hz).in_set(SetRate))
            .add_systems(
                RunFixedMainLoop,
                (
                    (interpolation::restore, characters::gather)
                        .after(BeforeFixedMainLoop)
                        .before(FixedMainLoop),
                    (interpolation::draw, characters::note_leftovers)
                        .after(FixedMainLoop)
                        .before(AfterFixedMainLoop),
                ),
            )
            .add_systems(self.schedule, tick_systems::<Hooks>())
            // Bevy forgets a removal after two frames, which may have had no tick.
            .add_systems(PostUpdate, bodies::reset_removed_settings);
    }
}

/// Small systems are piped into one, since each that the executor runs costs a few microseconds.
fn tick_systems<Hooks>() -> ScheduleConfigs<ScheduleSystem>
where
    Hooks: 'static + BevyPhysicsHooks,
    for<'w, 's> SystemParamItem<'w, 's, Hooks>: BevyPhysicsHooks,
{
    use super::bevy_rapier::plugin::systems::{update_character_controls, writeback_rigid_bodies};
    let before_controllers = context::prepare.pipe(interpolation::begin_tick).pipe(characters::hand_over);
    let before_step = bodies::reset_removed_settings.pipe(bodies::apply_settings);
    #[cfg(feature = "recording")]
    let before_step = before_step.pipe(bodies::record_names);
    let after_step = bodies::disable_quarantined
        .pipe(bodies::drop_stale_mass_messages)
        // A tick that changes the rate changes it for the next tick, wherever the frame ends.
        .pipe(timestep::follow_dt)
        .pipe(clock::follow_hz);
    (
        before_controllers.in_set(PhysicsSet::SyncBackend).before(update_character_controls),
        // bevy_rapier propagates transforms without marking, and would see a hierarchy's move a frame late.
        propagation::mark_moved_trees
            .map(drop)
            .in_set(PhysicsSet::SyncBackend)
            .after(update_character_controls)
            .before(RapierTransformPropagateSet),
        (before_step, tick::tick::<Hooks>, after_step).chain().in_set(PhysicsSet::StepSimulation),
        interpolation::end_tick
            .pipe(bodies::disable_ended)
            .in_set(PhysicsSet::Writeback)
            .after(writeback_rigid_bodies),
    )
        .into_configs()
}
