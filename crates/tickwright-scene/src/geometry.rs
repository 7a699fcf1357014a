//! Facts about points and triangles that checks, readers and builders all need.

use tickwright::dim3::rapier::math::glamx::Vec3;

use crate::{Mesh, Vector};

/// Points count as flat where they are thinner than this share of their width.
const THIN: f32 = 1e-5;

/// How many dimensions a set of points fills.
pub(crate) enum Extent {
    /// A line, a point or nothing.
    Thin,
    Flat {
        normal: Vec3,
    },
    Solid,
}

impl Extent {
    pub fn of(points: &[Vector]) -> Self {
        let Some(&origin) = points.first() else { return Self::Thin };
        let farthest = |distance: &dyn Fn(Vec3) -> f32| {
            let offsets = points.iter().map(|&point| Vec3::from(point) - Vec3::from(origin));
            offsets.max_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
        };
        let (along, width) = farthest(&Vec3::length).normalize_and_length();
        let (normal, breadth) =
            farthest(&|point| point.cross(along).length()).cross(along).normalize_and_length();
        if width < 1e-6 || breadth <= width * THIN {
            Self::Thin
        } else if farthest(&|point| point.dot(normal).abs()).dot(normal).abs() <= width * THIN {
            Self::Flat { normal }
        } else {
            Self::Solid
        }
    }
}

/// The triangles that have an area. The mesh's indices must be in range.
pub(crate) fn real_triangles(mesh: &Mesh) -> impl Iterator<Item = [u32; 3]> {
    mesh.triangles.iter().copied().filter(|triangle| {
        let [a, b, c] = triangle.map(|index| Vec3::from(mesh.vertices[index as usize]));
        (b - a).cross(c - a).length() > 1e-12
    })
}
