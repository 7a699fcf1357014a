//! One `Shape` for most kinds of shape. Each of Parry's own brings its ray casts, mass and scaling into the
//! download, which the planner never asks for; together they would double its size.

use super::dim::parry;
use super::parts::Parts;
use parry::bounding_volume::{Aabb, BoundingSphere, BoundingVolume};
use parry::mass_properties::MassProperties;
use parry::math::{DIM, Pose, Vector};
use parry::query::details::contact_support_map_support_map;
use parry::query::{PointProjection, PointQuery, Ray, RayCast, RayIntersection};
use parry::shape::{
    CompositeShape, FeatureId, PolygonalFeatureMap, Segment, Shape, ShapeType, SupportMap, TypedShape,
};

pub(crate) type Core = Box<dyn PolygonalFeatureMap + Send + Sync>;

enum Form {
    Convex { core: Core, border: f32 },
    Parts(Parts),
}

pub(crate) struct Lean {
    form: Form,
    kind: ShapeType,
    aabb: Aabb,
    ball: BoundingSphere,
}

impl Lean {
    /// `ball` is around the core. The `kind` matters only for a shape that rolls.
    pub(crate) fn convex(core: Core, border: f32, ball: BoundingSphere, kind: ShapeType) -> Box<dyn Shape> {
        let mut aabb = Aabb::new_invalid();
        for side in 0..2 * DIM {
            let mut way = Vector::ZERO;
            way[side / 2] = if side % 2 == 0 { 1.0 } else { -1.0 };
            aabb.take_point(core.local_support_point(way));
        }
        let border = border.max(0.0);
        let (aabb, ball) = (aabb.loosened(border), ball.loosened(border));
        Box::new(Self { form: Form::Convex { core, border }, kind, aabb, ball })
    }

    pub(crate) fn parts(parts: Parts) -> Box<dyn Shape> {
        let aabb = parts.bvh().root_aabb();
        Box::new(Self {
            form: Form::Parts(parts),
            kind: ShapeType::Custom,
            aabb,
            ball: aabb.bounding_sphere(),
        })
    }
}

impl SupportMap for Lean {
    fn local_support_point(&self, way: Vector) -> Vector {
        match &self.form {
            Form::Convex { core, border } if *border == 0.0 => core.local_support_point(way),
            Form::Convex { core, border } => {
                core.local_support_point(way) + way.normalize_or_zero() * *border
            }
            Form::Parts(_) => self.ball.center,
        }
    }
}

/// Asked of a convex shape that meets a ball.
impl PointQuery for Lean {
    fn project_local_point(&self, point: Vector, solid: bool) -> PointProjection {
        // The point goes as a segment of no length, so that the search that the planner has already can be used.
        let dot: &dyn PolygonalFeatureMap = &Segment::new(Vector::ZERO, Vector::ZERO);
        let nearest = self.as_polygonal_feature_map().and_then(|(core, border)| {
            let contact =
                contact_support_map_support_map(&Pose::from_translation(point), core, dot, f32::MAX)?;
            Some(PointProjection::new(contact.dist < border, contact.point1 + contact.normal1 * border))
        });
        nearest.filter(|nearest| !(solid && nearest.is_inside)).unwrap_or(PointProjection::new(true, point))
    }

    fn project_local_point_and_get_feature(&self, point: Vector) -> (PointProjection, FeatureId) {
        (self.project_local_point(point, false), FeatureId::Unknown)
    }
}

impl RayCast for Lean {
    fn cast_local_ray_and_get_normal(&self, _: &Ray, _: f32, _: bool) -> Option<RayIntersection> {
        unreachable!("the planner casts no rays")
    }
}

impl Shape for Lean {
    fn compute_local_aabb(&self) -> Aabb {
        self.aabb
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.ball
    }

    fn shape_type(&self) -> ShapeType {
        self.kind
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        TypedShape::Custom(self)
    }

    fn ccd_thickness(&self) -> f32 {
        self.aabb.half_extents().min_element()
    }

    fn is_convex(&self) -> bool {
        matches!(self.form, Form::Convex { .. })
    }

    fn as_support_map(&self) -> Option<&dyn SupportMap> {
        self.is_convex().then_some(self)
    }

    fn as_polygonal_feature_map(&self) -> Option<(&dyn PolygonalFeatureMap, f32)> {
        if let Form::Convex { core, border } = &self.form { Some((&**core, *border)) } else { None }
    }

    fn as_composite_shape(&self) -> Option<&(dyn CompositeShape + Sync)> {
        if let Form::Parts(parts) = &self.form { Some(parts) } else { None }
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        unreachable!("the planner copies no shapes")
    }

    fn scale_dyn(&self, _: Vector, _: u32) -> Option<Box<dyn Shape>> {
        None
    }

    fn mass_properties(&self, _: f32) -> MassProperties {
        unreachable!("the planner weighs nothing")
    }

    fn ccd_angular_thickness(&self) -> f32 {
        unreachable!("the planner has no use for it")
    }
}
