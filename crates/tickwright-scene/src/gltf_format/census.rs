//! Holds a file's JSON to the limits, before any of it is kept.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::document::parse_json;
use crate::{Error, limits};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Census {
    nodes: Vec<IgnoredAny>,
}

pub(super) fn check(json: &str) -> Result<(), Error> {
    limits::GLTF_OBJECTS.check(json.bytes().filter(|&byte| byte == b'{').count() as u64)?;
    limits::GLTF_NODES.check(parse_json::<Census>(json)?.nodes.len() as u64)
}
