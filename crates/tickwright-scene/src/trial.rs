//! The library's doctor, stress test and tuner, for a scene of either dimension.

use tickwright::tuning::{
    Audit, Check, Doctor, Finding, Profile, Provocation, StressTest, SyncVerdict, Tuned, Tuner,
};
use tickwright::{Policy, Recording};

use crate::{Action, Body, Change, Dimensions, Error, Playback, Scene, Shape, dim2, dim3};

/// A scene at its start, ready to be checked.
///
/// ```
/// use tickwright::tuning::{Doctor, Rule};
/// use tickwright_scene::{Trial, load};
///
/// let findings = Trial::new(&load("tunnelling")?.scene)?.doctor(&Doctor::default())?;
/// assert_eq!(findings[0].rule, Rule::Tunnelling);
/// # Ok::<(), tickwright_scene::Error>(())
/// ```
pub struct Trial {
    any: AnyTrial,
    scripted: bool,
}

enum AnyTrial {
    Two(Box<tickwright::dim2::Trial>),
    Three(Box<tickwright::dim3::Trial>),
}

macro_rules! ask {
    ($trial:expr, $method:ident($($argument:expr),*)) => {
        Ok(match &$trial.any {
            AnyTrial::Two(trial) => trial.$method($($argument),*)?,
            AnyTrial::Three(trial) => trial.$method($($argument),*)?,
        })
    };
}

impl Trial {
    /// Checks the scene and builds its world.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        let layers = scene.layers.iter().map(|layer| &layer.name);
        let any = match scene.settings.dimensions {
            Dimensions::Two => AnyTrial::Two(dim2::Stage::new(scene)?.trial().layer_names(layers).into()),
            Dimensions::Three => AnyTrial::Three(dim3::Stage::new(scene)?.trial().layer_names(layers).into()),
        };
        Ok(Self { any, scripted: !scene.actions.is_empty() })
    }

    /// A recording at its first tick, with the game's recorded changes and its hooks' answers. With a `policy`, it runs
    /// under that in place of its own.
    pub fn of_recording(recording: &Recording, policy: Option<Policy>) -> Result<Self, Error> {
        let playback = Playback { policy, ..Playback::default() };
        let any = match recording.dimensions() {
            2 => AnyTrial::Two(dim2::Stage::playing(recording, playback)?.trial().into()),
            _ => AnyTrial::Three(dim3::Stage::playing(recording, playback)?.trial().into()),
        };
        Ok(Self { any, scripted: true })
    }

    /// Calls `progress` now and then with the share of the work that is done, from 0 to 1.
    #[must_use]
    pub fn on_progress(self, progress: impl Fn(f32) + Send + Sync + 'static) -> Self {
        let any = match self.any {
            AnyTrial::Two(trial) => AnyTrial::Two(trial.on_progress(progress).into()),
            AnyTrial::Three(trial) => AnyTrial::Three(trial.on_progress(progress).into()),
        };
        Self { any, ..self }
    }

    /// See [`tickwright::dim3::Trial::doctor`].
    pub fn doctor(&self, doctor: &Doctor) -> Result<Vec<Finding>, Error> {
        ask!(self, doctor(doctor))
    }

    /// See [`tickwright::dim3::Trial::audit`].
    pub fn audit(&self, ticks: u64) -> Result<Audit, Error> {
        ask!(self, audit(ticks))
    }

    /// Runs `ticks`, and reports which pairs of layers and of bodies caused their work.
    pub fn profile(&self, ticks: u64) -> Result<Profile, Error> {
        ask!(self, profile(ticks))
    }

    /// See [`tickwright::dim3::Trial::stress`].
    pub fn stress(&self, test: &StressTest) -> Result<Vec<Check>, Error> {
        ask!(self, stress(test))
    }

    /// See [`tickwright::dim3::Trial::sync_test`].
    pub fn sync_test(&self, ticks: u64, depth: u32) -> Result<SyncVerdict, Error> {
        ask!(self, sync_test(ticks, depth))
    }

    /// See [`tickwright::dim3::Trial::tune`]. A script counts ticks, so a scene with one keeps its rate.
    pub fn tune(&self, tuner: &Tuner) -> Result<Tuned, Error> {
        ask!(self, tune(&if self.scripted { tuner.clone().keep_hz() } else { tuner.clone() }))
    }
}

/// The mass that a body gets from its description.
pub(crate) fn mass_of(scene: &Scene, place: usize) -> Result<f32, Error> {
    let alone = Scene {
        bodies: vec![scene.bodies[place].clone()],
        joints: Vec::new(),
        actions: Vec::new(),
        ..scene.clone()
    };
    Ok(match scene.settings.dimensions {
        Dimensions::Two => dim2::Stage::new(&alone)?.world.bodies.iter().map(|(_, body)| body.mass()).sum(),
        Dimensions::Three => dim3::Stage::new(&alone)?.world.bodies.iter().map(|(_, body)| body.mass()).sum(),
    })
}

impl Scene {
    /// This scene with the shot or the shove of a failed check in it, and long enough to show the failure.
    #[must_use]
    pub fn showing(&self, failure: &Check) -> Self {
        let mut scene = self.clone();
        scene.settings.ticks = Some(failure.ticks + (self.settings.hz / 4.0).ceil() as u64);
        match &failure.provocation {
            Some(Provocation::Shot { position, velocity, radius, mass, .. }) => {
                let mut name = "stress_shot".to_owned();
                while self.bodies.iter().any(|body| body.name == name) {
                    name.push('_');
                }
                let shot =
                    Body::new(name, Shape::Ball(*radius)).at(*position).moving(*velocity).weighing(*mass);
                scene.bodies.push(Body { gravity_scale: 0.0, ..shot });
            }
            Some(Provocation::Shove { body, tick, impulse, .. }) => {
                let shove = Change::Impulse { impulse: *impulse, point: None, spin_impulse: [0.0; 3] };
                scene.actions.push(Action::new(*tick, body, shove));
            }
            _ => {}
        }
        scene
    }
}
