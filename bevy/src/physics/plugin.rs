//! Where each system runs.

use std::sync::Mutex;

use bevy::app::RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop, FixedMainLoop};
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleConfigs, ScheduleLabel};
use bevy::ecs::system::{ScheduleSystem, SystemParamItem};
use bevy::prelude::*;
use bevy::time::TimeSystems;
use bevy::transform::systems::{mark_dirty_trees, propagate_parent_transforms, sync_simple_transforms};

use super::bevy_rapier::prelude::*;
use super::characters::{self, PendingMove};
use super::interpolation::{self, Interpolation};
use super::{PhysicsTicker, TickEvent, bodies, context, tick, timestep};
use crate::clock::{ClockPlugin, SetRate};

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
            app.add_plugins(ClockPlugin);
        }
        app.register_required_components::<RapierContextSimulation, PhysicsTicker>()
            .register_required_components::<RigidBody, Interpolation>()
            .register_required_components::<KinematicCharacterController, Interpolation>()
            .register_required_components::<KinematicCharacterController, PendingMove>()
            .init_resource::<timestep::AppliedDt>();

        app.add_systems(First, timestep::follow_dt.in_set(SetRate).before(TimeSystems))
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
            // The game's systems see the simulated `GlobalTransform` in every tick, however many a frame has.
            .add_systems(FixedFirst, propagate_transforms())
            .add_systems(self.schedule, tick_systems::<Hooks>())
            .add_systems(FixedLast, timestep::follow_dt.in_set(SetRate))
            // Bevy forgets a removal after two frames, which may have had no tick.
            .add_systems(PostUpdate, bodies::reset_removed_settings);
    }
}

fn propagate_transforms() -> ScheduleConfigs<ScheduleSystem> {
    (mark_dirty_trees, propagate_parent_transforms, sync_simple_transforms).chain()
}

fn tick_systems<Hooks>() -> ScheduleConfigs<ScheduleSystem>
where
    Hooks: 'static + BevyPhysicsHooks,
    for<'w, 's> SystemParamItem<'w, 's, Hooks>: BevyPhysicsHooks,
{
    use super::bevy_rapier::plugin::systems::{update_character_controls, writeback_rigid_bodies};
    (
        (context::prepare, interpolation::begin_tick, characters::hand_over)
            .in_set(PhysicsSet::SyncBackend)
            .before(update_character_controls),
        // bevy_rapier's own propagation skips a hierarchy that is not marked, and would see its moves a frame late.
        mark_dirty_trees
            .in_set(PhysicsSet::SyncBackend)
            .after(update_character_controls)
            .before(RapierTransformPropagateSet),
        (
            bodies::reset_removed_settings,
            bodies::apply_settings,
            #[cfg(feature = "recording")]
            bodies::record_names,
            tick::tick::<Hooks>,
            bodies::disable_quarantined,
            bodies::drop_stale_mass_messages,
        )
            .chain()
            .in_set(PhysicsSet::StepSimulation),
        (interpolation::end_tick, bodies::disable_ended)
            .in_set(PhysicsSet::Writeback)
            .after(writeback_rigid_bodies),
    )
        .into_configs()
}
