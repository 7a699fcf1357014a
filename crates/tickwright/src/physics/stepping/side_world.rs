//! Runs one group through the tick in a world of its own, built from the main world's state alone.

use super::Map;
use super::crashes::{Group, Start};
use super::dim::rapier::prelude::*;
use super::events::{Blows, Event, Party, Sighting, contact_point};
use super::impacts::Impact;
use super::planned::Planned;
use super::planner::Key;
use super::rules::{Overrides, Rules};
use super::run::{self, Run, Span, Witness};
use super::survey::{Survey, id};
use super::world::{AsWorld, View, WorldParts, collider_pose, is_live};

/// What a group's run came to, by the main world's handles.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) run: Run,
    /// The main world's handles of the side world's colliders, by their index.
    pub(super) parties: Vec<Party>,
    pub(super) bodies: Vec<EndState>,
    pub(super) joints: Vec<(ImpulseJointHandle, SpatialVector)>,
    /// Where each member's collider was at the start and after each step.
    pub(super) paths: Map<ColliderHandle, Vec<Key>>,
    pub(super) journal: Vec<Entry>,
    pub(super) blows: Blows,
}

pub(super) struct EndState {
    pub(super) handle: RigidBodyHandle,
    pub(super) pose: Pose,
    pub(super) velocity: RigidBodyVelocity<f32>,
}

/// What the steps saw. It becomes events only if the run is kept.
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
    fn of(main: View<'a>, group: &Group) -> Self {
        let world = PhysicsWorld {
            gravity: main.gravity,
            integration_parameters: *main.parameters,
            // The tree lasts one tick, so there is no gain in tidying it. With threads, Rapier would also block
            // on a spare one to do that, and none is spare while each steps a group.
            broad_phase: BroadPhaseBvh::with_optimization_strategy(BvhOptimizationStrategy::None),
            ..PhysicsWorld::default()
        };
        let mut copy =
            Self { main, world, bodies: Map::default(), joints: Map::default(), parties: Vec::new() };
        for &member in &group.members {
            let (body, original) = (copy.body(member), &main.bodies[member]);
            for &collider in
                original.colliders().iter().filter(|&&one| is_live(&main.colliders[one], Some(original)))
            {
                copy.collider(collider);
            }
            let PhysicsWorld { bodies, colliders, .. } = &mut copy.world;
            bodies[body].recompute_mass_properties_from_colliders(colliders);
        }
        for &collider in &group.scenery {
            copy.collider(collider);
        }
        for &member in &group.members {
            for (a, b, handle, joint) in main.impulse_joints.attached_enabled_joints(member) {
                if !copy.joints.contains_key(&handle)
                    && main.bodies[a].is_enabled()
                    && main.bodies[b].is_enabled()
                {
                    let (a, b) = (copy.body(a), copy.body(b));
                    let copied = copy.world.impulse_joints.insert(a, b, joint.data, false);
                    copy.joints.insert(handle, copied);
                }
            }
        }
        copy
    }

    fn body(&mut self, handle: RigidBodyHandle) -> RigidBodyHandle {
        *self.bodies.entry(handle).or_insert_with(|| {
            let mut body = self.main.bodies[handle].clone();
            if body.is_kinematic() {
                // It may lack some colliders here, and must still turn about the same point.
                body.set_additional_mass_properties(body.mass_properties().local_mprops, false);
            }
            self.world.bodies.insert(body)
        })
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

/// Takes at least `least` steps and at most `most`.
pub(super) fn run(start: Start, group: &Group, least: u32, most: u32) -> Outcome {
    let SideWorld { mut world, bodies, joints, parties, .. } = SideWorld::of(start.world, group);
    let mut overrides = Overrides::default();
    overrides.layers = start.rules.overrides.layers;
    overrides.bodies.extend(
        bodies.iter().filter_map(|(main, &side)| Some((side, *start.rules.overrides.bodies.get(main)?))),
    );
    let rules = Rules { overrides: &overrides, hooks: None, handler: None, ..start.rules };

    let is_member = |party: &&Party| start.world.dynamic_parent(party.collider).is_some();
    let first_key = |party: &Party| {
        let collider = &start.world.colliders[party.collider];
        (party.collider, vec![(0.0, collider_pose(collider, start.world.body_of(collider)))])
    };
    let paths = parties.iter().filter(is_member).map(first_key).collect();
    let outcome = Outcome { parties, paths, ..Outcome::default() };
    let mut witness =
        SideWitness { outcome, events: start.rules.settings.events, relays: start.rules.handler.is_some() };
    let mut pace = Planned::for_side_world(least, most);
    let run = run::through_tick(&mut world.parts(), rules, &mut Survey::default(), &mut pace, &mut witness);

    let state = |&handle: &RigidBodyHandle| {
        let body = &world.bodies[bodies[&handle]];
        EndState { handle, pose: *body.position(), velocity: *body.vels() }
    };
    let impulses = |(&main, &side)| Some((main, world.impulse_joints.get(side)?.impulses));
    Outcome {
        run,
        bodies: group.members.iter().map(state).collect(),
        joints: joints.iter().filter_map(impulses).collect(),
        ..witness.outcome
    }
}

struct SideWitness {
    outcome: Outcome,
    events: bool,
    relays: bool,
}

impl Witness for SideWitness {
    fn take_step(
        &mut self,
        world: &mut WorldParts,
        _: Option<&Survey>,
        parameters: &IntegrationParameters,
        _: Span,
    ) {
        world.step(parameters, &(), &());
    }

    fn after_step(&mut self, world: &WorldParts, span: Span, impacts: &[Impact]) {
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
