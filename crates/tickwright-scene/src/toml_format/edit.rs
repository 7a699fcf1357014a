//! Changes the text of a TOML scene. Comments, layout and line endings are kept.

use tickwright::Ccd;
use tickwright::tuning::{Candidate, Fix, Setting};
use toml_edit::{DocumentMut, Item, Table, Value};

use super::write::{double, number};
use crate::{Error, Scene};

/// The text with the tuner's settings in it.
///
/// Where the scene gives its length in `ticks`, that follows the tick rate, so that it lasts as long.
pub fn with_tuned_settings(text: &str, tuned: &Candidate) -> Result<String, Error> {
    edited(text, |document, scene| {
        let old = &scene.settings;
        let ticks =
            old.ticks.map(|ticks| ("ticks", Value::from((ticks as f64 * tuned.hz / old.hz).round() as i64)));
        let values = [
            ("hz", double(tuned.hz)),
            ("solver_iterations", i64::from(tuned.solver_iterations).into()),
            ("tolerance", number(tuned.tolerance)),
            ("budget", i64::from(tuned.budget).into()),
        ];
        let before = old.for_ticker()?;
        let is_changed =
            |&steps: &u32| before.to_builder().world_budget(steps).build().as_ref() != Ok(&before);
        let world_budget =
            tuned.world_budget.filter(is_changed).map(|steps| ("world_budget", i64::from(steps).into()));
        let settings = settings_table(document);
        values
            .into_iter()
            .chain(world_budget)
            .chain(ticks)
            .try_for_each(|(key, value)| set(settings, key, value))
    })
}

/// The text with the doctor's fixes in it.
pub fn with_fixes(text: &str, fixes: &[&Fix]) -> Result<String, Error> {
    fixes.iter().try_fold(text.to_owned(), |text, fix| with_setting(&text, fix.body.as_deref(), fix.setting))
}

/// The text with a setting of a body's, or else of the world's.
pub fn with_setting(text: &str, body: Option<&str>, setting: Setting) -> Result<String, Error> {
    edited(text, |document, scene| {
        let (key, value) = (setting.key(), value_of(setting)?);
        let Some(name) = body else {
            return set(settings_table(document), key, value);
        };
        let missing = || Error::new(format!("no body is named {name:?}"));
        let place = scene.bodies.iter().position(|body| body.name == name).ok_or_else(missing)?;
        let table = document.get_mut("body").and_then(|bodies| bodies.get_mut(place));
        let table = table.ok_or_else(missing)?;
        if let Setting::Mass(mass) = setting
            && let Some(inertia) = existing(table, "inertia").and_then(Item::as_value_mut)
        {
            scale(inertia, mass / crate::trial::mass_of(scene, place)?);
        }
        match existing(table, "part").filter(|_| matches!(setting, Setting::Restitution(_))) {
            // A part's own value, or its material's, comes before the body's.
            Some(parts) => {
                for place in 0..scene.bodies[place].parts.len() {
                    set(parts.get_mut(place).ok_or_else(missing)?, key, value.clone())?;
                }
                Ok(())
            }
            None => set(table, key, value),
        }
    })
}

fn value_of(setting: Setting) -> Result<Value, Error> {
    Ok(match setting {
        Setting::MinSteps(count)
        | Setting::SolverIterations(count)
        | Setting::WorldBudget(count)
        | Setting::Budget(count)
        | Setting::MaxSteps(count) => i64::from(count).into(),
        Setting::MaxSpin(value)
        | Setting::Mass(value)
        | Setting::MaxSpeed(value)
        | Setting::BreaksAt(value)
        | Setting::Restitution(value) => number(value),
        Setting::Important(flag) | Setting::CanSleep(flag) => flag.into(),
        Setting::Ccd(Ccd::All) => "all".into(),
        Setting::Policy(policy) => policy.to_string().into(),
        _ => return Err(Error::new(format!("{setting:?} can't be written to a scene"))),
    })
}

/// Multiplies a number, or each in a list.
fn scale(value: &mut Value, factor: f32) {
    if let Some(list) = value.as_array_mut() {
        list.iter_mut().for_each(|item| scale(item, factor));
    } else if let Some(old) = value.as_float().or(value.as_integer().map(|whole| whole as f64)) {
        replace(value, number(old as f32 * factor));
    }
}

fn replace(old: &mut Value, mut new: Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

/// Indexing an `Item` would add the key.
fn existing<'a>(table: &'a mut Item, key: &str) -> Option<&'a mut Item> {
    table.as_table_like_mut()?.get_mut(key)
}

fn set(table: &mut Item, key: &str, mut value: Value) -> Result<(), Error> {
    if let Some(old) = existing(table, key).and_then(Item::as_value_mut) {
        replace(old, value);
        return Ok(());
    }
    // The space before an inline table's closing brace belongs to its last value.
    if let Some((_, last)) = table.as_inline_table_mut().and_then(|inline| inline.iter_mut().last()) {
        if let Some(space) = last.decor().suffix() {
            value.decor_mut().set_suffix(space.clone());
        }
        last.decor_mut().set_suffix("");
    }
    let table =
        table.as_table_like_mut().ok_or_else(|| Error::new(format!("`{key}` has no table to go in")))?;
    table.insert(key, Item::Value(value));
    Ok(())
}

fn settings_table(document: &mut DocumentMut) -> &mut Item {
    document.entry("settings").or_insert_with(|| {
        let mut first = Table::new();
        first.set_position(Some(0));
        Item::Table(first)
    })
}

/// Both the text and the result must be valid scenes.
fn edited(
    text: &str,
    edit: impl FnOnce(&mut DocumentMut, &Scene) -> Result<(), Error>,
) -> Result<String, Error> {
    let bare = text.trim_start_matches('\u{feff}');
    let scene = Scene::from_toml(bare)?;
    let mut document: DocumentMut =
        bare.parse().map_err(|error| Error::new(format!("not valid TOML: {error}")))?;
    edit(&mut document, &scene)?;
    let mut edited = document.to_string();
    if text.contains("\r\n") {
        edited = edited.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    Scene::from_toml(&edited)?;
    Ok(format!("{}{edited}", &text[..text.len() - bare.len()]))
}
