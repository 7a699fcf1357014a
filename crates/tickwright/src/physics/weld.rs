//! Makes one convex shape of several that lie side by side.

use super::dim::{self, rapier::prelude::*};
use crate::Error;

/// In tolerances: how far outside each piece the hull is searched for empty room.
const PROBE: f32 = 1.5;

/// Returns one convex shape around the boxes and hulls of some colliders, in the frame of the first. It has no seam, so a
/// lip between two pieces becomes a slight slope.
///
/// Flush pieces of the level [need no welding](crate::SettingsBuilder::smooth_seams). Use this for pieces that miss each
/// other by some millimetres, or that are parts of a dynamic body.
///
/// It is an error if the shape would fill a gap or a corner by much more than `tolerance`, in the world's units, or if a
/// piece is of another kind. The time that it takes grows with the square of the number of pieces.
pub fn weld<'a>(
    colliders: impl IntoIterator<Item = &'a Collider>,
    tolerance: f32,
) -> Result<SharedShape, Error> {
    Error::above_zero("tolerance", Some(tolerance))?;
    let refuse = |cause: String| Error::Unsupported(format!("the colliders can't be welded: {cause}"));
    let (mut frame, mut pieces) = (None, Vec::new());
    for (number, collider) in colliders.into_iter().enumerate() {
        let place = frame.get_or_insert(*collider.position()).inv_mul(collider.position());
        let whole = [(Pose::IDENTITY, collider.shared_shape().clone())];
        for (offset, shape) in collider.shape().as_compound().map_or(&whole[..], Compound::shapes) {
            let corners = dim::corners(&**shape)
                .filter(|corners| corners.iter().all(|&corner| (place * offset * corner).is_finite()));
            let corners = corners
                .ok_or_else(|| refuse(format!("collider {number} is not made of finite boxes and hulls")))?;
            pieces.push(Piece { number, pose: place * offset, shape: shape.clone(), corners });
        }
    }
    let corners: Vec<_> =
        pieces.iter().flat_map(|piece| piece.corners.iter().map(|&corner| piece.pose * corner)).collect();
    let hull = (!corners.is_empty()).then(|| SharedShape::convex_hull(&corners)).flatten();
    let hull = hull.ok_or_else(|| refuse("there are none, or they have no volume".into()))?;
    let is_empty_room = |&point: &Vector| {
        hull.contains_local_point(point)
            && pieces.iter().all(|piece| piece.shape.distance_to_point(&piece.pose, point, true) > tolerance)
    };
    match pieces.iter().find(|piece| piece.around(PROBE * tolerance).any(|point| is_empty_room(&point))) {
        Some(Piece { number, .. }) => {
            Err(refuse(format!("that would fill a gap or a corner beside collider {number}")))
        }
        None => Ok(hull),
    }
}

struct Piece {
    /// Its collider's place among those given.
    number: usize,
    pose: Pose,
    shape: SharedShape,
    corners: Vec<Vector>,
}

impl Piece {
    /// Points at a distance outside it, over its corners and the middles of its edges and faces.
    fn around(&self, distance: f32) -> impl Iterator<Item = Vector> {
        let centre = self.corners.iter().sum::<Vector>() / self.corners.len() as f32;
        let middles = self
            .corners
            .iter()
            .enumerate()
            .flat_map(|(i, &a)| self.corners[i..].iter().map(move |&b| a.midpoint(b)));
        middles.filter_map(move |middle| {
            let outside = middle + (middle - centre).try_normalize()? * distance;
            let nearest = self.shape.project_local_point(outside, true).point;
            Some(self.pose * (nearest + (outside - nearest).try_normalize()? * distance))
        })
    }
}
