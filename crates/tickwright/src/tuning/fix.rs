use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Ccd, Policy};

/// A setting and its new value. In JSON it is a `key`, as a scene file spells it, and a `value`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "key", content = "value", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Setting {
    /// A body's [`min_steps`](crate::BodySettings::min_steps).
    MinSteps(u32),
    /// A body's [`ccd`](crate::BodySettings::ccd).
    Ccd(Ccd),
    /// A body's [`important`](crate::BodySettings::important).
    Important(bool),
    /// A body's [`max_spin`](crate::BodySettings::max_spin).
    MaxSpin(f32),
    /// Whether a body may fall asleep.
    CanSleep(bool),
    /// A body's whole mass. Its inertia changes in proportion.
    Mass(f32),
    /// The world's [`policy`](crate::SettingsBuilder::policy).
    #[serde(serialize_with = "by_name", deserialize_with = "from_name")]
    Policy(Policy),
    /// The world's [`solver_iterations`](crate::SettingsBuilder::solver_iterations).
    SolverIterations(u32),
    /// The world's [`max_speed`](crate::SettingsBuilder::max_speed).
    MaxSpeed(f32),
    /// The world's [`world_budget`](crate::SettingsBuilder::world_budget).
    WorldBudget(u32),
    /// The world's [`budget`](crate::SettingsBuilder::budget).
    Budget(u32),
    /// The world's [`max_steps`](crate::SettingsBuilder::max_steps).
    MaxSteps(u32),
    /// A body's [`breaks_at`](crate::BodySettings::breaks_at).
    BreaksAt(f32),
    /// The restitution of each of a body's colliders.
    Restitution(f32),
}

fn by_name<S: Serializer>(policy: &Policy, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(policy)
}

fn from_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Policy, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
}

impl Setting {
    /// Its name in a scene file, which is that of its method too.
    pub fn key(&self) -> &'static str {
        match self {
            Self::MinSteps(_) => "min_steps",
            Self::Ccd(_) => "ccd",
            Self::Important(_) => "important",
            Self::MaxSpin(_) => "max_spin",
            Self::CanSleep(_) => "can_sleep",
            Self::Mass(_) => "mass",
            Self::Policy(_) => "policy",
            Self::SolverIterations(_) => "solver_iterations",
            Self::MaxSpeed(_) => "max_speed",
            Self::WorldBudget(_) => "world_budget",
            Self::Budget(_) => "budget",
            Self::MaxSteps(_) => "max_steps",
            Self::BreaksAt(_) => "breaks_at",
            Self::Restitution(_) => "restitution",
        }
    }

    /// Its value as a Rust expression.
    fn argument(&self) -> String {
        match *self {
            Self::MinSteps(count)
            | Self::SolverIterations(count)
            | Self::WorldBudget(count)
            | Self::Budget(count)
            | Self::MaxSteps(count) => count.to_string(),
            Self::MaxSpin(number)
            | Self::Mass(number)
            | Self::MaxSpeed(number)
            | Self::BreaksAt(number)
            | Self::Restitution(number) => format!("{number:?}"),
            Self::Important(flag) | Self::CanSleep(flag) => flag.to_string(),
            Self::Ccd(ccd) => format!("tickwright::Ccd::{ccd:?}"),
            Self::Policy(policy) => format!("tickwright::Policy::{policy:?}"),
        }
    }
}

/// One change to a body's settings or to the world's. `apply_fix`, in `dim2` or `dim3`, makes it in a live world.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fix {
    /// The body's name, or `None` for the world.
    pub body: Option<String>,
    /// What to set.
    #[serde(flatten)]
    pub setting: Setting,
    /// The index and generation in the body's handle.
    #[serde(skip)]
    pub(crate) handle: Option<(u32, u32)>,
}

impl Fix {
    /// For the playground, whose fixes come back from its page. `handle` is the index and generation of the body.
    #[doc(hidden)]
    pub fn new(body: Option<String>, setting: Setting, handle: Option<(u32, u32)>) -> Self {
        Self { body, setting, handle }
    }

    pub(crate) fn of_the_world(setting: Setting) -> Self {
        Self { body: None, setting, handle: None }
    }

    /// Whether the two set the same thing, to any values.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.handle == other.handle && self.setting.key() == other.setting.key()
    }

    /// Fixes in a row that give bodies the same setting are told as one.
    pub(crate) fn in_words(fixes: &[Self]) -> String {
        let told = fixes.chunk_by(|a, b| a.setting == b.setting).map(|alike| {
            let (key, argument) = (alike[0].setting.key(), alike[0].setting.argument().to_lowercase());
            let value = argument.rsplit("::").next().unwrap_or_default().trim_end_matches(".0");
            let names: Vec<_> = alike.iter().filter_map(|fix| fix.body.as_deref()).collect();
            match names[..] {
                [] => format!("set {key} to {value}"),
                _ => format!("set the {key} of `{}` to {value}", names.join("`, `")),
            }
        });
        told.collect::<Vec<_>>().join(", and ")
    }

    /// The same change as a line of Rust, for a game with a `world`, a `ticker` and the handle `body`.
    ///
    /// The line for a mass suits a body that gets all of its mass from its colliders.
    pub fn code(&self) -> String {
        let call = format!("{}({})", self.setting.key(), self.setting.argument());
        let Some(name) = &self.body else {
            return format!("ticker.set_settings(ticker.settings().to_builder().{call}.build()?);");
        };
        let statement = match self.setting {
            Setting::CanSleep(can) => {
                let activation = if can { "active" } else { "cannot_sleep" };
                format!("*world.bodies[body].activation_mut() = RigidBodyActivation::{activation}();")
            }
            Setting::Mass(mass) => format!(
                "let own = world.bodies[body].mass(); world.bodies[body].set_additional_mass({mass:?} - own, true);"
            ),
            Setting::Restitution(restitution) => format!(
                "for &part in world.bodies[body].colliders() {{ world.colliders[part].set_restitution({restitution:?}); }}"
            ),
            _ => format!("ticker.set_body_settings(body, ticker.body_settings(body).{call})?;"),
        };
        format!("{statement} // for {name:?}")
    }
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Self::in_words(std::slice::from_ref(self)))
    }
}

/// Fixes that cured a finding on a copy of the world, together with those of the other findings.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Proof {
    /// What to change. Findings with one cause share their fixes.
    pub fixes: Vec<Fix>,
    /// The symptom at its worst without the fixes, in `unit`.
    pub before: f32,
    /// The same with them.
    pub after: f32,
    /// Such as `m`. It may differ from the finding's: a mass ratio is judged by how far things give way.
    pub unit: &'static str,
    /// The run's counted work with the fixes, as a multiple of that without.
    pub cost: f32,
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let figure = |value: f32| match self.unit {
            "m" => super::length(value),
            "%" => format!("{value:.1}%"),
            unit => format!("{value:.2} {unit}"),
        };
        write!(
            f,
            "{} before, {} after, for {:.1} times the work",
            figure(self.before),
            figure(self.after),
            self.cost
        )
    }
}
