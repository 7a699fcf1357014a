//! Runs one group through the tick in a world of its own, built from the main world's state alone.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Map;
use super::assemblies::{has_limb, is_limb};
use super::crashes::{Group, Start};
use super::dim::rapier::prelude::*;
use super::dispatcher::SharedNarrowPhase;
use super::events::{Blows, Event, Party, Sighting, contact_point};
use super::fast_pairs::FastPair;
use super::heap::{Heap, HeapSteps, steps_apart};
use super::impacts::Impact;
use super::joint_loads::JointLoad;
use super::planned::Planned;
use super::planner::Key;
use super::rules::{Overrides, Rules};
use super::run::{self, Caches, Pace, Run, Span, Witness};
use super::side_hooks::SideHooks;
use super::survey::{Survey, id};
use super::world::{AsWorld, View, WorldParts, collider_pose, is_live};

/// What a group's run came to, by the main world's handles.
#[derive(Clone, Default)]
pub(super) struct Outcome {
    pub(super) run: Run,
    /// The main world's handles of the side world's colliders, by their index.
    pub(super) parties: Vec<Party>,
    pub(super) bodies: Vec<EndState>,
    pub(super) joints: Vec<(ImpulseJointHandle, JointLoad)>,
    /// Where each member's collider was at the start and after each step.
    pub(super) paths: Map<ColliderHandle, Vec<Key>>,
    pub(super) journal: Vec<Entry>,
    pub(super) blows: Blows,
}

impl Outcome {
    /// The longest way that any member went.
    pub(super) fn farthest(&self) -> f32 {
        let leg = |keys: &[Key]| keys[0].1.translation.distance(keys[1].1.translation);
        self.paths.values().map(|keys| keys.windows(2).map(leg).sum()).fold(0.0, f32::max)
    }
}

#[derive(Clone, Copy)]
pub(super) struct EndState {
    pub(super) handle: RigidBodyHandle,
    pub(super) pose: Pose,
    pub(super) velocity: RigidBodyVelocity<f32>,
}

/// What the steps saw. It becomes events only if the run is kept.
#[derive(Clone)]
pub(super) enum Entry {
    Seen { time: f32, sighting: Sighting, point: Vector },
    Impact { time: f32, impact: Impact },
    StepEnd { time: f32 },
}

/// A copy of part of the main world.
struct SideWorld<'a> {
    main: View<'a>,
    world: PhysicsWorld,
    bodies: Map<RigidBodyHandle, RigidBodyHandle>,
    joints: Map<ImpulseJointHandle, ImpulseJointHandle>,
    parties: Vec<Party>,
}

impl<'a> SideWorld<'a> {
    fn of(main: View<'a>, narrow_phase: &SharedNarrowPhase, group: &Group) -> Self {
        let world = PhysicsWorld {
            gravity: main.gravity,
            integration_parameters: *main.parameters,
            // The tree lasts one tick, so there is no gain in tidying it. With threads, Rapier would also block
            // on a spare one to do that, and none is spare while each steps a group.
            broad_phase: BroadPhaseBvh::with_optimization_strategy(BvhOptimizationStrategy::None),
            narrow_phase: NarrowPhase::with_query_dispatcher(narrow_phase.clone()),
            ..PhysicsWorld::default()
        };
        let mut copy =
            Self { main, world, bodies: Map::default(), joints: Map::default(), parties: Vec::new() };
        let mut colliders = group.scenery.clone();
        for &member in &group.members {
            copy.body(member);
            let body = &main.bodies[member];
            colliders
                .extend(body.colliders().iter().filter(|&&one| is_live(&main.colliders[one], Some(body))));
        }
        // Rapier puts the collider with the lower id first in a pair, and the game's callbacks see that order.
        colliders.sort_unstable_by_key(|&collider| id(collider));
        colliders.into_iter().for_each(|collider| copy.collider(collider));
        for (handle, joint) in group.members.iter().flat_map(|&member| main.live_joints(member)) {
            copy.joint(handle, joint);
        }
        // Rapier would do this in the first step, which is too late for its plan.
        let PhysicsWorld { bodies, colliders, .. } = &mut copy.world;
        for (_, body) in bodies.iter_mut().filter(|(_, body)| !body.is_fixed()) {
            body.recompute_mass_properties_from_colliders(colliders);
        }
        copy
    }

    fn body(&mut self, handle: RigidBodyHandle) -> RigidBodyHandle {
        *self.bodies.entry(handle).or_insert_with(|| {
            let mut body = self.main.bodies[handle].clone();
            if body.is_kinematic() {
                // Its colliders weigh nothing here, and it must still turn about the same point. A centre of mass
                // with no mass at it would be lost in the sum.
                let pivot = Pose::from_translation(body.local_center_of_mass());
                body.set_additional_mass_properties(
                    MassProperties::from_ball(1.0, 1.0).transform_by(&pivot),
                    false,
                );
            }
            self.world.bodies.insert(body)
        })
    }

    fn joint(&mut self, handle: ImpulseJointHandle, joint: &ImpulseJoint) {
        if !self.joints.contains_key(&handle) {
            let (a, b) = (self.body(joint.body1()), self.body(joint.body2()));
            let data = GenericJoint { enabled: JointEnabled::Enabled, ..joint.data };
            let copy = self.world.impulse_joints.insert(a, b, data, false);
            self.world
                .impulse_joints
                .get_mut(copy, false)
                .into_iter()
                .for_each(|joint| JointLoad::default().write_to(joint));
            self.joints.insert(handle, copy);
        }
    }

    fn collider(&mut self, handle: ColliderHandle) {
        let mut collider = self.main.colliders[handle].clone();
        // This clears the flag that a body which was just enabled has yet to clear.
        collider.set_enabled(false);
        collider.set_enabled(true);
        if self.main.dynamic_parent(handle).is_none() {
            // Weighing a level's mesh would take longer than the crash.
            collider.set_density(0.0);
        }
        let parent = collider.parent().map(|parent| self.body(parent));
        self.world.insert_collider(collider, parent);
        self.parties.push(Party::of(self.main.colliders, handle));
    }
}

/// The bounds on a group's run.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) least: u32,
    pub(super) most: u32,
    /// What it may cost, in plain steps of its bodies.
    pub(super) allowance: f32,
}

pub(super) fn run(
    start: Start,
    narrow_phase: &SharedNarrowPhase,
    group: &Group,
    Bounds { least, most, allowance }: Bounds,
) -> Outcome {
    let SideWorld { mut world, bodies, joints, parties, .. } =
        SideWorld::of(start.world, narrow_phase, group);
    let mut overrides = Overrides::default();
    overrides.layers = start.rules.overrides.layers;
    overrides.bodies.extend(
        bodies.iter().filter_map(|(main, &side)| Some((side, *start.rules.overrides.bodies.get(main)?))),
    );
    let begun = AtomicBool::new(false);
    let hooks = start.rules.hooks.map(|game| SideHooks {
        game,
        main: start.world,
        narrow_phase: &narrow_phase.0,
        parties: &parties,
        begun: &begun,
    });
    let hooks = hooks.as_ref().map(|hooks| hooks as &dyn PhysicsHooks);
    let rules = Rules { overrides: &overrides, hooks, handler: None, ..start.rules };

    let is_member = |party: &&Party| start.world.dynamic_parent(party.collider).is_some();
    let first_key = |party: &Party| {
        let collider = &start.world.colliders[party.collider];
        (party.collider, vec![(0.0, collider_pose(collider, start.world.body_of(collider)))])
    };
    let paths = parties.iter().filter(is_member).map(first_key).collect();
    let outcome = Outcome { parties: parties.clone(), paths, ..Outcome::default() };
    let mut witness = SideWitness {
        outcome,
        begun: &begun,
        events: start.rules.settings.events,
        relays: start.rules.handler.is_some(),
    };
    let heap;
    let pace: &mut dyn Pace = if group.planned || group.exempt {
        let first_step = group.first_step.unwrap_or(f32::INFINITY);
        let planned = Planned::for_main_world(start.world.parameters, rules, least);
        &mut planned.in_side_world(most, first_step, group.strained).within(allowance)
    } else {
        heap = as_a_heap(View::of(&world), rules, &parties, &group.rough, allowance);
        &mut HeapSteps::new(&heap).in_side_world()
    };
    let run = run::through_tick(&mut world.parts(), rules, &mut Caches::default(), pace, &mut witness);

    let state = |&handle: &RigidBodyHandle| {
        let body = &world.bodies[bodies[&handle]];
        EndState { handle, pose: *body.position(), velocity: *body.vels() }
    };
    let impulses = |(&main, &side)| Some((main, JointLoad::of(world.impulse_joints.get(side)?)));
    Outcome {
        run,
        bodies: group.members.iter().map(state).collect(),
        joints: joints.iter().filter_map(impulses).collect(),
        ..witness.outcome
    }
}

/// `fast` is by the main world's handles.
fn as_a_heap(side: View, rules: Rules, parties: &[Party], fast: &[FastPair], allowance: f32) -> Heap {
    let copy = |one: ColliderHandle| {
        let place = parties.binary_search_by_key(&id(one), |party| id(party.collider)).ok()?;
        Some(side.colliders.get_unknown_gen(place as u32)?.1)
    };
    let fast = fast
        .iter()
        .filter_map(|fast| Some(FastPair { pair: [copy(fast.pair[0])?, copy(fast.pair[1])?], ..*fast }));
    let mut heap = Heap { fast: fast.collect(), ..Heap::default() };
    let bodies = side.bodies.iter().filter(|(_, body)| body.is_dynamic()).map(|(handle, _)| handle);
    heap.add(steps_apart(rules, &heap.fast, allowance), bodies.filter(|&body| is_limb(side, body)));
    for pair in
        heap.fast.iter().map(|fast| fast.pair).filter(|&pair| !has_limb(side, pair)).collect::<Vec<_>>()
    {
        heap.add_pair(side, pair);
    }
    heap
}

struct SideWitness<'a> {
    outcome: Outcome,
    begun: &'a AtomicBool,
    events: bool,
    relays: bool,
}

impl Witness for SideWitness<'_> {
    fn take_step(
        &mut self,
        world: &mut WorldParts,
        _: Option<&Survey>,
        parameters: &IntegrationParameters,
        hooks: &dyn PhysicsHooks,
        _: Span,
    ) {
        world.step(parameters, hooks, &());
        self.begun.store(true, Ordering::Relaxed);
    }

    fn after_step(&mut self, world: &mut WorldParts, span: Span, impacts: &[Impact]) {
        let Outcome { parties, paths, journal, blows, .. } = &mut self.outcome;
        let rename = |collider| parties[id(collider)];
        let (view, time) = (world.view(), span.start);
        for (handle, collider) in world.colliders.iter() {
            if let Some(path) = paths.get_mut(&rename(handle).collider) {
                path.push((span.end, collider_pose(collider, view.body_of(collider))));
            }
        }
        if self.relays {
            blows.add_step(world, rename);
        }
        let slop = world.parameters.allowed_linear_error();
        for pair in world.narrow_phase.contact_pairs().filter(|_| self.events) {
            let has_member =
                [pair.collider1, pair.collider2].iter().any(|&one| view.dynamic_parent(one).is_some());
            if has_member && let Some(mut sighting) = Sighting::of(pair, world.bodies, slop) {
                sighting.parties = sighting.parties.map(|party| rename(party.collider));
                journal.push(Entry::Seen { time, sighting, point: contact_point(pair, world.bodies) });
            }
        }
        for impact in impacts {
            let impact = Event { a: rename(impact.a.collider), b: rename(impact.b.collider), ..*impact };
            journal.push(Entry::Impact { time, impact });
        }
        journal.push(Entry::StepEnd { time: span.end });
    }
}
