//! Neighbouring boxes that search a tree together.

use super::dim::parry;
use parry::bounding_volume::{Aabb, BoundingVolume};
use parry::math::{DIM, Vector};
use wide::f32x4;

pub(super) const LANES: usize = 16;

pub(super) const HAS_PACKED_INSTRUCTIONS: bool =
    !cfg!(all(target_family = "wasm", not(target_feature = "simd128")));

/// With no packed instructions, it pays to stop at the first axis that parts two boxes. The upright one seldom does.
#[inline(always)]
pub(super) fn overlaps_along_each_axis(overlaps: impl Fn(usize) -> bool) -> bool {
    overlaps(0) && overlaps(DIM - 1) && overlaps(1)
}

/// A packet's box may be this many times the size of its boxes laid end to end.
const SPREAD: f32 = 1.5;

/// One walk of a tree costs far less than one for each box, and what it finds is tested against all of them at
/// once: they are kept a column for each axis, so that the test vectorizes.
pub(super) struct Packet {
    mins: [[f32; LANES]; DIM],
    maxs: [[f32; LANES]; DIM],
    ids: [u32; LANES],
    count: usize,
    sizes: f32,
    pub(super) around: Aabb,
}

impl Default for Packet {
    #[inline]
    fn default() -> Self {
        let (mins, maxs) = ([[f32::MAX; LANES]; DIM], [[f32::MIN; LANES]; DIM]);
        Self { mins, maxs, ids: [0; LANES], count: 0, sizes: 0.0, around: Aabb::new_invalid() }
    }
}

impl Packet {
    /// False if it is full, or if the box is too far from the others.
    #[inline]
    pub(super) fn add(&mut self, id: u32, aabb: &Aabb) -> bool {
        let around = self.around.merged(aabb);
        let sizes = self.sizes + aabb.extents().element_sum();
        if self.count == LANES || (self.count > 0 && around.extents().element_sum() > sizes * SPREAD) {
            return false;
        }
        for axis in 0..DIM {
            (self.mins[axis][self.count], self.maxs[axis][self.count]) = (aabb.mins[axis], aabb.maxs[axis]);
        }
        self.ids[self.count] = id;
        (self.count, self.sizes, self.around) = (self.count + 1, sizes, around);
        true
    }

    #[inline]
    pub(super) fn ids(&self) -> &[u32] {
        &self.ids[..self.count]
    }

    /// The ids of the boxes that overlap a box.
    #[inline]
    pub(super) fn hit_by(&self, mins: Vector, maxs: Vector) -> impl Iterator<Item = u32> {
        let mut lanes = self.overlapping_lanes(mins.to_array(), maxs.to_array());
        std::iter::from_fn(move || {
            let id = *self.ids().get(lanes.trailing_zeros() as usize)?;
            lanes &= lanes - 1;
            Some(id)
        })
    }

    /// Kept apart so that its machine code can be checked for packed comparisons.
    #[inline(never)]
    fn overlapping_lanes(&self, mins: [f32; DIM], maxs: [f32; DIM]) -> u32 {
        let mut lanes = 0;
        if !HAS_PACKED_INSTRUCTIONS {
            for lane in 0..self.count.min(LANES) {
                let along =
                    |axis: usize| self.mins[axis][lane] <= maxs[axis] && self.maxs[axis][lane] >= mins[axis];
                if overlaps_along_each_axis(along) {
                    lanes |= 1 << lane;
                }
            }
            return lanes;
        }
        for first in (0..LANES).step_by(4) {
            let four =
                |column: &[f32; LANES]| f32x4::from_array(std::array::from_fn(|lane| column[first + lane]));
            let along = |axis: usize| {
                four(&self.mins[axis]).simd_le(f32x4::splat(maxs[axis]))
                    & four(&self.maxs[axis]).simd_ge(f32x4::splat(mins[axis]))
            };
            lanes |= (1..DIM).fold(along(0), |all, axis| all & along(axis)).to_bitmask() << first;
        }
        lanes
    }
}
