use std::collections::HashSet;
use std::sync::Arc;

use super::fault::{Check, fault, require};
use super::ranges::{self, LENGTH, PLACE, SIZE};
use crate::geometry::{self, Extent};
use crate::{BodyKind, Dimensions, Mesh, Shape, Vector};

/// The meshes that have been checked: many parts may share one.
pub(super) type SoundMeshes = HashSet<*const Mesh>;

pub(super) fn shape(
    shape: &Shape,
    kind: BodyKind,
    dimensions: Dimensions,
    meshes: &mut SoundMeshes,
) -> Check {
    let key = shape.key();
    let planar = dimensions == Dimensions::Two;
    let hollow = matches!(shape, Shape::HeightField { .. } | Shape::Polyline(_) | Shape::Plane(_));
    require(!hollow || kind != BodyKind::Dynamic, key, "has no mass: give the body kind = \"fixed\"")?;
    match shape {
        Shape::Box(size) => SIZE.all(key, size[..if planar { 2 } else { 3 }].iter().copied()),
        Shape::Ball(radius) => SIZE.number(key, *radius),
        Shape::Capsule { radius, length } => SIZE.number(key, *radius).and(LENGTH.number(key, *length)),
        Shape::Cylinder { radius, height } | Shape::Cone { radius, height } => {
            require(!planar, key, "needs three dimensions")?;
            SIZE.all(key, [*radius, *height])
        }
        Shape::Hull(corners) => {
            points(key, corners, dimensions)?;
            match (Extent::of(corners), planar) {
                (Extent::Solid, _) | (Extent::Flat { .. }, true) => Ok(()),
                (_, true) => Err(fault(key, "is flat: it needs three points that are not on one line")),
                (_, false) => Err(fault(key, "is flat: it needs four points that are not in one plane")),
            }
        }
        Shape::Mesh(triangles) if meshes.insert(Arc::as_ptr(triangles)) => mesh(triangles, dimensions),
        Shape::Mesh(_) => Ok(()),
        Shape::HeightField { size, heights } => SIZE
            .all("size", size[..if planar { 1 } else { 2 }].iter().copied())
            .and_then(|()| grid(heights, planar))
            .map_err(|fault| fault.under(key)),
        Shape::Polyline(corners) => {
            require(planar, key, "needs two dimensions")?;
            points(key, corners, dimensions)?;
            require(corners.len() >= 2, key, "needs at least two points")?;
            require(
                corners.windows(2).all(|pair| pair[0] != pair[1]),
                key,
                "has the same point twice in a row",
            )
        }
        Shape::Plane(normal) => ranges::direction(key, *normal, dimensions),
    }
}

fn points(key: &'static str, points: &[Vector], dimensions: Dimensions) -> Check {
    points.iter().try_for_each(|&point| PLACE.vector(key, point, dimensions))
}

fn mesh(mesh: &Mesh, dimensions: Dimensions) -> Check {
    points("vertices", &mesh.vertices, dimensions).map_err(|fault| fault.under("mesh"))?;
    let count = mesh.vertices.len();
    if let Some(index) = mesh.triangles.iter().flatten().find(|&&index| index as usize >= count) {
        let cause = format!("uses vertex {index}, but there are {count} vertices, counted from 0");
        return Err(fault("triangles", cause).under("mesh"));
    }
    require(geometry::real_triangles(mesh).next().is_some(), "mesh", "has no triangle with an area")
}

fn grid(heights: &[Vec<f32>], planar: bool) -> Check {
    let columns = heights.first().map_or(0, Vec::len);
    if planar {
        require(heights.len() == 1 && columns >= 2, "heights", "needs one row of at least two numbers")?;
    } else {
        require(heights.len() >= 2 && columns >= 2, "heights", "needs at least two rows of two numbers")?;
    }
    require(heights.iter().all(|row| row.len() == columns), "heights", "has rows of different lengths")?;
    PLACE.all("heights", heights.iter().flatten().copied())
}
