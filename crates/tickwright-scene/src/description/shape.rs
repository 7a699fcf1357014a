use std::sync::Arc;

use super::Vector;

/// The geometry of a part, centred on the part's origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A box of this full size.
    Box(Vector),
    /// A ball of this radius.
    Ball(f32),
    /// A capsule along y.
    Capsule {
        /// The radius of its caps.
        radius: f32,
        /// The distance between the centres of its caps.
        length: f32,
    },
    /// A cylinder along y. Three dimensions only.
    Cylinder {
        /// Its radius.
        radius: f32,
        /// Its full height.
        height: f32,
    },
    /// A cone whose tip points up y. Three dimensions only.
    Cone {
        /// The radius of its base.
        radius: f32,
        /// Its full height.
        height: f32,
    },
    /// The convex hull of these points.
    Hull(Vec<Vector>),
    /// Triangles. A dynamic body gets convex parts that approximate them, once for each shared mesh.
    Mesh(Arc<Mesh>),
    /// A grid of heights. Not for dynamic bodies.
    HeightField {
        /// Its full size along x and z.
        size: [f32; 2],
        /// Rows from -z to +z, each from -x to +x. Two dimensions have one row.
        heights: Vec<Vec<f32>>,
    },
    /// A line through these points. Two dimensions only, and not for dynamic bodies.
    Polyline(Vec<Vector>),
    /// All of space behind a plane with this outward normal. Not for dynamic bodies.
    Plane(Vector),
}

/// A triangle mesh, solid from both sides.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<Vector>,
    /// Three indices into `vertices` for each triangle.
    pub triangles: Vec<[u32; 3]>,
}

impl Shape {
    /// A triangle mesh.
    pub fn mesh(vertices: Vec<Vector>, triangles: Vec<[u32; 3]>) -> Self {
        Self::Mesh(Arc::new(Mesh { vertices, triangles }))
    }

    /// The key that gives this shape in TOML.
    pub(crate) fn key(&self) -> &'static str {
        match self {
            Self::Box(_) => "box",
            Self::Ball(_) => "ball",
            Self::Capsule { .. } => "capsule",
            Self::Cylinder { .. } => "cylinder",
            Self::Cone { .. } => "cone",
            Self::Hull(_) => "hull",
            Self::Mesh(_) => "mesh",
            Self::HeightField { .. } => "heightfield",
            Self::Polyline(_) => "polyline",
            Self::Plane(_) => "plane",
        }
    }
}
