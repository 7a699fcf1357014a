use std::fmt;

use crate::rule::Rule;

/// Why a setting or an argument was refused. Nothing has changed when one is returned.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A number is out of its range, or not a number.
    #[non_exhaustive]
    OutOfRange {
        /// The setting or argument, as the API spells it.
        name: &'static str,
        /// What was given.
        value: f64,
        /// What would have been accepted, in words.
        expected: &'static str,
    },
    /// The text names no [`Policy`](crate::Policy).
    UnknownPolicy(String),
    /// The text names no [`Rule`] of the doctor.
    UnknownRule(String),
    /// No layer has this name.
    UnknownLayer(String),
    /// A layer has this name already.
    RepeatedLayer(String),
    /// This layer would be the 33rd, and Rapier has 32 groups.
    TooManyLayers(String),
    /// Stored settings are of a format that this version can't read.
    UnknownFormat(u32),
    /// Bytes are damaged, cut off, over a limit, or of another kind.
    #[non_exhaustive]
    Unreadable {
        /// What they were taken for, such as `recording`.
        what: &'static str,
        /// What is wrong, and where.
        cause: String,
    },
    /// It can't be done to this world, or not now. The text says why.
    Unsupported(String),
}

impl Error {
    /// Refuses `value` unless it is `valid`.
    pub(crate) fn check(
        name: &'static str,
        value: impl Into<f64>,
        valid: bool,
        expected: &'static str,
    ) -> Result<(), Self> {
        if valid { Ok(()) } else { Err(Self::OutOfRange { name, value: value.into(), expected }) }
    }

    pub(crate) fn above_zero(name: &'static str, value: Option<f32>) -> Result<(), Self> {
        value.map_or(Ok(()), |x| Self::check(name, x, x.is_finite() && x > 0.0, "finite and above zero"))
    }

    pub(crate) fn zero_or_more(name: &'static str, value: Option<f32>) -> Result<(), Self> {
        value.map_or(Ok(()), |x| Self::check(name, x, x.is_finite() && x >= 0.0, "finite, and zero or more"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange { name, value, expected } => {
                write!(f, "`{name}` must be {expected}, not {}", *value as f32)
            }
            Self::UnknownPolicy(text) => write!(
                f,
                "{text:?} is not a policy: use plain, fixed:N (N from 1 to 1024), uniform, adaptive or local"
            ),
            Self::UnknownRule(text) => {
                let names: Vec<_> = Rule::all().map(Rule::name).collect();
                write!(f, "{text:?} is not a rule: use one of {}", names.join(", "))
            }
            Self::UnknownLayer(name) => write!(f, "no layer is named {name:?}"),
            Self::RepeatedLayer(name) => write!(f, "a layer is named {name:?} already"),
            Self::TooManyLayers(name) => {
                write!(f, "{name:?} would be a 33rd layer, and Rapier has room for 32")
            }
            Self::UnknownFormat(format) => {
                write!(f, "`format` is {format}, which this version does not read")
            }
            Self::Unreadable { what, cause } => write!(f, "the {what} can't be read: {cause}"),
            Self::Unsupported(cause) => f.write_str(cause),
        }
    }
}

impl std::error::Error for Error {}
