//! Recordings as they are stored, in either dimension.

pub(crate) mod answers;
pub(crate) mod blocks;
mod cursor;
pub(crate) mod entry;
mod hazards;
pub(crate) mod shape;
mod summary;
pub(crate) mod values;

use std::fmt;
use std::sync::Arc;

use crate::version::{ENGINE, LIBRARY};
use crate::{Error, wire};
use blocks::Block;
pub(crate) use cursor::Cursor;
use cursor::Keyframe;
use entry::Entry;
use summary::Summary;
use values::Id;

fn refusal(cause: impl Into<String>) -> Error {
    Error::Unreadable { what: "recording", cause: cause.into() }
}

/// A game, or its last seconds: its world, what it changed before each tick, and the hashes that came of it.
///
/// A ticker makes one with `start_recording` or `start_flight_recorder`, and a `Replay` plays it. It is cheap to clone.
#[derive(Clone)]
pub struct Recording(Arc<Contents>);

struct Contents {
    bytes: Vec<u8>,
    blocks: Vec<Block>,
    summary: Summary,
    loss: Option<String>,
}

impl Recording {
    /// The most bytes that a recording may have. Check a file's length against it before reading the file.
    pub const MAX_BYTES: u64 = 1 << 30;

    /// Checks all of a recording. One that is damaged, cut off or over a limit is refused with the cause.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let recording = Self::recover(bytes)?;
        recording.loss().map(refusal).map_or(Ok(recording), Err)
    }

    /// As [`from_bytes`](Self::from_bytes), but keeps the ticks before a cut or damage, as when the recorder was killed.
    pub fn recover(bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let bytes = bytes.into();
        if bytes.len() as u64 > Self::MAX_BYTES {
            return Err(refusal(format!("it is over the limit of {} GiB", Self::MAX_BYTES >> 30)));
        }
        let (blocks, loss) = blocks::find(&bytes)?;
        let mut summary = Summary::default();
        for (place, block) in blocks.iter().enumerate() {
            let fault =
                |summary: &Summary, cause: &str| refusal(format!("at tick {}, {cause}", summary.tick()));
            let unpacked = block.unpack(&bytes).ok_or_else(|| fault(&summary, "a block does not unpack"))?;
            let mut rest = &unpacked[..];
            while !rest.is_empty() {
                let entry = blocks::take(&mut rest).and_then(wire::read);
                let entry = entry.ok_or_else(|| fault(&summary, "an entry is malformed"))?;
                summary
                    .read(entry, (place, unpacked.len() - rest.len()))
                    .map_err(|cause| fault(&summary, &cause))?;
            }
        }
        summary.finish();
        let loss = loss.or((!summary.ended).then(|| "it is cut off: it has no end".to_owned()));
        let Some(last_tick) = summary.last_tick else {
            return Err(refusal(loss.unwrap_or_else(|| "it has no world".to_owned())));
        };
        let loss = loss.map(|loss| format!("{loss}, after tick {last_tick}"));
        Ok(Self(Arc::new(Contents { bytes, blocks, summary, loss })))
    }

    /// What was wrong with a recording that was [recovered](Self::recover), if anything was.
    pub fn loss(&self) -> Option<&str> {
        self.0.loss.as_deref()
    }

    /// The recording as a whole file, also if it was recovered from a part of one.
    pub fn to_bytes(&self) -> Vec<u8> {
        if self.loss().is_none() {
            return self.0.bytes.clone();
        }
        let mut writer = blocks::Writer::new();
        Cursor::at(self, Keyframe::default()).chain([Entry::End]).for_each(|entry| _ = writer.push(&entry));
        writer.finish()
    }

    /// 2 or 3.
    pub fn dimensions(&self) -> u32 {
        self.0.summary.dimensions.into()
    }

    /// The number of the tick after which it starts: 0, unless it is from a flight recorder.
    pub fn first_tick(&self) -> u64 {
        self.0.summary.keyframes[0].tick
    }

    /// The ticks at which a replay can start without playing those before, from the first on.
    pub fn keyframes(&self) -> impl Iterator<Item = u64> {
        self.0.summary.keyframes.iter().map(|keyframe| keyframe.tick)
    }

    /// The number of its last tick.
    pub fn ticks(&self) -> u64 {
        self.0.summary.last_tick.unwrap_or(0)
    }

    /// Whether it holds how the bodies really moved, as a flight recorder's does. It can then be watched with
    /// `Replay::show`.
    pub fn has_motion(&self) -> bool {
        self.0.summary.has_motion
    }

    /// Whether one more tick began after its last, and never ended, as in a panic. A replay prepares that tick too.
    pub fn is_unfinished(&self) -> bool {
        self.0.summary.is_unfinished
    }

    /// A sentence on each reason why a replay's hashes may differ: another version of the engine or of this library,
    /// or something in the game that a recording can't hold. They may quote the file, so escape them to show them.
    pub fn caveats(&self) -> Vec<String> {
        let Summary { library, engine, gaps, starts_late, has_snapshot, .. } = &self.0.summary;
        let versions = [("Rapier", engine, ENGINE), ("tickwright", library, LIBRARY)];
        let others = versions.into_iter().filter(|(_, made, own)| made != own).map(|(name, made, own)| {
            format!("it was recorded on {name} {made}, and this is {own}, which may step a world otherwise")
        });
        let is_portable = *starts_late && !(*has_snapshot && engine == ENGINE);
        let portable = is_portable.then(|| {
            "it starts in the middle of a game, from a description that lacks what Rapier remembers of contacts".to_owned()
        });
        others.chain(portable).chain(gaps.iter().cloned()).collect()
    }

    /// A body's name, and the place of that name in the order of their first mention.
    pub(crate) fn name(&self, body: Id) -> Option<(usize, &str)> {
        let place = *self.0.summary.named.get(&body)?;
        Some((place, &self.0.summary.names[place]))
    }

    /// The tick of the last keyframe that is not after `tick`, or of the first, and the entries from there on.
    pub(crate) fn keyframe_before(&self, tick: u64) -> (u64, Cursor) {
        let keyframes = &self.0.summary.keyframes;
        let keyframe =
            keyframes[keyframes.partition_point(|keyframe| keyframe.tick <= tick).saturating_sub(1)];
        (keyframe.tick, Cursor::at(self, keyframe))
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording")
            .field("dimensions", &self.dimensions())
            .field("ticks", &self.ticks())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::entry::{BodyField, ColliderField, Fields, JointField, WorldField};
    use super::shape::Shape;
    use super::values::{Place, Real};
    use super::*;

    fn file(engine: &str, more: Option<Entry>) -> Vec<u8> {
        let start = Entry::Start { dimensions: 3, library: LIBRARY.into(), engine: engine.into() };
        let mut writer = blocks::Writer::new();
        for entry in
            [start].into_iter().chain(more).chain([Entry::Tick { hash: 0, marks: vec![] }, Entry::End])
        {
            writer.push(&entry);
        }
        writer.finish()
    }

    #[test]
    fn another_engine_opens_and_says_why_hashes_may_differ() {
        assert_eq!(Recording::from_bytes(file(ENGINE, None)).unwrap().caveats(), [""; 0]);
        let caveats = Recording::from_bytes(file("0.1.2", None)).unwrap().caveats();
        assert!(caveats[0].contains("Rapier 0.1.2") && caveats[0].contains(ENGINE), "{caveats:?}");
    }

    #[test]
    fn what_would_harm_the_engine_is_refused_although_its_checksum_is_right() {
        let mesh = Shape::Mesh { vertices: vec![[Real(0.0); 3]], triangles: vec![[0, 0, 1]], flags: 0 };
        fn only<T>(field: T) -> Fields<T> {
            Box::new([field].into_iter().collect())
        }
        let warped = Place { position: Default::default(), rotation: [Real(1e31); 4] };
        let cone = only(JointField::Axes([0, 0b111_000, 0, 0b111_000]));
        for (entry, cause) in [
            (Entry::Collider((0, 0), Some(mesh), Box::default()), "index out of range"),
            (Entry::World(only(WorldField::Iterations([u32::MAX; 3]))), "over 1,024 iterations"),
            (Entry::World(only(WorldField::Prediction(Real(-1.0)))), "prediction distance"),
            (Entry::Body((0, 0), only(BodyField::Pose(warped))), "far from unit length"),
            (Entry::Collider((0, 0), None, only(ColliderField::Skin(Real(-1.0)))), "contact skin"),
            (Entry::Joint { id: (0, 0), bodies: [(0, 0), (1, 0)], wakes: true, fields: cone }, "two axes"),
            (Entry::Settings(r#"{"hz": -1}"#.into()), "`hz` must be"),
            (Entry::End, "after its end"),
        ] {
            let error = Recording::from_bytes(file(ENGINE, Some(entry))).unwrap_err().to_string();
            assert!(error.contains("at tick 0") && error.contains(cause), "{error}");
        }
    }

    #[test]
    fn a_block_that_claims_too_much_is_refused_unread() {
        let mut bytes = blocks::Writer::new().bytes;
        let length = (blocks::MAX_BLOCK as u32 + 1).to_le_bytes();
        bytes.extend([[0; 4], length, crc32fast::hash(&length).to_le_bytes()].concat());
        assert!(Recording::recover(bytes).unwrap_err().to_string().contains("over the limit of 64 MiB"));
    }
}
