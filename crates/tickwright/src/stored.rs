//! Settings as serde stores them. A key that is left out has its default, and an unknown key is an error.

use serde::{Deserialize, Serialize};

use crate::{BodySettings, Ccd, Drawing, Error, Settings};

const FORMAT: u32 = 1;

pub(crate) fn check_format(format: u32) -> Result<(), Error> {
    if format == FORMAT { Ok(()) } else { Err(Error::UnknownFormat(format)) }
}

/// Declares the stored twin of a type. The first fields are copied as they are, and the last is converted.
macro_rules! stored {
    (
        $stored:ident of $live:ident { $($field:ident: $kind:ty,)* }
        $odd:ident: $odd_kind:ty = ($store:expr, $load:expr),
        $check:expr
    ) => {
        #[derive(Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct $stored {
            format: u32,
            $odd: $odd_kind,
            $($field: $kind,)*
        }

        impl Default for $stored {
            fn default() -> Self {
                $live::default().into()
            }
        }

        impl From<$live> for $stored {
            fn from(live: $live) -> Self {
                Self { format: FORMAT, $odd: $store(live.$odd), $($field: live.$field,)* }
            }
        }

        impl TryFrom<$stored> for $live {
            type Error = Error;

            fn try_from(stored: $stored) -> Result<Self, Error> {
                check_format(stored.format)?;
                $check(Self { $odd: $load(stored.$odd)?, $($field: stored.$field,)* })
            }
        }
    };
}

stored! {
    StoredSettings of Settings {
        hz: Option<f64>,
        max_ticks_per_frame: u32,
        tolerance: f32,
        max_steps: u32,
        budget: u32,
        uniform_travel: f32,
        uniform_max_steps: u32,
        events: bool,
        solver_iterations: Option<u32>,
        prediction_distance: Option<f32>,
        allowed_overlap: Option<f32>,
        max_speed: Option<f32>,
        max_spin: Option<f32>,
        sleep_speed: Option<f32>,
        sleep_time: Option<f32>,
    }
    policy: String = (|policy: crate::Policy| policy.to_string(), |text: String| text.parse()),
    |settings: Settings| settings.to_builder().build()
}

stored! {
    StoredBody of BodySettings {
        ccd: Ccd,
        drawing: Drawing,
        min_steps: u32,
        ends_at_first_hit: bool,
        max_speed: Option<f32>,
        max_spin: Option<f32>,
    }
    // JSON has no infinity.
    breaks_at: Option<f32> = (
        |impulse: f32| (impulse != f32::INFINITY).then_some(impulse),
        |impulse: Option<f32>| Ok::<_, Error>(impulse.unwrap_or(f32::INFINITY))
    ),
    |settings: BodySettings| settings.check().map(|()| settings)
}
