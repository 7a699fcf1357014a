//! Copies part of a Rapier world to a world of its own.

use std::sync::atomic::AtomicBool;

use super::dim::kernel::engine::{CopyList, JointLoad, SideTask};
use super::dim::rapier::prelude::*;
use super::dispatcher::SharedNarrowPhase;
use super::hooks::SideHooks;
use super::ids::{Handle, Id};
use super::items::write_load;
use super::overrides::Overrides;
use super::parts::{AsWorld, View};
use super::sets::{Engine, Live};
use super::voxels::Voxels;
use tickwright_kernel::{BodyId, ColliderId, JointId};

pub(super) fn run<T: SideTask<PairContacts>>(main: &Engine<Live>, list: &CopyList, task: T) -> T::Output {
    let shared = main.sets.shared.as_ref().expect("side worlds are made within `with_side_worlds`");
    let view = main.sets.world.view();
    let mut world = copy(view, shared, list);
    let mut overrides = Overrides::default();
    overrides.layers = main.overrides.layers;
    for (place, body) in list.bodies.iter().enumerate() {
        let body: RigidBodyHandle = body.handle();
        overrides
            .bodies
            .extend(main.overrides.bodies.get(&body).map(|&own| (BodyId::at(place).handle(), own)));
    }
    let (has_stepped, mut voxels) = (&AtomicBool::new(false), Voxels::default());
    let hooks =
        main.hooks.map(|game| SideHooks { game, main: view, narrow_phase: &shared.0, list, has_stepped });
    let live = Live { has_stepped: Some(has_stepped), ..Live::new(world.parts(), None, &mut voxels) };
    task.run(&mut Engine::new(live, &overrides, hooks.as_ref().map(|hooks| hooks as &dyn PhysicsHooks)))
}

fn copy(main: View, narrow_phase: &SharedNarrowPhase, list: &CopyList) -> PhysicsWorld {
    let mut world = PhysicsWorld {
        gravity: main.gravity,
        integration_parameters: *main.parameters,
        // The tree lasts one tick, so there is no gain in tidying it. With threads, Rapier would also block on a spare one
        // to do that, and none is spare while each steps a group.
        broad_phase: BroadPhaseBvh::with_optimization_strategy(BvhOptimizationStrategy::None),
        narrow_phase: NarrowPhase::with_query_dispatcher(narrow_phase.clone()),
        ..PhysicsWorld::default()
    };
    for (place, body) in list.bodies.iter().enumerate() {
        let copy = world.bodies.insert(copy_body(main, body.handle()));
        debug_assert_eq!(copy.id(), BodyId::at(place));
    }
    for (place, (collider, parent)) in list.colliders.iter().enumerate() {
        let copy = world.insert_collider(copy_collider(main, collider.handle()), parent.map(Id::handle));
        debug_assert_eq!(copy.id(), ColliderId::at(place));
    }
    for (place, &(joint, [a, b])) in list.joints.iter().enumerate() {
        let own = main.impulse_joints.get(joint.handle()).expect("the list is of this world");
        let copy = world.impulse_joints.insert(
            a.handle(),
            b.handle(),
            GenericJoint { enabled: JointEnabled::Enabled, ..own.data },
            false,
        );
        write_load(&mut world.impulse_joints, copy, JointLoad::default());
        debug_assert_eq!(copy.id(), JointId::at(place));
    }
    // Rapier would do this in the first step, which is too late for its plan.
    for (_, body) in world.bodies.iter_mut().filter(|(_, body)| !body.is_fixed()) {
        body.recompute_mass_properties_from_colliders(&world.colliders);
    }
    world
}

fn copy_body(main: View, handle: RigidBodyHandle) -> RigidBody {
    let mut body = main.bodies[handle].clone();
    if body.is_kinematic() {
        // Its colliders weigh nothing here, and it must still turn about the same point. A centre of mass with no mass at it
        // would be lost in the sum.
        let pivot = Pose::from_translation(body.local_center_of_mass());
        body.set_additional_mass_properties(MassProperties::from_ball(1.0, 1.0).transform_by(&pivot), false);
    }
    body
}

fn copy_collider(main: View, handle: ColliderHandle) -> Collider {
    let mut collider = main.colliders[handle].clone();
    // This clears the flag that a body which was just enabled has yet to clear.
    collider.set_enabled(false);
    collider.set_enabled(true);
    if main.dynamic_parent(handle).is_none() {
        // Weighing a level's mesh would take longer than the crash.
        collider.set_density(0.0);
    }
    collider
}
