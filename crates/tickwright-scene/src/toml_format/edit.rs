use tickwright::tuning::Candidate;
use toml_edit::{DocumentMut, Item, Table, Value};

use super::write::{double, number};
use crate::{Error, Scene};

/// The text of a TOML scene with the tuner's settings in it. Comments, layout and line endings are kept.
///
/// Where the scene gives its length in `ticks`, that follows the tick rate, so that it lasts as long.
pub fn with_tuned_settings(text: &str, tuned: &Candidate) -> Result<String, Error> {
    let bare = text.trim_start_matches('\u{feff}');
    let old = Scene::from_toml(bare)?.settings;
    let mut document: DocumentMut =
        bare.parse().map_err(|error| Error::new(format!("not valid TOML: {error}")))?;
    let settings = document.entry("settings").or_insert_with(|| {
        let mut first = Table::new();
        first.set_position(Some(0));
        Item::Table(first)
    });
    let settings = settings.as_table_like_mut().ok_or_else(|| Error::new("`settings` is not a table"))?;
    let ticks =
        old.ticks.map(|ticks| ("ticks", Value::from((ticks as f64 * tuned.hz / old.hz).round() as i64)));
    let values = [
        ("hz", double(tuned.hz)),
        ("solver_iterations", i64::from(tuned.solver_iterations).into()),
        ("tolerance", number(tuned.tolerance)),
        ("budget", i64::from(tuned.budget).into()),
    ];
    let before = old.for_ticker()?;
    let is_changed = |&steps: &u32| before.to_builder().world_budget(steps).build().as_ref() != Ok(&before);
    let world_budget =
        tuned.world_budget.filter(is_changed).map(|steps| ("world_budget", i64::from(steps).into()));
    for (key, mut value) in values.into_iter().chain(world_budget).chain(ticks) {
        match settings.get_mut(key).and_then(Item::as_value_mut) {
            Some(old) => {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            None => drop(settings.insert(key, Item::Value(value))),
        }
    }
    let mut edited = document.to_string();
    if text.contains("\r\n") {
        edited = edited.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    Scene::from_toml(&edited)?;
    Ok(format!("{}{edited}", &text[..text.len() - bare.len()]))
}
