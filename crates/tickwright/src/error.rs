use std::fmt;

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
        }
    }
}

impl std::error::Error for Error {}
