//! Finds the bodies that go right through the level, or through a kinematic body that stands still.

use super::super::dim::{self, rapier::prelude::*};
use super::super::engine::collide;
use super::super::{Map, Party};
use super::TrialRun;

/// A body came out on the far side if the face that it left by is turned this far from the one that it went in by, as a
/// cosine. A bounce round a corner within one tick seems to cross two faces that are less opposed.
const OPPOSED: f32 = -0.5;

#[derive(Clone, Copy)]
pub(crate) struct Leak {
    pub(crate) piece: Party,
    pub(crate) tick: u64,
    /// In metres a second.
    pub(crate) speed: f32,
}

#[derive(Default)]
pub(crate) struct Leaks {
    /// Where each awake body's centre was when it was last outside the level, and where it is.
    ways: Map<RigidBodyHandle, [Vector; 2]>,
    /// Each body's first, in the order that they happened.
    pub(crate) found: Map<RigidBodyHandle, Leak>,
}

impl Leaks {
    /// After the game's part of a tick, and before its steps. A body that the game has moved starts afresh.
    pub(crate) fn before_tick(&mut self, run: &TrialRun) {
        let way = |(handle, body): (RigidBodyHandle, &RigidBody)| {
            let centre = centre(body);
            (handle, self.ways.get(&handle).copied().filter(|way| way[1] == centre).unwrap_or([centre; 2]))
        };
        self.ways = run.world.bodies.iter().filter(|(_, body)| body.is_dynamic()).map(way).collect();
    }

    pub(crate) fn after_tick(&mut self, run: &TrialRun) {
        for (&handle, [from, to]) in &mut self.ways {
            let Some(body) = run.world.bodies.get(handle).filter(|body| body.is_enabled()) else { continue };
            let last = std::mem::replace(to, centre(body));
            if last == *to {
                continue;
            }
            let is_wall = |piece, _: &Collider| is_wall_to(run, body, piece);
            let walls =
                run.world.query_pipeline_with_filter(QueryFilter::exclude_dynamic().predicate(&is_wall));
            if let Some((piece, entry)) =
                walls.cast_ray_and_get_normal(&Ray::new(*from, *to - *from), 1.0, true)
            {
                let wall = &run.world.colliders[piece];
                let back = Ray::new(*to, *from - *to);
                let Some(exit) = wall.shape().cast_ray_and_get_normal(wall.position(), &back, 1.0, true)
                else {
                    continue;
                };
                if exit.time_of_impact == 0.0 {
                    continue;
                }
                let local = |vector| wall.position().inverse_transform_vector(vector);
                if entry.normal.dot(exit.normal) < OPPOSED
                    && !dim::is_open_side(wall.shape(), &entry, local(entry.normal))
                    && holds_its_centre(run, body)
                {
                    let speed = last.distance(*to) / run.dt / run.unit();
                    let piece = Party::of(&run.world.colliders, piece);
                    self.found.entry(handle).or_insert(Leak { piece, tick: run.ticks, speed });
                }
            }
            *from = *to;
        }
    }
}

fn centre(body: &RigidBody) -> Vector {
    body.position() * body.local_center_of_mass()
}

/// A hook that changes contacts may be there to let bodies through, as at a one-way platform.
fn is_wall_to(run: &TrialRun, body: &RigidBody, piece: ColliderHandle) -> bool {
    let (world, hooks) = (run.view(), run.game.hooks());
    let stops = |&own: &ColliderHandle| {
        collide(world, hooks, [own, piece]) && !run.is_hooked(own) && !run.is_hooked(piece)
    };
    world.body_of(&world.colliders[piece]).is_none_or(|wall| !wall.is_moving())
        && body.colliders().iter().any(stops)
}

/// The centre of a ring or a table can pass through a post that the body never touches.
fn holds_its_centre(run: &TrialRun, body: &RigidBody) -> bool {
    let mut colliders = body.colliders().iter().map(|&own| &run.world.colliders[own]);
    colliders.any(|own| own.shape().contains_point(own.position(), centre(body)))
}
