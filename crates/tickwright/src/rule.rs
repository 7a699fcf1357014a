//! The doctor's rules and their names. They are apart from `tuning`, since an `Error` lists them.

macro_rules! rules {
    ($($(#[$doc:meta])* $rule:ident = $name:literal,)*) => {
        /// What the doctor looks for. Each parses from and prints as a name that will not change.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $($(#[$doc])* $rule,)*
        }

        const RULES: &[(Rule, &str)] = &[$((Rule::$rule, $name),)*];
    };
}

rules! {
    /// A number of the world is infinite or not a number.
    NotFinite = "not-finite",
    /// Bodies are far larger or smaller than the tolerances suit.
    Scale = "scale",
    /// Two solid bodies are inside each other before the first tick.
    StartsOverlapping = "starts-overlapping",
    /// A pair that is not kept solid closes further in a step than it is thick.
    Tunnelling = "tunnelling",
    /// CCD or steps are paid for that nothing needs.
    NeedlessCcd = "needless-ccd",
    /// A body rests on or is jointed to one of under a tenth of its mass.
    MassRatio = "mass-ratio",
    /// One layer lists another that does not list it back.
    OneWayLayer = "one-way-layer",
    /// No collider is in a named layer.
    UnusedLayer = "unused-layer",
    /// A body stays in its place and stays awake.
    NeverSleeps = "never-sleeps",
    /// A body keeps turning back within a few ticks.
    Jitter = "jitter",
    /// A joint's anchors stay apart.
    JointStretch = "joint-stretch",
    /// Resting bodies stay inside each other.
    SinkingStack = "sinking-stack",
    /// Energy grows with nothing to drive it.
    EnergyGain = "energy-gain",
    /// A body falls on, below the whole level.
    FellOutOfWorld = "fell-out-of-world",
    /// A tick needed more steps than the settings allow.
    StepCapReached = "step-cap-reached",
    /// The game pushes a body in each frame rather than in each tick.
    ForceOutsideTick = "force-outside-tick",
    /// Frames keep dropping time.
    DroppedTime = "dropped-time",
    /// A body is drawn at its last pose while frames and ticks beat.
    NoInterpolation = "no-interpolation",
    /// A dynamic body has no mass, so nothing moves it.
    NoMass = "no-mass",
    /// A body goes in at one side of the level, and comes out at the other.
    ThroughTheLevel = "through-the-level",
    /// Cut ticks cost much, and one kind of pair causes most of that.
    CostlyCuts = "costly-cuts",
    /// Two bodies that should be solid sink far into each other for a moment.
    DeepOverlap = "deep-overlap",
    /// A joint stays turned about an axis that it locks.
    JointBend = "joint-bend",
    /// A body is held at Rapier's cap on spin.
    SpinCap = "spin-cap",
    /// A body is held at Rapier's cap on speed.
    SpeedCap = "speed-cap",
    /// A body that tumbles freely slows down.
    SpinLoss = "spin-loss",
    /// A body falls asleep while gravity still moves it.
    SleepsTooSoon = "sleeps-too-soon",
    /// A body that nothing drives bounces higher than it was before.
    BounceGain = "bounce-gain",
    /// A small kinematic body, such as a pedestrian, stops a much larger one as a wall would.
    StopsDead = "stops-dead",
    /// A kinematic character sinks into a lift, is left behind by one, or keeps halting for a tick.
    CharacterJitter = "character-jitter",
    /// The game moves a kinematic body in each frame rather than in each tick.
    TargetOutsideTick = "target-outside-tick",
    /// A body catches where two pieces of a floor or a wall meet.
    Seam = "seam",
}

impl Rule {
    /// Every rule.
    pub fn all() -> impl Iterator<Item = Self> {
        RULES.iter().map(|&(rule, _)| rule)
    }

    /// Its name, such as `mass-ratio`.
    pub fn name(self) -> &'static str {
        RULES[self as usize].1
    }
}
