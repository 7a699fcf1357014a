//! The mirror itself, and how it takes in what TypeScript has written.

use std::sync::Mutex;

use super::body::{BodyData, BodyRef};
use super::collider::{ColliderData, ColliderRef, Traits};
use super::dim::kernel::engine::{Body, BodyKind, Collider};
use super::dim::parry::bounding_volume::Aabb;
use super::dim::parry::math::{Pose, Vector};
use super::joint::JointData;
use super::links::Links;
use super::numbers;
use super::tree::Tree;
use crate::exchange::Input;
use crate::layout::{Forces, Row, read_parameters};
use tickwright_kernel::sort;
use tickwright_kernel::{BodyId, ColliderId, Pair, StepParameters};

/// A gap that was worked out, which holds while the two hardly move against each other.
#[derive(Clone, Copy)]
pub(crate) struct KnownGap {
    pub(crate) pair: Pair,
    /// The smaller one's pose in the larger one's frame.
    pub(crate) relative: Pose,
    pub(crate) gap: f32,
}

#[derive(Default)]
pub(crate) struct Mirror {
    pub(crate) gravity: Vector,
    pub(crate) parameters: StepParameters,
    pub(crate) has_hooks: bool,
    pub(crate) has_queue: bool,
    pub(crate) has_soft_bodies: bool,
    pub(crate) is_side_world: bool,

    pub(crate) rows: Vec<Row>,
    pub(crate) bodies: Vec<BodyData>,
    pub(crate) links: Vec<Links>,
    pub(crate) colliders: Vec<Option<ColliderData>>,
    pub(crate) joints: Vec<JointData>,
    pub(crate) multibody_links: Vec<BodyId>,
    pub(crate) sensors: Vec<ColliderId>,
    pub(crate) tree: Tree,

    /// The bodies that are awake, in order.
    pub(crate) active: Vec<BodyId>,
    /// The bodies that the game has edited since the last step, and that are not awake.
    pub(crate) edited_sleepers: Vec<BodyId>,
    /// The colliders that it has edited or moved, or removed.
    pub(crate) edited_colliders: Vec<ColliderId>,
    /// The colliders whose boxes in the tree are out of date.
    pub(crate) stale: Vec<ColliderId>,

    /// The number of steps, which skips where the mirror has missed any.
    pub(crate) steps: u32,
    /// The last step's parameters, what it disabled, and its force events.
    pub(crate) last_step: StepParameters,
    pub(crate) disabled: Vec<BodyId>,
    pub(crate) forces: Vec<(Pair, Forces)>,
    /// From the last step, in order. The lock is only for changing it while the world is read.
    pub(crate) gaps: Mutex<Vec<KnownGap>>,

    /// The bodies that are kept out of the solver.
    pub(crate) excluded: Vec<BodyId>,
    /// Whether edits are to be undone, and so are not passed on to rapier.js.
    pub(crate) is_scratch: bool,
}

impl Mirror {
    pub(crate) fn body_ref(&self, body: BodyId) -> BodyRef<'_> {
        let place = body.place();
        BodyRef { data: &self.bodies[place], row: &self.rows[place], colliders: &self.links[place].colliders }
    }

    pub(crate) fn data(&self, collider: ColliderId) -> &ColliderData {
        self.colliders[collider.place()]
            .as_ref()
            .expect("the kernel names only colliders that are in the world")
    }

    pub(crate) fn collider_ref(&self, collider: ColliderId) -> ColliderRef<'_> {
        ColliderRef { data: self.data(collider), bodies: &self.bodies, rows: &self.rows }
    }

    pub(crate) fn reserve_bodies(&mut self, count: usize) {
        let count = count.max(self.rows.len());
        self.rows.resize(count, Row::default());
        self.bodies.resize(count, BodyData::default());
        self.links.resize(count, Links::default());
    }

    /// Puts a collider at an index in place of what was there. It is given its traits next.
    pub(crate) fn replace_collider(&mut self, index: usize, collider: Option<ColliderData>) {
        self.colliders.resize(self.colliders.len().max(index + 1), None);
        if let Some(old) = std::mem::replace(&mut self.colliders[index], collider) {
            old.traits
                .parent
                .iter()
                .for_each(|body| self.links[body.place()].colliders.retain(|&one| one != old.id));
            self.note_edited(old.id, false);
        }
    }

    pub(crate) fn set_traits(&mut self, index: usize, input: &mut Input) {
        let traits = Traits::read(input, &self.bodies, &self.rows);
        let Some(Some(collider)) = self.colliders.get_mut(index) else { return };
        collider.traits = traits;
        let id = collider.id;
        self.attach(id);
    }

    /// Lists a collider that has its traits.
    pub(crate) fn attach(&mut self, id: ColliderId) {
        let Traits { parent, sensor, .. } = self.data(id).traits;
        parent.iter().for_each(|body| self.links[body.place()].add_collider(id));
        self.note_edited(id, sensor);
    }

    fn note_edited(&mut self, id: ColliderId, is_sensor: bool) {
        match (self.sensors.binary_search(&id), is_sensor) {
            (Ok(place), false) => _ = self.sensors.remove(place),
            (Err(place), true) => self.sensors.insert(place, id),
            _ => {}
        }
        self.edited_colliders.push(id);
        self.stale.push(id);
    }

    pub(crate) fn set_joints(&mut self, joints: Vec<JointData>) {
        self.joints
            .iter()
            .flat_map(|joint| joint.bodies)
            .for_each(|body| self.links[body.place()].joints.clear());
        for (place, joint) in joints.iter().enumerate() {
            joint.bodies.iter().for_each(|body| self.links[body.place()].joints.push(place));
        }
        self.joints = joints;
    }

    /// Takes each link's index, its multibody's number and size, and the indices of the bodies that it may not touch.
    pub(crate) fn set_multibodies(&mut self, input: &mut Input) {
        for link in self.multibody_links.drain(..) {
            (self.links[link.place()].multibody, self.links[link.place()].excused) = (None, Vec::new());
        }
        for _ in 0..input.word() {
            let place = input.word() as usize;
            self.links[place].multibody = Some((input.word(), input.word() as usize));
            self.links[place].excused = input.list(Input::word);
            self.multibody_links.extend(self.bodies[place].id);
        }
    }

    /// Takes in the rows before a tick, with the world's own numbers and whether it has been read anew.
    pub(crate) fn refresh(&mut self, input: &mut Input) {
        (self.gravity, self.parameters) = (numbers::vector(input.numbers()), read_parameters(input));
        (self.has_hooks, self.has_queue, self.has_soft_bodies) = (input.flag(), input.flag(), input.flag());
        if input.flag() {
            (self.steps, self.last_step) = (self.steps.wrapping_add(2), self.parameters);
        }
        if !self.edited_colliders.is_empty() {
            self.gaps = Mutex::default();
        }
        self.active.clear();
        for place in 0..self.bodies.len() {
            let (body, row) = (&mut self.bodies[place], &mut self.rows[place]);
            let Some(id) = body.id else { continue };
            let (changed, start) = (std::mem::take(&mut row.changed) != 0.0, body.pose);
            body.read_velocity(row);
            if changed {
                body.read_pose(row);
                let (is_awake, has_moved) = (body.awake, body.pose != start);
                self.edited_sleepers.extend((!is_awake).then_some(id));
                self.edited_colliders.extend(self.links[place].colliders.iter().filter(|_| has_moved));
                self.stale.extend(&self.links[place].colliders);
                self.bodies[place].radius = self.radius_of(id);
            }
            let is_driven = self.body_ref(id).kind() == BodyKind::KinematicByPosition;
            let (body, row) = (&mut self.bodies[place], &self.rows[place]);
            let has_target = is_driven && body.awake && row.target != row.pose;
            body.target = if has_target { numbers::pose(row.target) } else { body.pose };
            body.before_tick = body.pose;
            self.active.extend(body.awake.then_some(id));
        }
        self.update_tree();
    }

    /// Takes in the rows after a step.
    pub(crate) fn after_step(&mut self, reads_velocities: bool) {
        self.steps = self.steps.wrapping_add(1);
        self.edited_sleepers.clear();
        self.edited_colliders.clear();
        self.disabled.clear();
        self.active.clear();
        for (place, (body, row)) in self.bodies.iter_mut().zip(&mut self.rows).enumerate() {
            let Some(id) = body.id else { continue };
            body.before_step = (body.pose, body.velocity);
            if std::mem::take(&mut row.changed) != 0.0 && !body.frozen {
                self.disabled.extend((row.enabled == 0.0).then_some(id));
                body.read_pose(row);
                body.awake = row.awake != 0.0;
                if reads_velocities {
                    body.read_velocity(row);
                }
                self.stale.extend(&self.links[place].colliders);
            }
            self.active.extend(body.awake.then_some(id));
        }
        self.update_tree();
    }

    fn radius_of(&self, body: BodyId) -> f32 {
        let body = self.body_ref(body);
        let reach = |collider: &ColliderData| {
            (collider.traits.offset * collider.extent.centre).distance(body.local_center_of_mass())
                + collider.extent.radius
        };
        body.colliders()
            .map(|one| self.data(one))
            .filter(|one| one.traits.enabled)
            .map(reach)
            .fold(0.0, f32::max)
    }

    pub(crate) fn update_tree(&mut self) {
        let mut stale = std::mem::take(&mut self.stale);
        sort::distinct(&mut stale);
        stale.dedup_by_key(|collider| collider.index);
        let boxes: Vec<_> =
            stale.drain(..).map(|ColliderId { index, .. }| (index, self.measure(index))).collect();
        self.tree.update(&boxes);
        self.stale = stale;
    }

    /// Gives the collider at an index its box. `None` if it takes no part in steps.
    fn measure(&mut self, index: u32) -> Option<Aabb> {
        let collider = self.collider_ref(self.colliders[index as usize].as_ref()?.id);
        let shape = collider.data.at(collider.pose());
        let aabb = (collider.is_enabled() && shape.is_finite()).then(|| shape.swept_box(0.0, 0.0));
        self.colliders[index as usize].as_mut()?.aabb = aabb.unwrap_or(Aabb::new_invalid());
        aabb
    }
}
