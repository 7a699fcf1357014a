//! One `Shape` for most kinds of shape. Each of Parry's own brings its mass, its scaling and its exact ray casts into the
//! download, which the kernel never asks for; together they would double its size.

use super::dim::parry;
use super::parts::Parts;
use parry::bounding_volume::{Aabb, BoundingSphere, BoundingVolume};
use parry::mass_properties::MassProperties;
use parry::math::{DIM, Pose, Vector};
use parry::query::details::contact_support_map_support_map;
use parry::query::{Contact, PointProjection, PointQuery, Ray, RayCast, RayIntersection};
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
    /// Half its least width.
    thickness: f32,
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
        Box::new(Self {
            form: Form::Convex { core, border },
            kind,
            aabb,
            ball,
            thickness: aabb.half_extents().min_element(),
        })
    }

    pub(crate) fn parts(parts: Parts) -> Box<dyn Shape> {
        let (aabb, (kind, thickness)) = (parts.bvh().root_aabb(), parts.kind_and_thickness());
        Box::new(Self { form: Form::Parts(parts), kind, aabb, ball: aabb.bounding_sphere(), thickness })
    }

    /// The contact between a convex shape's core and a segment, with the shape's border. It uses the search that the kernel
    /// has already.
    fn contact_with(&self, from: Vector, way: Vector) -> Option<(Contact, f32)> {
        let (core, border) = self.as_polygonal_feature_map()?;
        let segment: &dyn PolygonalFeatureMap = &Segment::new(Vector::ZERO, way);
        Some((
            contact_support_map_support_map(&Pose::from_translation(from), core, segment, f32::MAX)?,
            border,
        ))
    }

    /// The nearest point of any part. The search widens until it has found one.
    fn project_on_parts(&self, parts: &Parts, point: Vector) -> Option<PointProjection> {
        let mut nearest: Option<PointProjection> = None;
        let distance = |nearest: &PointProjection| {
            nearest.point.distance(point) * if nearest.is_inside { -1.0 } else { 1.0 }
        };
        let mut reach = self.ball.radius / 1024.0;
        while reach > 0.0 && reach.is_finite() {
            parts.visit_within(&Aabb::new(point - reach, point + reach), &mut |pose, shape| {
                let found =
                    shape.project_local_point(pose.inverse_transform_point(point), false).transform_by(pose);
                nearest = nearest.filter(|known| distance(known) <= distance(&found)).or(Some(found));
            });
            reach =
                if nearest.is_some_and(|nearest| distance(&nearest) <= reach) { 0.0 } else { reach * 4.0 };
        }
        nearest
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

impl PointQuery for Lean {
    fn project_local_point(&self, point: Vector, solid: bool) -> PointProjection {
        let nearest = match &self.form {
            Form::Parts(parts) => self.project_on_parts(parts, point),
            Form::Convex { .. } => self.contact_with(point, Vector::ZERO).map(|(contact, border)| {
                PointProjection::new(contact.dist < border, contact.point1 + contact.normal1 * border)
            }),
        };
        nearest.filter(|nearest| !(solid && nearest.is_inside)).unwrap_or(PointProjection::new(true, point))
    }

    fn project_local_point_and_get_feature(&self, point: Vector) -> (PointProjection, FeatureId) {
        (self.project_local_point(point, false), FeatureId::Unknown)
    }
}

impl RayCast for Lean {
    fn cast_local_ray_and_get_normal(&self, _: &Ray, _: f32, _: bool) -> Option<RayIntersection> {
        unreachable!("the kernel asks only whether a ray hits")
    }

    fn intersects_local_ray(&self, ray: &Ray, length: f32) -> bool {
        let Form::Parts(parts) = &self.form else {
            return self
                .contact_with(ray.origin, ray.dir * length)
                .is_some_and(|(contact, border)| contact.dist <= border);
        };
        let (end, mut hits) = (ray.point_at(length), false);
        parts.visit_within(&Aabb::new(ray.origin.min(end), ray.origin.max(end)), &mut |pose, shape| {
            hits |= shape.intersects_local_ray(&ray.inverse_transform_by(pose), length);
        });
        hits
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
        self.thickness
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
        unreachable!("the kernel copies no shapes")
    }

    fn scale_dyn(&self, _: Vector, _: u32) -> Option<Box<dyn Shape>> {
        None
    }

    fn mass_properties(&self, _: f32) -> MassProperties {
        unreachable!("the kernel weighs nothing")
    }

    fn ccd_angular_thickness(&self) -> f32 {
        unreachable!("the kernel has no use for it")
    }
}
