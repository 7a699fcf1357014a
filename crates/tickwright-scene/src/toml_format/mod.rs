//! Reads and writes the TOML format. This module knows keys and types; ranges and names are left to [`check`].

mod action;
mod body;
mod edit;
mod joint;
mod settings;
mod shape;
pub(crate) mod size_check;
mod table;
mod value;
mod write;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::check::{self, Branch};
use crate::{Dimensions, Error, Layer, Scene, text};
use table::Table;
use value::Value;

pub use edit::{with_fixes, with_setting, with_tuned_settings};
pub(crate) use write::write;

const FORMAT: i64 = 1;

pub(crate) fn read(text: &str) -> Result<Scene, Error> {
    size_check::check(text)?;
    let document = DeTable::parse(text).map_err(|error| syntax_error(text, &error))?;
    let document = Spanned::new(document.span(), DeValue::Table(document.into_inner()));
    let mut root =
        Value { key: "scene", item: &document, text, dimensions: Dimensions::Three }.any_table()?;

    // A later format may have other keys, so its number is the first thing to check.
    let has_format = root.get("format", known_format)?.is_some();
    root.allow(&[&["format", "settings", "layer", "body", "joint", "action"]], "a scene")?;
    if !has_format {
        return Err(Error::new(format!("a scene must start with `format = {FORMAT}`")).on_line(1));
    }
    let settings = root.get("settings", settings::read)?.unwrap_or_default();
    root.value.dimensions = settings.dimensions;
    let scene = Scene {
        settings,
        layers: root.each("layer", layer)?,
        bodies: root.each("body", body::read)?,
        joints: root.each("joint", joint::read)?,
        actions: root.each("action", action::read)?,
    };
    check::scene(&scene).map_err(|fault| root.value.error_at(offset_of(&fault.path, root), fault.cause))?;
    Ok(scene)
}

fn known_format(value: Value<'_>) -> Result<(), Error> {
    match value.whole()? {
        FORMAT => Ok(()),
        other => Err(value.error(format_args!("is {other}, but this version reads format {FORMAT}"))),
    }
}

fn layer(value: Value<'_>) -> Result<Layer, Error> {
    let table = value.table(&[&["name", "collides_with", "important"]])?;
    Ok(Layer {
        name: table.need("name", Value::string)?,
        collides_with: table.get("collides_with", Value::names)?,
        important: table.get("important", Value::flag)?.unwrap_or(false),
    })
}

fn syntax_error(text: &str, error: &toml::de::Error) -> Error {
    let bytes = text.as_bytes();
    let span = error.span().unwrap_or_default();
    let line = text::line_at(bytes, span.start);
    let source = text.lines().nth(line - 1).unwrap_or_default().trim();
    let has_decimal_comma = source.split_once('=').is_some_and(|(_, value)| {
        let digits = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
        value
            .trim_start_matches([' ', '\t', '-', '+'])
            .split_once(',')
            .is_some_and(|(a, b)| digits(a) && digits(b))
    });
    let cause = match text.get(span.start..).and_then(|rest| rest.chars().next()) {
        _ if source.contains('\r') => "its lines end in a bare carriage return: save it with LF or CRLF",
        _ if has_decimal_comma => "write numbers with a decimal point, and no comma",
        Some('\u{a0}') => "it has a non-breaking space: use a plain one",
        Some('\u{2018}' | '\u{201c}') => "it has curly quotes: use straight ones",
        _ => error.message(),
    };
    let excerpt: String = source.chars().take(60).collect();
    Error::new(format!("not valid TOML at `{excerpt}`: {cause}")).on_line(line)
}

/// Where the value at the end of `path` starts, or else the table that lacks it.
fn offset_of(path: &[Branch], root: Table<'_>) -> usize {
    let (mut item, mut body) = (root.value.item, None);
    for &branch in path {
        let child = match branch {
            Branch::Index(index) => item.get_ref().get(index),
            Branch::Key("part") => body.insert(item).get_ref().get("part"),
            // A part's keys may be written on its body.
            Branch::Key(key) => item.get_ref().get(key).or_else(|| body?.get_ref().get(key)),
        };
        item = child.unwrap_or(item);
    }
    item.span().start
}
