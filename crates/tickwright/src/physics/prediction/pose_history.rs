//! Casts against the world as a client saw it (lag compensation).

use super::super::{AsWorld, Ticker};
use super::ClientView;
use super::dim::kernel::net::Rewind;
use super::dim::parry::query::{ShapeCastHit, ShapeCastOptions};
use super::dim::rapier::prelude::*;
use super::engine::{Handle, Id};
use super::world::{WorldParts, is_disabled_itself};

/// A server's record of where bodies were in the last ticks, for hit-scan weapons. It keeps only poses that changed.
///
/// ```
/// use tickwright::dim3::{PoseHistory, Ticker, ClientView, rapier::prelude::*};
///
/// let (mut world, mut ticker, mut history) = (PhysicsWorld::default(), Ticker::default(), PoseHistory::new(60));
/// let runner = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * 60.0);
/// let (runner, target) = world.insert(runner, ColliderBuilder::ball(0.2));
/// for _ in 0..30 {
///     ticker.tick(&mut world);
///     history.record(&mut world, &ticker, [runner]);
/// }
///
/// let shot = Ray::new(Vector::new(20.5, 0.0, -9.0), Vector::Z);
/// let hit = history.cast_ray(&mut world, &ClientView::at(20.5), &shot, 100.0, QueryFilter::default());
/// assert_eq!(hit.map(|(collider, _)| collider), Some(target));
/// ```
#[derive(Clone, Debug)]
pub struct PoseHistory(Rewind);

impl PoseHistory {
    /// Keeps this many ticks. An older view is taken to be that old, which limits what a client gains by lying.
    pub fn new(ticks: u32) -> Self {
        Self(Rewind::new(ticks.into()))
    }

    /// Notes where the bodies that clients are told of are. Call it after each tick.
    pub fn record(
        &mut self,
        world: &mut impl AsWorld,
        ticker: &Ticker,
        bodies: impl IntoIterator<Item = RigidBodyHandle>,
    ) {
        let world = world.parts();
        let poses = bodies.into_iter().filter_map(|handle| {
            let body = world.bodies.get(handle)?;
            Some((handle.id(), body.is_enabled().then_some(*body.position())))
        });
        self.0.record(ticker.ticks(), world.parameters.length_unit, poses);
    }

    /// Where a recorded body was in a view. `None` if it was disabled then, or not yet made.
    pub fn pose(&self, body: RigidBodyHandle, view: &ClientView) -> Option<Pose> {
        self.0.pose(body.id(), &view.0)
    }

    /// The first hit of a ray. The recorded bodies are as the view had them, and all else is as it is now.
    pub fn cast_ray(
        &self,
        world: &mut impl AsWorld,
        view: &ClientView,
        ray: &Ray,
        max_time_of_impact: f32,
        filter: QueryFilter,
    ) -> Option<(ColliderHandle, RayIntersection)> {
        self.first_hit(
            world.parts(),
            (view, filter),
            |rest| rest.cast_ray_and_get_normal(ray, max_time_of_impact, true),
            |_, pose, shape| shape.cast_ray_and_get_normal(pose, ray, max_time_of_impact, true),
            |hit| hit.time_of_impact,
        )
    }

    /// The first hit of a shape that goes from a pose at a velocity, as in Rapier's `cast_shape`.
    pub fn cast_shape(
        &self,
        world: &mut impl AsWorld,
        view: &ClientView,
        (shape, pose, velocity): (&dyn Shape, &Pose, Vector),
        options: ShapeCastOptions,
        filter: QueryFilter,
    ) -> Option<(ColliderHandle, ShapeCastHit)> {
        self.first_hit(
            world.parts(),
            (view, filter),
            |rest| rest.cast_shape(pose, velocity, shape, options),
            |rest, own, target| {
                let (relative, velocity) = (own.inv_mul(pose), own.inverse_transform_vector(velocity));
                let hit = rest.dispatcher.cast_shapes(&relative, velocity, target, shape, options);
                Some(hit.ok()??.transform1_by(own))
            },
            |hit| hit.time_of_impact,
        )
    }

    fn first_hit<H>(
        &self,
        world: WorldParts,
        (view, filter): (&ClientView, QueryFilter),
        in_the_rest: impl Fn(&QueryPipeline) -> Option<(ColliderHandle, H)>,
        in_one: impl Fn(&QueryPipeline, &Pose, &dyn Shape) -> Option<H>,
        time: impl Fn(&H) -> f32,
    ) -> Option<(ColliderHandle, H)> {
        let (bodies, colliders) = (&*world.bodies, &*world.colliders);
        let is_other = |handle, collider: &Collider| {
            collider.parent().is_none_or(|body| !self.0.contains(body.id()))
                && filter.test(bodies, handle, collider)
        };
        let others = QueryFilter::default().predicate(&is_other);
        let rest = world.broad_phase.as_query_pipeline(
            world.narrow_phase.query_dispatcher(),
            bodies,
            colliders,
            others,
        );
        let recorded = self
            .0
            .bodies()
            .filter_map(|body| Some((bodies.get(body.handle())?, self.0.pose(body, &view.0)?)));
        let parts =
            recorded.flat_map(|(body, pose)| body.colliders().iter().map(move |&handle| (handle, pose)));
        let hits = parts.filter_map(|(handle, pose)| {
            let collider = colliders
                .get(handle)
                .filter(|one| !is_disabled_itself(one) && filter.test(bodies, handle, one))?;
            Some((handle, in_one(&rest, &(pose * collider.position_wrt_parent()?), collider.shape())?))
        });
        hits.chain(in_the_rest(&rest)).min_by(|a, b| time(&a.1).total_cmp(&time(&b.1)))
    }
}
