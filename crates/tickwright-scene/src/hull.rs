//! Convex hulls in three dimensions that Parry can hold.
//!
//! Parry merges faces that meet at under a degree and a half. On a finely rounded hull that loses faces, and
//! with them volume and contacts, so such a hull is thinned out until it comes through whole.

use tickwright::dim3::rapier::math::glamx::Vec3;
use tickwright::dim3::rapier::parry::shape::{ConvexPolyhedron, Shape as _};
use tickwright::dim3::rapier::parry::transformation::try_convex_hull;
use tickwright::dim3::rapier::prelude::MassProperties;

use crate::Vector;
use crate::geometry::Extent;

/// The most corners that a hull keeps, in each attempt to thin it out.
const CORNERS: [u16; 3] = [1024, 256, 64];

pub(crate) struct Hull {
    pub shape: ConvexPolyhedron,
    pub is_thinned: bool,
    /// Of the exact hull, at a density of one.
    exact: MassProperties,
}

impl Hull {
    /// `None` if the points are flat or not finite.
    pub fn of(points: &[Vector]) -> Option<Self> {
        let is_finite = points.iter().all(|&point| Vec3::from(point).length_squared().is_finite());
        let (true, Extent::Solid) = (is_finite, Extent::of(points)) else { return None };
        let mut distinct = points.to_vec();
        distinct.sort_unstable_by_key(|point| point.map(f32::to_bits));
        distinct.dedup();
        let points: Vec<_> = distinct.into_iter().map(Vec3::from).collect();

        let first = Attempt::of(&points)?;
        let exact = first.exact;
        if !first.is_whole() {
            let mut thinned =
                CORNERS.iter().filter_map(|&most| Attempt::of(&outermost(&first.corners, most)));
            if let Some(attempt) = thinned.find(Attempt::is_whole) {
                return Some(Self { shape: attempt.shape?, is_thinned: true, exact });
            }
        }
        Some(Self { shape: first.shape?, is_thinned: false, exact })
    }

    /// Whether triangles, given as three corners each, enclose all of the hull to within a hundredth.
    pub fn is_filled_by(&self, corners: &[Vector]) -> bool {
        // Measured from inside the hull, both a dent and a hole take volume away.
        let cone = |triangle: &[Vector]| {
            let [a, b, c] = [0, 1, 2].map(|corner| Vec3::from(triangle[corner]) - self.exact.local_com);
            f64::from(a.dot(b.cross(c))) / 6.0
        };
        let enclosed = corners.chunks_exact(3).map(cone).sum::<f64>().abs();
        (enclosed / f64::from(self.exact.mass()) - 1.0).abs() < 0.01
    }
}

struct Attempt {
    corners: Vec<Vec3>,
    exact: MassProperties,
    shape: Option<ConvexPolyhedron>,
}

impl Attempt {
    fn of(points: &[Vec3]) -> Option<Self> {
        let (corners, triangles) = try_convex_hull(points).ok()?;
        let exact = MassProperties::from_convex_polyhedron(1.0, &corners, &triangles);
        Some(Self { shape: ConvexPolyhedron::from_convex_mesh(corners.clone(), &triangles), corners, exact })
    }

    fn is_whole(&self) -> bool {
        let kept = |shape: &ConvexPolyhedron| shape.mass_properties(1.0).mass() / self.exact.mass();
        self.shape.as_ref().is_some_and(|shape| (kept(shape) - 1.0).abs() < 0.005)
    }
}

/// The corners that reach farthest in `count` directions, spread evenly once the hull is squeezed into a cube.
fn outermost(corners: &[Vec3], count: u16) -> Vec<Vec3> {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let size = corners.iter().copied().fold(Vec3::MIN, Vec3::max)
        - corners.iter().copied().fold(Vec3::MAX, Vec3::min);
    let farthest = |step: u16| {
        let y = 1.0 - (2.0 * f32::from(step) + 1.0) / f32::from(count);
        let (sin, cos) = libm::sincosf(GOLDEN_ANGLE * f32::from(step));
        let around = (1.0 - y * y).sqrt();
        let direction = Vec3::new(around * cos, y, around * sin) / size;
        (0..corners.len()).max_by(|&a, &b| corners[a].dot(direction).total_cmp(&corners[b].dot(direction)))
    };
    let kept: std::collections::BTreeSet<_> = (0..count).filter_map(farthest).collect();
    kept.into_iter().map(|index| corners[index]).collect()
}
