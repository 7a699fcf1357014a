//! The bodies' colliders as triangles. Bodies that look alike share them.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::{Value, json};
use tickwright::Drawing;

pub type Point = [f32; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Form {
    Convex,
    /// Convex too, but it would not be seen to turn.
    Ball,
    /// A surface with no inside.
    Sheet,
}

/// A collider, or a part of a compound one, in its body's axes.
pub struct Piece {
    pub form: Form,
    pub triangles: Vec<[Point; 3]>,
}

#[derive(Serialize)]
pub struct Figure {
    pub name: String,
    pub fixed: bool,
    /// Its centre of mass, in its own axes.
    pub centre: Point,
    pub drawing: Drawing,
    /// The look of its solid colliders, and that of its sensors.
    pub solid: Option<usize>,
    pub sensor: Option<usize>,
}

/// A look's pieces, each with the bits of its corners.
type Look = Vec<(Form, Vec<u32>)>;

#[derive(Default)]
pub struct Looks {
    pub figures: Vec<Figure>,
    known: HashMap<Look, usize>,
}

impl Looks {
    /// The number of the look that these pieces make, if there are any.
    pub fn number(&mut self, mut pieces: Vec<Piece>) -> Option<usize> {
        pieces.retain(|piece| !piece.triangles.is_empty());
        let bits = |piece: Piece| {
            (piece.form, piece.triangles.into_iter().flatten().flatten().map(f32::to_bits).collect())
        };
        let next = self.known.len();
        (!pieces.is_empty())
            .then(|| *self.known.entry(pieces.into_iter().map(bits).collect()).or_insert(next))
    }

    /// Each piece names its range of `numbers`, which holds nine for a triangle.
    pub fn into_reply(self, numbers: &mut Vec<f32>) -> Value {
        let mut looks = vec![Vec::new(); self.known.len()];
        for (look, number) in self.known {
            for (form, bits) in look {
                let start = numbers.len();
                numbers.extend(bits.into_iter().map(f32::from_bits));
                looks[number].push(json!({ "form": form, "start": start, "end": numbers.len() }));
            }
        }
        json!({ "figures": self.figures, "looks": looks })
    }
}
