use tickwright::Policy;

/// How to play a recording. The default simulates it again from its start, with its own settings.
#[derive(Clone, Copy, Debug, Default)]
pub struct Playback {
    /// It starts at the last keyframe that is not after this tick.
    pub near: u64,
    /// In place of the recorded one.
    pub policy: Option<Policy>,
    /// Whether to put the bodies where they really were, and simulate nothing.
    pub is_shown: bool,
}
