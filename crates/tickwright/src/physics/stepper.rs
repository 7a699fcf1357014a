//! Runs the kernel's tick on a Rapier world.

use serde::{Deserialize, Serialize};

use super::dim::kernel::{self, engine::JointLoad};
use super::dim::rapier::prelude::*;
use super::engine::{Callbacks, Engine, Live, Voxels, write_load};
use super::events::Event;
use super::overrides::Overrides;
use super::report::{Report, ReportData};
use super::world::WorldParts;
use crate::Settings;

/// All that is kept from tick to tick. Only the overrides affect how bodies move.
#[derive(Clone, Default)]
pub(super) struct Stepper {
    pub(super) overrides: Overrides,
    pub(super) kernel: kernel::Stepper,
    pub(super) replayed_events: kernel::events::ReplayedEventFilter,
    voxels: Voxels,
}

/// What a snapshot keeps of a stepper.
#[derive(Serialize, Deserialize)]
pub(super) struct Memory {
    overrides: Overrides,
    kernel: kernel::Memory,
}

impl Stepper {
    pub(super) fn memory(&self) -> Memory {
        Memory { overrides: self.overrides.clone(), kernel: self.kernel.memory() }
    }

    pub(super) fn restore(&mut self, memory: &Memory) {
        self.voxels = Voxels::default();
        self.overrides.clone_from(&memory.overrides);
        self.kernel.restore(&memory.kernel);
    }

    /// For a world whose bodies are only moved back.
    #[cfg(feature = "prediction")]
    pub(super) fn restore_in_place(&mut self, memory: &Memory) {
        self.overrides.clone_from(&memory.overrides);
        self.kernel.restore_events(&memory.kernel);
    }

    /// Fills in a blank report, which has the tick's number.
    pub(super) fn tick(
        &mut self,
        world: WorldParts,
        settings: &Settings,
        dt: f32,
        callbacks: Callbacks,
        report: &mut ReportData,
    ) {
        self.overrides.drop_removed(world.view());
        let mut engine = Engine::new(
            Live::new(world, callbacks.handler, &mut self.voxels),
            &self.overrides,
            callbacks.hooks,
        );
        report.fill(self.kernel.tick(&mut engine, &settings.for_kernel(), dt, report.tick));
        let events = self.replayed_events.mark(report.tick, dt, self.kernel.take_events());
        report.events.extend(events.map(Event::of));
    }
}

/// A cut tick leaves its mean load on a joint, for the game to read. With `warmstart_joints`, Rapier would start the next tick
/// from that load, and give the crash again.
pub(super) fn clear_joint_loads(world: &mut WorldParts, last: &Report) {
    if !world.parameters.warmstart_joints {
        return;
    }
    let view = world.view();
    let awake = view.islands.active_bodies().filter(|_| last.whole_world());
    let bodies = last.grouped().iter().copied().filter(|&body| view.bodies.contains(body)).chain(awake);
    let joints: Vec<ImpulseJointHandle> =
        bodies.flat_map(|body| view.live_joints(body)).map(|(handle, _)| handle).collect();
    joints.into_iter().for_each(|joint| write_load(world.impulse_joints, joint, JointLoad::default()));
}

#[cfg(test)]
mod tests {
    use super::super::Ticker;
    use super::*;
    use crate::peek::HIDDEN_FIELD;

    fn three_balls() -> (PhysicsWorld, [RigidBodyHandle; 3]) {
        let mut world = PhysicsWorld { gravity: Vector::ZERO, ..PhysicsWorld::default() };
        let place = |i: u8| RigidBodyBuilder::dynamic().translation(Vector::X * f32::from(i) * 9.0);
        let balls = [0, 1, 2].map(|i| world.insert(place(i), ColliderBuilder::ball(1.0)).0);
        (world, balls)
    }

    fn awake_in_a_tick(world: &mut PhysicsWorld) -> usize {
        Ticker::default().tick(world).data().awake
    }

    #[test]
    fn the_count_of_awake_bodies_does_not_depend_on_how_they_were_woken() {
        let (mut world, [a, b, _]) = three_balls();
        assert_eq!(awake_in_a_tick(&mut world), 3);
        (0..300).for_each(|_| world.step());
        assert_eq!(awake_in_a_tick(&mut world), 0);
        world.islands.wake_up(&mut world.bodies, a, true);
        world.bodies[b].wake_up(true);
        assert_eq!(awake_in_a_tick(&mut world), 2);
        world.bodies[a].set_enabled(false);
        assert_eq!(awake_in_a_tick(&mut world), 1);
    }

    #[test]
    fn the_plan_knows_of_the_sleepers_that_a_new_joint_wakes_even_if_rapiers_list_cannot_be_read() {
        for hidden in [None, Some("to_wake_up")] {
            let (mut world, [a, b, _]) = three_balls();
            (0..300).for_each(|_| world.step());
            world.impulse_joints.insert(a, b, RopeJointBuilder::new(20.0), true);
            HIDDEN_FIELD.set(hidden);
            assert_eq!(awake_in_a_tick(&mut world), 2);
        }
    }
}
