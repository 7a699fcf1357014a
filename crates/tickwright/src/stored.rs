//! Settings as serde stores them. A key that is left out has its default, and an unknown key is an error.

use crate::Error;

/// Refuses a format that is later than the `latest` of its kind.
pub(crate) fn check_format(format: u32, latest: u32) -> Result<(), Error> {
    if (1..=latest).contains(&format) { Ok(()) } else { Err(Error::UnknownFormat(format)) }
}

/// Declares the stored twin of a type. The fields in braces are copied as they are, and the next is converted.
///
/// The last came with format 2. They are left out while all have their defaults, and what is written is then format 1.
/// Encodings that have no keys, as a snapshot's, learn from the format whether they follow.
macro_rules! stored {
    (
        $stored:ident of $live:ident { $($field:ident: $kind:ty,)* }
        $odd:ident: $odd_kind:ty = ($store:expr, $load:expr),
        since format 2 { $($added:ident: $added_kind:ty,)* }
        $check:expr
    ) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(remote = "Self", default, deny_unknown_fields)]
        pub(crate) struct $stored {
            format: u32,
            $odd: $odd_kind,
            $($field: $kind,)*
            $(
                #[serde(skip_serializing_if = "Option::is_none")]
                $added: Option<$added_kind>,
            )*
        }

        impl serde::Serialize for $stored {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Self::serialize(self, serializer)
            }
        }

        impl<'a> serde::Deserialize<'a> for $stored {
            fn deserialize<D: serde::Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
                const KEYS: &[&str] = &["format", stringify!($odd), $(stringify!($field),)* $(stringify!($added),)*];
                deserializer.deserialize_struct(stringify!($stored), KEYS, Self::default())
            }
        }

        /// Reads over the defaults.
        impl<'a> serde::de::Visitor<'a> for $stored {
            type Value = Self;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(stringify!($live))
            }

            fn visit_map<M: serde::de::MapAccess<'a>>(self, map: M) -> Result<Self, M::Error> {
                Self::deserialize(serde::de::value::MapAccessDeserializer::new(map))
            }

            fn visit_seq<S: serde::de::SeqAccess<'a>>(self, mut values: S) -> Result<Self, S::Error> {
                let format = values.next_element()?.unwrap_or(self.format);
                Ok(Self {
                    format,
                    $odd: values.next_element()?.unwrap_or(self.$odd),
                    $($field: values.next_element()?.unwrap_or(self.$field),)*
                    $($added: if format >= 2 { values.next_element()?.flatten() } else { None },)*
                })
            }
        }

        impl Default for $stored {
            fn default() -> Self {
                $live::default().into()
            }
        }

        impl From<$live> for $stored {
            fn from(live: $live) -> Self {
                let is_later = $(live.$added != $live::default().$added)||*;
                Self {
                    format: if is_later { 2 } else { 1 },
                    $odd: $store(live.$odd),
                    $($field: live.$field,)*
                    $($added: is_later.then_some(live.$added),)*
                }
            }
        }

        impl TryFrom<$stored> for $live {
            type Error = $crate::Error;

            fn try_from(stored: $stored) -> Result<Self, $crate::Error> {
                $crate::stored::check_format(stored.format, 2)?;
                $(let $added = stored.$added.unwrap_or(Self::default().$added);)*
                $check(Self { $odd: $load(stored.$odd)?, $($field: stored.$field,)* $($added,)* })
            }
        }
    };
}

pub(crate) use stored;
