//! A game's own shapes, and its own query dispatcher.

use super::*;
use parry::bounding_volume::BoundingSphere;
use parry::query::details::{self, NormalConstraints};
use parry::query::{
    ClosestPoints, ContactManifoldsWorkspace, DefaultQueryDispatcher, NonlinearRigidMotion,
    PersistentQueryDispatcher, PointQuery, QueryDispatcher, RayCast, ShapeCastOptions, ShapeDistance,
    ShapeIntersection, Unsupported,
};

/// A box that only the game's dispatcher knows.
#[derive(Clone)]
struct Crate(Cuboid);

impl RayCast for Crate {
    fn cast_local_ray_and_get_normal(&self, ray: &Ray, far: f32, solid: bool) -> Option<RayIntersection> {
        self.0.cast_local_ray_and_get_normal(ray, far, solid)
    }
}

impl PointQuery for Crate {
    fn project_local_point(&self, point: Vector, solid: bool) -> PointProjection {
        self.0.project_local_point(point, solid)
    }

    fn project_local_point_and_get_feature(&self, point: Vector) -> (PointProjection, FeatureId) {
        self.0.project_local_point_and_get_feature(point)
    }
}

impl Shape for Crate {
    fn compute_local_aabb(&self) -> Aabb {
        self.0.local_aabb()
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.0.local_bounding_sphere()
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(self.clone())
    }

    fn scale_dyn(&self, _: Vector, _: u32) -> Option<Box<dyn Shape>> {
        None
    }

    fn mass_properties(&self, density: f32) -> MassProperties {
        self.0.mass_properties(density)
    }

    fn shape_type(&self) -> ShapeType {
        ShapeType::Custom
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        TypedShape::Custom(self)
    }

    fn ccd_thickness(&self) -> f32 {
        self.0.ccd_thickness()
    }

    fn ccd_angular_thickness(&self) -> f32 {
        self.0.ccd_angular_thickness()
    }
}

/// Knows crates, and lets capsules through everything.
struct Dispatcher;

fn known(shape: &dyn Shape) -> &dyn Shape {
    shape.as_shape::<Crate>().map_or(shape, |own| &own.0)
}

macro_rules! as_boxes {
    ($($query:ident($($before:ident: $early:ty),*; $($after:ident: $late:ty),*) -> $answer:ty;)*) => {
        $(fn $query(&self, $($before: $early,)* a: &dyn Shape, b: &dyn Shape, $($after: $late),*) -> Result<$answer, Unsupported> {
            DefaultQueryDispatcher.$query($($before,)* known(a), known(b), $($after),*)
        })*
    };
}

impl QueryDispatcher for Dispatcher {
    as_boxes! {
        intersection_test(pose: &Pose;) -> ShapeIntersection;
        distance(pose: &Pose;) -> ShapeDistance;
        contact(pose: &Pose; within: f32) -> Option<parry::query::Contact>;
        closest_points(pose: &Pose; within: f32) -> ClosestPoints;
        cast_shapes(pose: &Pose, velocity: Vector; options: ShapeCastOptions) -> Option<parry::query::ShapeCastHit>;
    }

    fn cast_shapes_nonlinear(
        &self,
        motion_a: &NonlinearRigidMotion,
        a: &dyn Shape,
        motion_b: &NonlinearRigidMotion,
        b: &dyn Shape,
        start: f32,
        end: f32,
        stop: bool,
    ) -> Result<Option<parry::query::ShapeCastHit>, Unsupported> {
        DefaultQueryDispatcher.cast_shapes_nonlinear(motion_a, known(a), motion_b, known(b), start, end, stop)
    }
}

type Manifold = api::rapier::geometry::ContactManifold;

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Dispatcher {
    as_boxes! {
        contact_manifold_convex_convex(
            pose: &Pose; first: Option<&dyn NormalConstraints>, second: Option<&dyn NormalConstraints>, within: f32,
            manifold: &mut Manifold
        ) -> ();
    }

    fn contact_manifolds(
        &self,
        pose: &Pose,
        a: &dyn Shape,
        b: &dyn Shape,
        within: f32,
        manifolds: &mut Vec<Manifold>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        if a.as_capsule().or(b.as_capsule()).is_some() {
            Ok(())
        } else if let Some(parts) = a.as_compound() {
            details::contact_manifolds_composite_shape_shape(
                self, pose, parts, b, within, manifolds, workspace, false,
            );
            Ok(())
        } else {
            DefaultQueryDispatcher.contact_manifolds(pose, known(a), known(b), within, manifolds, workspace)
        }
    }
}

fn world(gravity: f32) -> PhysicsWorld {
    let narrow_phase = NarrowPhase::with_query_dispatcher(Dispatcher);
    PhysicsWorld { gravity: v(0.0, -gravity), narrow_phase, ..PhysicsWorld::default() }
}

fn own(width: f32, height: f32) -> SharedShape {
    SharedShape::new(Crate(*block(width, height).shape.as_cuboid().unwrap()))
}

#[test]
fn a_crash_uses_the_games_dispatcher() {
    for policy in PLANNED {
        let mut world = world(0.0);
        add_fixed(&mut world, Vector::ZERO, block(0.2, 9.0));
        let ghost = add(&mut world, moving(v(-1.5, 0.0), v(60.0, 0.0)), ColliderBuilder::capsule_y(0.2, 0.2));
        run(&mut ticker(policy), &mut world, 4);
        assert_near(world.bodies[ghost].translation(), v(2.5, 0.0), 1e-3);
    }
}

#[test]
fn a_custom_floor_holds_what_is_shot_on_it_also_inside_a_compound() {
    let floors = [own(9.0, 1.0), SharedShape::compound(vec![(Pose::IDENTITY, own(9.0, 1.0))])];
    for (policy, floor) in PLANNED.into_iter().flat_map(|policy| floors.clone().map(|floor| (policy, floor)))
    {
        let (mut world, mut ticker) = (world(9.81), ticker(policy));
        add_fixed(&mut world, v(0.0, -0.5), ColliderBuilder::new(floor));
        let target = add(&mut world, moving(v(0.0, 0.5), Vector::ZERO), block(1.0, 1.0).mass(50.0));
        for _ in 0..20 {
            let shot = add(&mut world, moving(v(-1.0, 0.5), v(60.0, 0.0)), ball(0.05).mass(0.001));
            assert!(ticker.tick(&mut world).is_cut());
            world.remove_body(shot);
        }
        assert_near(world.bodies[target].translation(), v(0.0, 0.5), SOLID);
    }
}

#[test]
fn a_custom_wall_stops_a_fast_ball_as_it_does_in_rapier() {
    for policy in PLANNED {
        let mut world = world(0.0);
        add_fixed(&mut world, Vector::ZERO, ColliderBuilder::new(own(0.05, 9.0)));
        let shot = add(&mut world, moving(v(-1.5, 0.0), v(60.0, 0.0)), ball(0.05));
        run(&mut ticker(policy), &mut world, 4);
        assert!(world.bodies[shot].translation().x < 0.0, "{policy}");
    }
}
