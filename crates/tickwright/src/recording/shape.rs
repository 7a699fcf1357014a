//! Shapes as a recording holds them. The rules of [`entry`](super::entry) apply.

use serde::{Deserialize, Serialize};

use super::values::{Id, Place, Real, Triple};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Shape {
    /// The shape that this collider has now.
    Like(Id),
    /// With the radius that rounds it, if one does.
    Convex(Convex, Option<Real>),
    HalfSpace(Triple),
    Compound {
        parts: Vec<(Place, Convex, Option<Real>)>,
        smooth: bool,
    },
    /// The flags are Parry's public ones, here and below.
    Mesh {
        vertices: Vec<Triple>,
        triangles: Vec<[u32; 3]>,
        flags: u32,
    },
    Polyline {
        vertices: Vec<Triple>,
        segments: Vec<[u32; 2]>,
        flags: u32,
    },
    /// Column by column, with what is cut out of each cell. Two dimensions have one row.
    HeightField {
        rows: u32,
        heights: Vec<Real>,
        scale: Triple,
        cells: Vec<u8>,
        flags: u32,
    },
    Voxels {
        size: Triple,
        filled: Vec<[i32; 3]>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Convex {
    Ball(Real),
    /// Half of its size.
    Box(Triple),
    Capsule([Triple; 2], Real),
    Segment([Triple; 2]),
    Triangle([Triple; 3]),
    /// Half of its height, and its radius.
    Cylinder(Real, Real),
    Cone(Real, Real),
    /// Anticlockwise.
    Polygon(Vec<Triple>),
    Polyhedron(Polyhedron),
    /// From format 2 on: the points of a polyhedron whose faces are not known, as on rapier.js.
    Hull(Vec<Triple>),
}

/// With its faces and edges, since a hull that is made anew from its points has them in another order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Polyhedron {
    pub(crate) points: Vec<Triple>,
    /// Each one's normal, and its corners in turn: a point, and the edge that leaves it.
    pub(crate) faces: Vec<(Triple, Vec<[u32; 2]>)>,
    /// Each one's points, faces and direction.
    pub(crate) edges: Vec<([u32; 2], [u32; 2], Triple)>,
}

/// Beyond this, the squares of lengths overflow.
const FURTHEST: f32 = 1e12;

fn sound<'a>(numbers: impl IntoIterator<Item = &'a Real>) -> bool {
    numbers.into_iter().all(|number| number.0.abs() <= FURTHEST)
}

fn sizes<'a>(numbers: impl IntoIterator<Item = &'a Real>) -> bool {
    numbers.into_iter().all(|number| (0.0..=FURTHEST).contains(&number.0))
}

fn below(indices: &[u32], count: usize) -> bool {
    indices.iter().all(|&index| (index as usize) < count)
}

impl Shape {
    /// Whether the engine can be given it.
    pub(crate) fn is_sound(&self) -> bool {
        let mesh = |vertices: &[Triple], indices: &[u32]| {
            sound(vertices.as_flattened()) && !indices.is_empty() && below(indices, vertices.len())
        };
        match self {
            Self::Like(_) => true,
            Self::Convex(convex, rounding) => convex.is_sound() && sizes(rounding),
            Self::HalfSpace(normal) => sound(normal),
            Self::Compound { parts, .. } => {
                let part = |(place, convex, rounding): &(Place, Convex, _)| {
                    sound(&place.position) && sound(&place.rotation) && convex.is_sound() && sizes(rounding)
                };
                !parts.is_empty() && parts.iter().all(part)
            }
            Self::Mesh { vertices, triangles, .. } => mesh(vertices, triangles.as_flattened()),
            Self::Polyline { vertices, segments, .. } => mesh(vertices, segments.as_flattened()),
            Self::HeightField { rows, heights, scale, cells, .. } => {
                let rows = (*rows as usize).max(1);
                let columns = heights.len() / rows;
                let whole = columns > 1 && columns * rows == heights.len();
                whole && cells.len() == (rows - 1).max(1) * (columns - 1) && sound(heights) && sound(scale)
            }
            Self::Voxels { size, filled } => {
                sizes(size) && filled.as_flattened().iter().all(|place| place.unsigned_abs() < 1 << 24)
            }
        }
    }
}

impl Convex {
    fn is_sound(&self) -> bool {
        match self {
            Self::Ball(radius) => sizes([radius]),
            Self::Box(half) => sizes(half),
            Self::Capsule(ends, radius) => sound(ends.as_flattened()) && sizes([radius]),
            Self::Segment(ends) => sound(ends.as_flattened()),
            Self::Triangle(corners) => sound(corners.as_flattened()),
            Self::Cylinder(half, radius) | Self::Cone(half, radius) => sizes([half, radius]),
            Self::Polygon(points) => points.len() > 2 && sound(points.as_flattened()),
            Self::Hull(points) => points.len() > 3 && sound(points.as_flattened()),
            Self::Polyhedron(Polyhedron { points, faces, edges }) => {
                let corner =
                    |&[point, edge]: &[u32; 2]| below(&[point], points.len()) && below(&[edge], edges.len());
                let face = |(normal, corners): &(Triple, Vec<_>)| {
                    sound(normal) && corners.len() > 2 && corners.iter().all(corner)
                };
                let edge = |(ends, sides, direction): &([u32; 2], [u32; 2], Triple)| {
                    below(ends, points.len()) && below(sides, faces.len()) && sound(direction)
                };
                sound(points.as_flattened())
                    && !faces.is_empty()
                    && faces.iter().all(face)
                    && edges.iter().all(edge)
            }
        }
    }
}
