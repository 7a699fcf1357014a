//! The parameters of one step of the engine.

/// The spring that Rapier's solver models a contact or a joint with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spring {
    /// In hertz.
    pub frequency: f32,
    /// 1 is critical damping.
    pub damping_ratio: f32,
}

impl Spring {
    pub(crate) fn angular_frequency(self) -> f32 {
        self.frequency * std::f32::consts::TAU
    }

    /// The share of an error that it removes in a second, with solver substeps of this length.
    pub(crate) fn correction_rate(self, substep: f32) -> f32 {
        let frequency = self.angular_frequency();
        frequency / (substep * frequency + 2.0 * self.damping_ratio)
    }

    /// The share of an impulse that it gives way by in a solver substep of this length.
    pub(crate) fn compliance(self, substep: f32) -> f32 {
        let removed = substep * self.correction_rate(substep);
        if removed == 0.0 {
            0.0
        } else if self.damping_ratio == 0.0 {
            let angle = substep * self.angular_frequency();
            1.0 / (angle * angle)
        } else {
            let kept = 1.0 / removed - 1.0;
            kept * kept / ((1.0 + kept) * 4.0 * self.damping_ratio * self.damping_ratio)
        }
    }
}

/// Those of Rapier's `IntegrationParameters` that a tick reads or sets. Lengths are in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StepParameters {
    /// The step's length, in seconds.
    pub dt: f32,
    /// The world's units in a metre.
    pub length_unit: f32,
    /// For contacts between moving bodies.
    pub contact_spring: Spring,
    /// For contacts with the level.
    pub level_spring: Spring,
    /// The share of the last solver substep's contact impulses that each starts from.
    pub warm_start: f32,
    /// Whether joints are warm started too.
    pub warm_starts_joints: bool,
    /// The overlap that the solver leaves alone.
    pub allowed_overlap: f32,
    /// The fastest that the solver undoes an overlap, a second.
    pub recovery_speed: f32,
    /// Within this gap the engine makes speculative contacts.
    pub prediction: f32,
    /// The engine's cap on speed, a second. `f32::MAX` for none.
    pub max_speed: f32,
    /// `num_solver_iterations`.
    pub solver_substeps: usize,
    /// Passes over the constraints in a solver substep, before bodies move.
    pub passes: usize,
    /// Passes after they move, which take off the speed that undid an overlap.
    pub relax_passes: usize,
    /// Zero turns Rapier's own CCD off.
    pub ccd_substeps: usize,
    /// Whether a pair that has hardly moved keeps its contacts without a new search.
    pub recycles_contacts: bool,
    /// How far it may move for that.
    pub recycle_distance: f32,
}

impl StepParameters {
    /// In the world's units.
    #[inline]
    pub fn prediction_distance(&self) -> f32 {
        self.prediction * self.length_unit
    }

    /// In the world's units: the gap over which a touch ends. Without it, a body at rest would flicker.
    #[inline]
    pub fn slop(&self) -> f32 {
        self.allowed_overlap * self.length_unit
    }

    /// In the world's units a second.
    #[inline]
    pub(crate) fn speed_cap(&self) -> f32 {
        if self.max_speed == f32::MAX { f32::MAX } else { self.max_speed * self.length_unit }
    }

    /// The length of this step's solver substeps.
    pub(crate) fn solver_substep(&self) -> f32 {
        self.dt / self.solver_substeps as f32
    }

    /// Rapier's defaults, at 60 ticks a second.
    #[cfg(test)]
    pub(crate) const USUAL: Self = Self {
        dt: 1.0 / 60.0,
        length_unit: 1.0,
        contact_spring: Spring { frequency: 30.0, damping_ratio: 10.0 },
        level_spring: Spring { frequency: 60.0, damping_ratio: 10.0 },
        warm_start: 1.0,
        warm_starts_joints: false,
        allowed_overlap: 0.005,
        recovery_speed: 3.0,
        prediction: 0.02,
        max_speed: 400.0,
        solver_substeps: 4,
        passes: 1,
        relax_passes: 1,
        ccd_substeps: 1,
        recycles_contacts: true,
        recycle_distance: 0.05,
    };
}
