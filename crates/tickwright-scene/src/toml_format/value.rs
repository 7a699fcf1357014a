//! TOML values as the types of a scene.

use std::fmt::Display;

use toml::Spanned;
use toml::de::DeValue;

use crate::check::MAX_LAYERS;
use crate::{Axis, Dimensions, Error, Rotation, Vector, spelling, text};

/// A value, with what is needed to read it and to say where it is.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub key: &'static str,
    pub item: &'a Spanned<DeValue<'a>>,
    pub text: &'a str,
    pub dimensions: Dimensions,
}

pub(super) const AXES: &[(&str, Axis)] = &[
    ("x", Axis::X),
    ("y", Axis::Y),
    ("z", Axis::Z),
    ("turn_x", Axis::TurnX),
    ("turn_y", Axis::TurnY),
    ("turn_z", Axis::TurnZ),
];

impl<'a> Value<'a> {
    pub fn error_at(&self, offset: usize, cause: impl Into<String>) -> Error {
        Error::new(cause).on_line(text::line_at(self.text.as_bytes(), offset))
    }

    /// An error on this value's line; `cause` goes on from its key.
    pub fn error(&self, cause: impl Display) -> Error {
        self.error_at(self.item.span().start, format!("`{}` {cause}", self.key))
    }

    pub fn expected(&self, wanted: impl Display) -> Error {
        let found = match self.item.get_ref() {
            DeValue::Array(items) => format!("a list of {}", items.len()),
            DeValue::Table(_) => "a table".to_owned(),
            _ => self.text.get(self.item.span()).unwrap_or_default().chars().take(40).collect(),
        };
        self.error(format_args!("needs {wanted}, not {found}"))
    }

    pub fn is_planar(&self) -> bool {
        self.dimensions == Dimensions::Two
    }

    pub fn double(self) -> Result<f64, Error> {
        match self.item.get_ref() {
            DeValue::Float(float) => float.as_str().parse().ok(),
            DeValue::Integer(integer) if integer.radix() == 10 => integer.as_str().parse().ok(),
            DeValue::Integer(_) => Some(self.whole::<i64>()? as f64),
            _ => None,
        }
        .ok_or_else(|| self.expected("a number"))
    }

    pub fn number(self) -> Result<f32, Error> {
        let double = self.double()?;
        let overflows = double.is_finite() && !(double as f32).is_finite();
        if overflows { Err(self.expected("a smaller number")) } else { Ok(double as f32) }
    }

    pub fn whole<T: TryFrom<i64>>(self) -> Result<T, Error> {
        let whole = match self.item.get_ref() {
            DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix()).ok(),
            DeValue::Float(_) => Some(self.double()?).filter(|x| x.fract() == 0.0).map(|x| x as i64),
            _ => None,
        };
        let whole = whole.ok_or_else(|| self.expected("a whole number"))?;
        T::try_from(whole).map_err(|_| self.error(format_args!("is out of range at {whole}")))
    }

    pub fn flag(self) -> Result<bool, Error> {
        self.item.get_ref().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn string(self) -> Result<String, Error> {
        self.item.get_ref().as_str().map(str::to_owned).ok_or_else(|| self.expected("text in quotes"))
    }

    /// What one of a set of words stands for.
    pub fn word<T: Copy>(self, words: &[(&str, T)]) -> Result<T, Error> {
        let given = self.string()?;
        words.iter().find(|(word, _)| *word == given).map(|&(_, meaning)| meaning).ok_or_else(|| {
            let known: Vec<_> = words.iter().map(|&(word, _)| word).collect();
            self.error(format_args!("can't be `{given}`{}", spelling::suggestion_or_list(&given, &known)))
        })
    }

    pub fn list<T>(self, mut read: impl FnMut(Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        let items = self.item.get_ref().as_array().ok_or_else(|| self.expected("a list"))?;
        items.iter().map(|item| read(Self { item, ..self })).collect()
    }

    /// A list of exactly `N` items.
    pub fn array<T, const N: usize>(self, read: fn(Self) -> Result<T, Error>) -> Result<[T; N], Error> {
        let misfit = || self.expected(format_args!("a list of {N} numbers"));
        self.item.get_ref().as_array().ok_or_else(misfit)?;
        self.list(read)?.try_into().map_err(|_| misfit())
    }

    pub fn numbers<const N: usize>(self) -> Result<[f32; N], Error> {
        self.array(Self::number)
    }

    /// One name, or a list of names.
    pub fn names(self) -> Result<Vec<String>, Error> {
        match self.item.get_ref().as_array() {
            Some(names) if names.len() > 2 * MAX_LAYERS => Err(self.expected("at most 64 names")),
            Some(_) => self.list(Self::string),
            None => Ok(vec![self.string()?]),
        }
    }

    pub fn vector(self) -> Result<Vector, Error> {
        if self.is_planar() { self.numbers().map(|[x, y]| [x, y, 0.0]) } else { self.numbers() }
    }

    pub fn points(self) -> Result<Vec<Vector>, Error> {
        self.list(Self::vector)
    }

    /// A spin, a torque or an inertia: one number in two dimensions.
    pub fn turning(self) -> Result<Vector, Error> {
        if self.is_planar() { self.number().map(|z| [0.0, 0.0, z]) } else { self.numbers() }
    }

    pub fn rotation(self) -> Result<Rotation, Error> {
        if self.is_planar() {
            self.number().map(Rotation::Angle)
        } else {
            self.numbers().map(Rotation::Quaternion)
        }
    }

    pub fn axis(self) -> Result<Axis, Error> {
        self.word(AXES)
    }

    pub fn axes(self) -> Result<Vec<Axis>, Error> {
        self.list(Self::axis)
    }
}
