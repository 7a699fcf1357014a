//! For `#[serde(with)]`: a map as the list of its pairs, in order.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Writes the pairs.
pub fn serialize<'a, M, S>(map: &'a M, serializer: S) -> Result<S::Ok, S::Error>
where
    &'a M: IntoIterator<Item: Serialize>,
    S: Serializer,
{
    serializer.collect_seq(map)
}

/// Reads the pairs.
pub fn deserialize<'a, M, D>(deserializer: D) -> Result<M, D::Error>
where
    M: IntoIterator<Item: Deserialize<'a>> + FromIterator<M::Item>,
    D: Deserializer<'a>,
{
    Vec::deserialize(deserializer).map(M::from_iter)
}
