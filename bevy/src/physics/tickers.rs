//! A context's ticker together with its world, for the tools that need both.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
#[cfg(any(feature = "recording", feature = "tools"))]
use tickwright::Error;

use super::ticking::{self, AsWorld, Ticker};
use super::world::{Context, ContextItem};

/// The tickers of the Rapier contexts, with their worlds. Use it for the doctor and the flight recorder.
///
/// It borrows the contexts mutably, as `WriteRapierContext` does.
#[derive(SystemParam)]
pub struct Tickers<'w, 's> {
    contexts: Query<'w, 's, Context>,
    names: Query<'w, 's, NameOrEntity>,
}

impl<'s> Tickers<'_, 's> {
    /// The context that has `DefaultRapierContext`. Most games have no other.
    pub fn single(&mut self) -> Result<TickerContext<'_, 's>> {
        let context = self.contexts.iter_mut().find(|context| context.is_default);
        let context = context.ok_or("no Rapier context has a DefaultRapierContext")?;
        Ok(TickerContext { context, names: self.names.as_readonly() })
    }

    /// The context on this entity.
    pub fn get(&mut self, context: Entity) -> Result<TickerContext<'_, 's>> {
        Ok(TickerContext { context: self.contexts.get_mut(context)?, names: self.names.as_readonly() })
    }
}

/// One Rapier context, from [`Tickers`].
pub struct TickerContext<'w, 's> {
    context: ContextItem<'w, 's>,
    #[cfg_attr(not(any(feature = "recording", feature = "tools")), expect(dead_code))]
    names: Query<'w, 's, NameOrEntity>,
}

impl TickerContext<'_, '_> {
    /// The ticker and the world, for any function of tickwright that takes them, such as `safe_speed`.
    pub fn parts(&mut self) -> (&mut Ticker, impl AsWorld) {
        let (ticker, world) = self.context.split();
        (&mut ticker.ticker, world)
    }

    /// A hash of every body's state, for peers and replays to compare.
    pub fn state_hash(&self) -> u64 {
        ticking::state_hash(&self.context.bodies.bodies)
    }

    #[cfg(any(feature = "recording", feature = "tools"))]
    fn bodies(
        &self,
    ) -> impl Iterator<Item = (super::rapier::RigidBodyHandle, bevy::ecs::name::NameOrEntityItem<'_, '_>)>
    {
        self.context.bodies.bodies.iter().filter_map(|(handle, body)| {
            Some((handle, self.names.get(super::entities::entity_of(body.user_data)?).ok()?))
        })
    }
}

#[cfg(feature = "recording")]
impl TickerContext<'_, '_> {
    /// Keeps the last `seconds` of this context in memory from now on. A body with a `Name` is recorded under it.
    pub fn start_flight_recorder(&mut self, seconds: f64) -> Result<(), Error> {
        let names: Vec<_> =
            self.bodies().filter_map(|(body, item)| Some((body, item.name?.clone()))).collect();
        let (ticker, mut world) = self.parts();
        let recorder = ticker.start_flight_recorder(&mut world, seconds)?;
        names.iter().for_each(|(body, name)| recorder.name(*body, name));
        Ok(())
    }

    /// What the flight recorder holds, or `None` if it is not running.
    pub fn clip(&self) -> Option<ticking::Clip> {
        self.context.ticker.clip()
    }
}

#[cfg(feature = "tools")]
impl TickerContext<'_, '_> {
    /// A copy of this context, for the doctor, the stress test and the tuner. They take seconds, so send it to a task.
    ///
    /// Findings call a body by its `Name`, or else by its entity. The copy runs without the game's systems and hooks.
    pub fn trial(&mut self) -> ticking::Trial {
        let names =
            Names(std::sync::Arc::new(self.bodies().map(|(body, name)| (body, name.to_string())).collect()));
        let (ticker, mut world) = self.parts();
        ticking::Trial::new(&mut world, ticker).game(names)
    }

    /// What is wrong with this context, the gravest first. It runs the doctor on a [`trial`](Self::trial), and blocks
    /// until that is done.
    pub fn doctor(
        &mut self,
        doctor: &tickwright::tuning::Doctor,
    ) -> Result<Vec<tickwright::tuning::Finding>, Error> {
        self.trial().doctor(doctor)
    }
}

#[cfg(feature = "tools")]
#[derive(Clone)]
struct Names(std::sync::Arc<std::collections::HashMap<super::rapier::RigidBodyHandle, String>>);

#[cfg(feature = "tools")]
impl ticking::Game for Names {
    fn name(&self, body: super::rapier::RigidBodyHandle) -> Option<String> {
        self.0.get(&body).cloned()
    }
}
