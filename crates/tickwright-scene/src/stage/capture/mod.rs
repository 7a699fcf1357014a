//! A live world as a scene.

mod bodies;
mod joints;
mod parts;
mod settings;

use std::collections::{BTreeMap, HashMap, HashSet};

use super::library::{AsWorld, Ticker, Trial};
use super::rapier::prelude::*;
use super::{shapes, space};
use crate::{Body, Loaded, Scene};
use parts::Layering;

/// A world and its ticker as a scene that starts at this moment, and a sentence on each thing that was left out.
///
/// It is close, not bit-exact: contacts start cold, sleepers start awake, and the game's own logic is not in it.
/// A body is named `body` and the index in its handle, as in a [`Trial`].
///
/// ```no_run
/// # use tickwright::dim3::{Ticker, rapier::prelude::*};
/// # let (mut world, ticker) = (PhysicsWorld::default(), Ticker::default());
/// tickwright_scene::dim3::capture(&mut world, &ticker).scene.save("moment.toml")?;
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn capture(world: &mut impl AsWorld, ticker: &Ticker) -> Loaded {
    capture_named(world, ticker, |_| None)
}

/// As [`capture`], with the game's own names for the bodies that have one.
pub fn capture_named(
    world: &mut impl AsWorld,
    ticker: &Ticker,
    name: impl Fn(RigidBodyHandle) -> Option<String>,
) -> Loaded {
    let copy = Trial::new(world, ticker);
    let world = copy.world();
    let mut losses = Losses::default();
    let layering = Layering::of(world);
    let mut scene = Scene { layers: layering.layers(settings::important_layers(ticker)), ..Scene::default() };
    settings::describe(world, ticker, &mut scene, &mut losses);

    let mut taken = HashSet::new();
    let mut unique = |mut name: String| {
        while !taken.insert(name.clone()) {
            name.push('_');
        }
        name
    };
    let (mut names, mut bodies) = (HashMap::new(), Vec::new());
    let mut keep = |body: Body, losses: &mut Losses| {
        scene.bodies = vec![body];
        let fault = scene.check().err();
        fault.iter().for_each(|fault| losses.whole.push(format!("left out {fault}")));
        bodies.extend(scene.bodies.pop().filter(|_| fault.is_none()));
        fault.is_none()
    };
    for (handle, body) in world.bodies.iter() {
        let plain = || format!("body{}", handle.into_raw_parts().0);
        let name = unique(name(handle).filter(|name| !name.is_empty()).unwrap_or_else(plain));
        if !body.is_enabled() || body.soft_body().is_some() {
            losses.note(
                if body.is_enabled() { "soft bodies are left out" } else { "disabled bodies are left out" },
                &name,
            );
        } else if keep(bodies::describe(&name, world, handle, ticker, &layering, &mut losses), &mut losses) {
            names.insert(handle, name);
        }
    }
    for (handle, collider) in
        world.colliders.iter_enabled().filter(|(_, collider)| collider.parent().is_none())
    {
        let name = unique(format!("collider{}", handle.into_raw_parts().0));
        let parts = parts::describe(&name, collider, &Pose::IDENTITY, &layering, &mut losses);
        keep(bodies::posed(Body::compound(name, parts).fixed(), collider.position()), &mut losses);
    }
    scene.bodies = bodies;
    joints::describe(world, ticker, &names, &mut scene, &mut losses);
    Loaded { scene, warnings: losses.sentences() }
}

/// What a capture lacks.
#[derive(Default)]
struct Losses {
    /// For each kind of loss, the first body that has it and how many do.
    kinds: BTreeMap<&'static str, (String, usize)>,
    whole: Vec<String>,
}

impl Losses {
    fn note(&mut self, kind: &'static str, body: &str) {
        self.kinds.entry(kind).or_insert_with(|| (body.to_owned(), 0)).1 += 1;
    }

    fn sentences(self) -> Vec<String> {
        let kinds = self.kinds.into_iter().map(|(kind, (first, count))| match count {
            1 => format!("{kind}: `{first}`"),
            _ => format!("{kind}: `{first}` and {} more", count - 1),
        });
        self.whole.into_iter().chain(kinds).collect()
    }
}

/// Reads the library's settings, which have no getters, through their stored form.
fn stored<T: serde::de::DeserializeOwned>(settings: &impl serde::Serialize) -> T {
    serde_json::to_value(settings)
        .and_then(serde_json::from_value)
        .expect("valid settings have a stored form")
}
