//! Vectors and poses as JavaScript lays them out, which is the same in both dimensions.

use super::dim::{self, parry};
use crate::exchange::Input;
use crate::layout::PoseNumbers;
use parry::math::{DIM, Pose, Vector};

pub(crate) fn vector(numbers: [f32; 3]) -> Vector {
    Vector::from_slice(&numbers)
}

pub(crate) fn pose([x, y, z, rotation @ ..]: PoseNumbers) -> Pose {
    Pose::from_parts(vector([x, y, z]), dim::read_rotation(rotation))
}

pub(crate) fn write_vector(vector: Vector) -> [f32; 3] {
    std::array::from_fn(|axis| if axis < DIM { vector[axis] } else { 0.0 })
}

pub(crate) fn write_pose(pose: &Pose) -> PoseNumbers {
    let ([x, y, z], [a, b, c, d]) = (write_vector(pose.translation), dim::write_rotation(pose.rotation));
    [x, y, z, a, b, c, d]
}

/// A list of points, of `DIM` numbers each. `None` unless there are some, and all are finite.
pub(crate) fn points(input: &mut Input) -> Option<Vec<Vector>> {
    let points = input.list(|input| Vector::from_array(input.numbers()));
    (!points.is_empty() && points.iter().all(|point| point.is_finite())).then_some(points)
}

/// A list of `N` indices each. `None` unless all are among `points`.
pub(crate) fn indices<const N: usize>(input: &mut Input, points: &[Vector]) -> Option<Vec<[u32; N]>> {
    let indices = input.list(|input| std::array::from_fn(|_| input.word()));
    indices.as_flattened().iter().all(|&index| (index as usize) < points.len()).then_some(indices)
}
