//! Finds the faces of the level that one convex shape is on.

use super::Sole;
use super::dim::{self, parry};
use super::pieces::Piece;
use super::toi::{self, Surface, SweptShape};
use crate::constants::*;
use parry::math::{DIM, Vector};
use parry::shape::{PolygonalFeature, Shape, ShapeType};

#[derive(Clone, Copy)]
pub(super) struct Footing {
    pub(super) surface: Surface,
    /// The shape's lowest point.
    lowest: Vector,
    /// The piece that it was found on, and whether that point is over it.
    pub(super) piece: usize,
    pub(super) is_under: bool,
}

/// A convex shape that may be on the level.
pub(super) struct Foot<'a> {
    shape: &'a SweptShape<'a>,
    centre: Vector,
    /// The least and the most that its gap to a footing may be.
    gaps: (f32, f32),
    slack: f32,
    pub(super) is_round: bool,
}

impl<'a> Foot<'a> {
    /// The engine makes contacts within `reach` of it.
    pub(super) fn new(shape: &'a SweptShape<'a>, reach: f32, length_unit: f32) -> Self {
        let thickness =
            if shape.extent.thickness > 0.0 { shape.extent.thickness } else { shape.extent.radius };
        Self {
            shape,
            centre: shape.pose.transform_vector(shape.extent.centre),
            gaps: (-thickness.min(DEEPEST_FOOTING * length_unit), reach),
            slack: (FLUSH * length_unit).min(FLUSH_THICKNESS * thickness),
            is_round: is_round(shape.shape),
        }
    }

    /// Replaces `found` with its footings. `unsure` is a buffer.
    pub(super) fn find(&self, pieces: &[Piece], unsure: &mut Vec<usize>, found: &mut Vec<Footing>) {
        found.clear();
        unsure.clear();
        for (place, piece) in pieces.iter().enumerate() {
            piece.with_shape(&mut |shape| {
                if self.try_faces(place, piece, shape, found) {
                    unsure.push(place);
                }
            });
        }
        for &place in unsure.iter() {
            if !found.iter().any(|footing| pieces[place].is_flush(&footing.surface)) {
                pieces[place].with_swept(&mut |piece| {
                    self.try_nearest_face(place, piece).into_iter().for_each(|one| add(found, one))
                });
            }
        }
        if found.len() > 1 {
            let is_hidden = |footing: &Footing| found.iter().any(|other| hides(other, footing, pieces));
            let hidden: [bool; MOST_FOOTINGS] =
                std::array::from_fn(|place| found.get(place).is_some_and(is_hidden));
            let mut hidden = hidden.into_iter();
            found.retain(|_| hidden.next() == Some(false));
        }
    }

    /// The quick test, for a box or a flat piece: is the lowest point over a face? Gives whether the exact one is needed.
    fn try_faces(&self, place: usize, piece: &Piece, shape: &dyn Shape, found: &mut Vec<Footing>) -> bool {
        let from = self.shape.pose.translation - piece.pose.translation;
        let centre = piece.pose.inverse_transform_vector(from + self.centre);
        let mut is_unsure = false;
        let mut try_face = |normal: Vector, height: f32, inset: &dyn Fn(Vector) -> f32| {
            let Some((footing, gap)) =
                self.before(place, piece.pose.transform_vector(normal), from, height + piece.skin)
            else {
                return;
            };
            // A corner that is sunk further than it is in from the edge has hit the piece's side.
            let least = if self.is_round { 0.0 } else { (-gap).max(0.0) } - self.slack;
            if inset(piece.pose.inverse_transform_vector(from + footing.lowest)) >= least {
                add(found, Footing { is_under: true, ..footing });
            } else if !is_unsure && !found.iter().any(|known| is_same(known, &footing)) {
                is_unsure = self.lies_flat(&footing);
            }
        };
        if let Some(half) = shape.as_cuboid().map(|cuboid| cuboid.half_extents) {
            for axis in (0..DIM).filter(|&axis| centre[axis].abs() > half[axis]) {
                let mut normal = Vector::ZERO;
                normal[axis] = centre[axis].signum();
                try_face(normal, half[axis], &|point| inset_on_a_box(half, normal, point));
            }
        } else if let Some((flat, normal)) = dim::as_flat(shape).zip(dim::flat_normal(shape)) {
            let normal = normal * normal.dot(centre - flat.a).signum();
            try_face(normal, normal.dot(flat.a), &|point| dim::inset(flat, point));
        } else {
            return true;
        }
        is_unsure
    }

    /// The exact test: is the way from a piece to the shape the normal of one of its faces?
    fn try_nearest_face(&self, place: usize, piece: &SweptShape) -> Option<Footing> {
        let (core, border) = piece.shape.as_polygonal_feature_map()?;
        let (nearest, _, axis) = toi::nearest(piece, self.shape, self.gaps.1)?;
        let (axis, mut face) = (piece.pose.inverse_transform_vector(axis), PolygonalFeature::default());
        core.local_support_feature(axis, &mut face);
        let normal = dim::face_normal(&face.vertices[..face.num_vertices])?;
        let (normal, height) = (normal * normal.dot(axis).signum(), border + piece.skin);
        let from = self.shape.pose.translation - piece.pose.translation;
        let (footing, gap) = self.before(
            place,
            piece.pose.transform_vector(normal),
            from,
            normal.dot(face.vertices[0]) + height,
        )?;
        let is_under = self.shape.shape.as_ball().is_some();
        (normal.dot(axis) > FACE_NORMAL && nearest - gap <= self.slack)
            .then_some(Footing { is_under, ..footing })
    }

    /// The footing on a plane, with its gap, if that is in range. The plane is `height` from a piece's origin, and the shape's
    /// origin is `from` that.
    #[inline]
    fn before(&self, piece: usize, normal: Vector, from: Vector, height: f32) -> Option<(Footing, f32)> {
        let SweptShape { shape, pose, skin, .. } = self.shape;
        let lowest = pose.transform_vector(
            shape.as_support_map()?.local_support_point(pose.inverse_transform_vector(-normal)),
        );
        let surface = Surface {
            normal,
            origin: pose.translation,
            height: height - from.dot(normal),
            slack: self.slack,
        };
        let gap = lowest.dot(normal) - surface.height - skin;
        (self.gaps.0..=self.gaps.1)
            .contains(&gap)
            .then_some((Footing { surface, lowest, piece, is_under: false }, gap))
    }

    /// The face, edge or corner of its core that is nearest to a surface, from its origin, with the border around it.
    fn lowest_feature(&self, surface: &Surface) -> Option<(PolygonalFeature, f32)> {
        let (pose, (core, border)) = (&self.shape.pose, self.shape.shape.as_polygonal_feature_map()?);
        let mut feature = PolygonalFeature::default();
        core.local_support_feature(pose.inverse_transform_vector(-surface.normal), &mut feature);
        feature.vertices =
            feature.vertices.map(|vertex| pose.transform_vector(vertex) - surface.normal * border);
        Some((feature, border))
    }

    /// Whether more than one point of it is lowest, so that it may be on a face which that one is not over.
    fn lies_flat(&self, &Footing { surface, lowest, .. }: &Footing) -> bool {
        self.lowest_feature(&surface).is_some_and(|(feature, _)| {
            let is_low = |vertex: &&Vector| (**vertex - lowest).dot(surface.normal) <= self.slack;
            feature.vertices[..feature.num_vertices].iter().filter(is_low).count() > 1
        })
    }

    pub(super) fn corners(&self, &Footing { surface, lowest, .. }: &Footing) -> Corners {
        let face = self.lowest_feature(&surface).filter(|_| !self.is_round).map(|(face, _)| face);
        let mut face = face.unwrap_or_default();
        for vertex in &mut face.vertices {
            *vertex = if (*vertex - lowest).dot(surface.normal) <= self.slack { *vertex } else { lowest };
        }
        let depth = (surface.height + self.shape.skin - lowest.dot(surface.normal)).max(0.0);
        Corners { face, surface, inset: WELL_ON * (depth + self.slack) }
    }

    pub(super) fn sole(&self, footing: &Footing) -> Sole {
        let Footing { surface, lowest, .. } = *footing;
        let side = self.is_round.then(|| self.lowest_feature(&surface)).flatten();
        let (ends, is_round) = match side {
            Some((side, _)) if side.num_vertices == 2 => {
                let [a, b] = [side.vertices[0], side.vertices[1]];
                (if (b - a).dot(surface.normal) < 0.0 { [b, a] } else { [a, b] }, true)
            }
            _ => ([lowest; 2], self.is_round && side.is_none()),
        };
        Sole {
            ends: ends.map(|end| surface.origin + end),
            radius: if is_round { self.shape.extent.radius } else { 0.0 },
        }
    }
}

/// A shape's lowest corners, from its origin. A round shape has none.
pub(super) struct Corners {
    face: PolygonalFeature,
    surface: Surface,
    inset: f32,
}

impl Corners {
    /// Whether one is so far over a flush piece's face that the engine is sure to give the pair that face's normal.
    pub(super) fn are_well_on(&self, piece: &Piece) -> bool {
        let (from, up) = (
            self.surface.origin - piece.pose.translation,
            piece.pose.inverse_transform_vector(self.surface.normal),
        );
        let is_up = |normal: Vector| {
            normal.distance_squared(up).min(normal.distance_squared(-up)) < SAME_NORMAL * SAME_NORMAL
        };
        let corners = self.face.vertices[..self.face.num_vertices].iter();
        let (mut corners, mut is_on) =
            (corners.map(|&corner| piece.pose.inverse_transform_vector(from + corner)), false);
        piece.with_shape(&mut |shape| {
            if let Some(cuboid) = shape.as_cuboid() {
                let mut normal = Vector::ZERO;
                normal[up.abs().max_position()] = 1.0;
                is_on = is_up(normal)
                    && corners.any(|corner| inset_on_a_box(cuboid.half_extents, normal, corner) > self.inset);
            } else if let Some((flat, normal)) = dim::as_flat(shape).zip(dim::flat_normal(shape)) {
                is_on = is_up(normal) && corners.any(|corner| dim::inset(flat, corner) > self.inset);
            }
        });
        is_on
    }
}

#[inline]
pub(super) fn is_round(shape: &dyn Shape) -> bool {
    dim::rolls(shape) || shape.shape_type() == ShapeType::Capsule
}

/// How far in from the edges of a box's face a point is, seen along its normal.
#[inline]
fn inset_on_a_box(half: Vector, normal: Vector, point: Vector) -> f32 {
    (half - point.abs() + normal.abs() * HUGE).min_element()
}

fn is_same(Footing { surface: a, .. }: &Footing, Footing { surface: b, .. }: &Footing) -> bool {
    a.normal.distance_squared(b.normal) <= SAME_NORMAL * SAME_NORMAL && (a.height - b.height).abs() <= a.slack
}

fn add(found: &mut Vec<Footing>, footing: Footing) {
    if found.len() < MOST_FOOTINGS && !found.iter().any(|known| is_same(known, &footing)) {
        found.push(footing);
    }
}

/// Whether a face is inside the level, as the side of the next tile is: its piece is flush with another surface, which goes
/// on in front of it.
fn hides(other: &Footing, footing: &Footing, pieces: &[Piece]) -> bool {
    let goes_on =
        |piece: &Piece| piece.top(&footing.surface) > footing.surface.slack && piece.is_flush(&other.surface);
    other.surface.normal.dot(footing.surface.normal) < CLUSTER_NORMAL
        && pieces[footing.piece].is_flush(&other.surface)
        && pieces.iter().any(goes_on)
}
