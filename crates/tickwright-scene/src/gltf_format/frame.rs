use super::document::Node;
use super::math::{Mat3, Mat4, Pose3, Quat, Vec3};
use crate::{Error, Rotation};

/// Numbers closer than this share count as equal: exporters round scales and matrices.
const ROUNDING: f32 = 1e-4;

/// A node's transform, split into what a rigid body can hold and what has to go into its shapes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frame {
    pub pose: Pose3,
    /// Applied before the pose. It is diagonal unless a parent's scale shears the node.
    pub stretch: Mat3,
}

impl Frame {
    pub const IDENTITY: Self = Self { pose: Pose3::IDENTITY, stretch: Mat3::IDENTITY };

    /// A node's transform within its parent.
    pub fn of(node: &Node) -> Result<Self, Error> {
        let frame = if let Some(matrix) = node.matrix.as_ref().map(Mat4::from_cols_array) {
            Self::squared(Pose3::from_translation(matrix.w_axis.truncate()), Mat3::from_mat4(matrix))
                .unflipped()
        } else {
            let rotation = node.rotation.map_or(Quat::IDENTITY, Quat::from_array).normalize();
            let scale = node.scale.map_or(Vec3::ONE, Vec3::from);
            Self {
                pose: Pose3::from_parts(node.translation.into(), rotation),
                stretch: Mat3::from_diagonal(scale),
            }
        };
        if frame.pose.is_finite() && frame.stretch.is_finite() {
            Ok(frame)
        } else {
            Err(Error::new("its transform has a `rotation` of zeros or a number that is too large"))
        }
    }

    /// The transform of a child that has `local` within this one.
    pub fn then(&self, local: &Self) -> Self {
        let turn = Mat3::from_quat(local.pose.rotation);
        let pose = self.pose * Pose3::from_parts(self.stretch * local.pose.translation, local.pose.rotation);
        if self.stretch == Mat3::IDENTITY * self.stretch.x_axis.x {
            Self { pose, stretch: self.stretch * local.stretch }
        } else {
            Self::squared(pose, turn.transpose() * self.stretch * turn * local.stretch)
        }
    }

    /// Moves any rotation that `stretch` holds into the pose.
    fn squared(pose: Pose3, stretch: Mat3) -> Self {
        let x = stretch.x_axis.try_normalize();
        let y = x.and_then(|x| stretch.y_axis.reject_from_normalized(x).try_normalize());
        match x.zip(y) {
            Some((x, y)) if !is_diagonal(&stretch) => {
                let turn = Mat3::from_cols(x, y, x.cross(y));
                let pose = pose * Pose3::from_rotation(Quat::from_mat3(&turn).normalize());
                Self { pose, stretch: turn.transpose() * stretch }
            }
            _ => Self { pose, stretch },
        }
    }

    /// In a matrix, a half turn about an axis looks like a negative scale on the other two.
    fn unflipped(self) -> Self {
        let signs = Mat3::from_diagonal(self.signs());
        if signs == Mat3::IDENTITY || self.is_mirrored() {
            return self;
        }
        Self {
            pose: self.pose * Pose3::from_rotation(Quat::from_mat3(&signs)),
            stretch: signs * self.stretch,
        }
    }

    /// -1 for each axis whose scale is negative, and 1 for the others.
    pub fn signs(&self) -> Vec3 {
        diagonal(&self.stretch).map(|scale| if scale < 0.0 { -1.0 } else { 1.0 })
    }

    pub fn is_mirrored(&self) -> bool {
        self.signs().element_product() < 0.0
    }

    pub fn point(&self, local: Vec3) -> Vec3 {
        self.pose.transform_point(self.stretch * local)
    }

    /// The size of the scale on each axis, unless the node is sheared.
    pub fn scale(&self) -> Option<Vec3> {
        is_diagonal(&self.stretch).then(|| diagonal(&self.stretch).abs())
    }

    /// A scale of zero is how glTF turns a collider off.
    pub fn is_off(&self) -> bool {
        self.scale() == Some(Vec3::ZERO)
    }

    /// The position and rotation, as a scene holds them.
    pub fn place(pose: &Pose3) -> (crate::Vector, Rotation) {
        (pose.translation.to_array(), Rotation::Quaternion(pose.rotation.to_array()))
    }
}

pub(super) fn nearly_equal(a: f32, b: f32) -> bool {
    (a - b).abs() <= ROUNDING * a.abs().max(b.abs())
}

fn diagonal(matrix: &Mat3) -> Vec3 {
    Vec3::new(matrix.x_axis.x, matrix.y_axis.y, matrix.z_axis.z)
}

fn is_diagonal(matrix: &Mat3) -> bool {
    let rest = *matrix - Mat3::from_diagonal(diagonal(matrix));
    (0..3).all(|axis| rest.col(axis).length() <= ROUNDING * matrix.col(axis).length())
}
