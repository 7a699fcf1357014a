//! The convex pieces of the level near a body.

use super::dim::{self, parry};
use super::engine::{Collider, View};
use super::toi::{Extent, Motion, Surface, SweptShape};
use crate::ColliderId;
use parry::bounding_volume::{Aabb, BoundingVolume};
use parry::math::Pose;
use parry::shape::{CompositeShape, Shape, ShapeType};

#[derive(Clone, Copy)]
enum Form<'a> {
    Whole(&'a dyn Shape),
    Part(&'a dyn CompositeShape, u32),
    Cell(dim::Flat, u32),
}

#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub(super) collider: ColliderId,
    pub(super) pose: Pose,
    pub(super) skin: f32,
    form: Form<'a>,
}

impl<'a> Piece<'a> {
    /// Adds the pieces of a collider whose boxes overlap a box, or all of them. Parry smooths voxels by itself.
    pub(super) fn gather(world: &'a impl View, id: ColliderId, near: Option<&Aabb>, pieces: &mut Vec<Self>) {
        let collider = world.collider(id);
        Self::gather_from(Self::whole(id, collider), collider.shape(), near, pieces);
    }

    fn whole(id: ColliderId, collider: impl Collider<'a>) -> Self {
        Self {
            collider: id,
            pose: collider.pose(),
            skin: collider.skin(),
            form: Form::Whole(collider.shape()),
        }
    }

    fn gather_from(whole: Self, shape: &'a dyn Shape, near: Option<&Aabb>, pieces: &mut Vec<Self>) {
        let near = near.map(|near| near.loosened(whole.skin.max(0.0)));
        if shape.as_support_map().is_some() {
            return pieces.extend(
                near.is_none_or(|near| near.intersects(&shape.compute_aabb(&whole.pose))).then_some(whole),
            );
        }
        let local =
            near.map_or_else(|| shape.compute_local_aabb(), |near| near.transform_by(&whole.pose.inverse()));
        if let Some(field) = shape.as_heightfield() {
            field.map_elements_in_local_aabb(&local, &mut |cell, flat| {
                pieces.push(Self { form: Form::Cell(*flat, cell), ..whole });
            });
        } else if let Some(composite) =
            shape.as_composite_shape().filter(|_| shape.shape_type() != ShapeType::Voxels)
        {
            for part in composite.bvh().intersect_aabb(&local) {
                composite.map_part_at(part, &mut |pose, shape, _| {
                    let pose = pose.map_or(whole.pose, |pose| whole.pose * pose);
                    // A mesh works out a triangle's normals whenever it is asked for it, so keep a copy.
                    let form = dim::as_flat(shape)
                        .map_or(Form::Part(composite, part), |flat| Form::Cell(*flat, part));
                    pieces.extend(shape.as_support_map().map(|_| Self { pose, form, ..whole }));
                });
            }
        }
    }

    /// Its number in its collider's shape, as the engine's manifolds have it.
    pub(super) fn part(&self) -> Option<u32> {
        match self.form {
            Form::Whole(_) => None,
            Form::Part(_, part) | Form::Cell(_, part) => Some(part),
        }
    }

    #[inline]
    pub(super) fn with_shape(&self, visit: &mut dyn FnMut(&dyn Shape)) {
        match &self.form {
            Form::Whole(shape) => visit(*shape),
            Form::Part(composite, part) => composite.map_part_at(*part, &mut |_, shape, _| visit(shape)),
            Form::Cell(flat, _) => visit(flat),
        }
    }

    /// It as it stands, for an exact query.
    pub(super) fn with_swept(&self, visit: &mut dyn FnMut(&SweptShape)) {
        self.with_shape(&mut |shape| {
            visit(&SweptShape::new(shape, Extent::of(shape), self.skin, self.pose, Motion::default()));
        });
    }

    /// How far it sticks out in front of a surface.
    #[inline]
    pub(super) fn top(&self, surface: &Surface) -> f32 {
        let mut top = f32::INFINITY;
        self.with_shape(&mut |shape| top = surface.top_of(shape, &self.pose, self.skin));
        top
    }

    #[inline]
    pub(super) fn is_flush(&self, surface: &Surface) -> bool {
        self.top(surface).abs() <= surface.slack
    }
}
