//! Writes a scene so that reading it gives the same world, bit for bit.

mod body;
mod joint;

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, Value};

use super::value::AXES;
use crate::{Action, Axis, Change, Dimensions, Rotation, Scene, SceneSettings, Vector};

pub(crate) fn write(scene: &Scene) -> String {
    let pen = Pen { planar: scene.settings.dimensions == Dimensions::Two };
    let mut root = Keys::default();
    root.put("format", super::FORMAT);
    root.0.insert("settings", Item::Table(settings(pen, &scene.settings).0));
    root.tables(
        "layer",
        scene.layers.iter().map(|layer| {
            let mut keys = Keys::default();
            keys.put("name", &layer.name).some("collides_with", layer.collides_with.as_deref(), names);
            keys.unless("important", layer.important, false, Value::from);
            keys
        }),
    );
    root.tables("body", scene.bodies.iter().map(|one| body::body(pen, one)));
    root.tables("joint", scene.joints.iter().map(|one| joint::joint(pen, one)));
    root.tables("action", scene.actions.iter().map(|one| action(pen, one)));
    DocumentMut::from(root.0).to_string()
}

#[derive(Default)]
struct Keys(Table);

impl Keys {
    fn put(&mut self, key: &str, value: impl Into<Value>) -> &mut Self {
        self.0.insert(key, Item::Value(value.into()));
        self
    }

    fn some<T, V: Into<Value>>(
        &mut self,
        key: &str,
        value: Option<T>,
        write: impl FnOnce(T) -> V,
    ) -> &mut Self {
        match value {
            Some(value) => self.put(key, write(value)),
            None => self,
        }
    }

    /// Leaves out a value that is the default.
    fn unless<T: PartialEq, V: Into<Value>>(
        &mut self,
        key: &str,
        value: T,
        default: T,
        write: impl FnOnce(T) -> V,
    ) -> &mut Self {
        self.some(key, (value != default).then_some(value), write)
    }

    fn tables(&mut self, key: &str, tables: impl Iterator<Item = Self>) {
        self.0.insert(key, Item::ArrayOfTables(tables.map(|keys| keys.0).collect::<ArrayOfTables>()));
    }

    fn inline(self) -> Value {
        self.0.into_inline_table().into()
    }
}

pub(super) fn double(value: f64) -> Value {
    let whole = value.fract() == 0.0 && value.abs() < 1e9 && !(value == 0.0 && value.is_sign_negative());
    if whole { (value as i64).into() } else { value.into() }
}

/// With the fewest digits that read back as the same `f32`.
pub(super) fn number(value: f32) -> Value {
    double(
        value.to_string().parse().ok().filter(|&short: &f64| short as f32 == value).unwrap_or(value.into()),
    )
}

fn list<T, V: Into<Value>>(items: impl IntoIterator<Item = T>, write: impl FnMut(T) -> V) -> Value {
    items.into_iter().map(write).collect()
}

fn names(names: &[String]) -> Value {
    names.iter().collect()
}

fn count(count: u64) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}

fn word<T: PartialEq>(words: &'static [(&'static str, T)]) -> impl Fn(T) -> &'static str {
    move |meaning| words.iter().find(|(_, known)| *known == meaning).map_or("", |(word, _)| word)
}

fn axes(axes: &[Axis]) -> Value {
    list(axes.iter().copied(), word(AXES))
}

/// Writes what depends on the number of dimensions.
#[derive(Clone, Copy)]
struct Pen {
    planar: bool,
}

impl Pen {
    fn vector(self) -> impl Fn(Vector) -> Value + Copy {
        move |vector| list(vector.into_iter().take(if self.planar { 2 } else { 3 }), number)
    }

    fn turning(self) -> impl Fn(Vector) -> Value + Copy {
        move |vector| if self.planar { number(vector[2]) } else { list(vector, number) }
    }

    fn rotation(self) -> impl Fn(Rotation) -> Value + Copy {
        move |rotation| match rotation {
            Rotation::Angle(angle) if self.planar => number(angle),
            Rotation::Angle(angle) => {
                list([0.0, 0.0, libm::sinf(angle / 2.0), libm::cosf(angle / 2.0)], number)
            }
            Rotation::Quaternion(parts) => list(parts, number),
        }
    }
}

fn settings(pen: Pen, settings: &SceneSettings) -> Keys {
    let (mut keys, usual) = (Keys::default(), SceneSettings::default());
    keys.unless("dimensions", pen.planar, false, |_| 2)
        .put("hz", double(settings.hz))
        .some("ticks", settings.ticks, count)
        .unless("gravity", settings.gravity, usual.gravity, pen.vector())
        .unless("length_unit", settings.length_unit, 1.0, number)
        .unless("policy", settings.policy, usual.policy, |policy| policy.to_string())
        .some("events", settings.events, Value::from)
        .some("smooth_seams", settings.smooth_seams, Value::from);
    macro_rules! optional {
        ($write:expr => $($key:ident),*) => {
            $(keys.some(stringify!($key), settings.$key, $write);)*
        };
    }
    optional!(i64::from => max_steps, budget, world_budget, uniform_max_steps, max_ticks_per_frame);
    optional!(i64::from => solver_iterations, pgs_iterations, stabilization_iterations);
    optional!(number => tolerance, uniform_travel, prediction_distance, allowed_overlap, max_corrective_speed);
    optional!(number => max_speed, max_spin, sleep_speed, sleep_time);
    keys
}

fn action(pen: Pen, action: &Action) -> Keys {
    let mut keys = Keys::default();
    keys.put("tick", count(action.tick)).put("body", &action.body);
    match action.change {
        Change::Force { force, torque, ticks } => keys
            .put("kind", "force")
            .put("force", pen.vector()(force))
            .unless("torque", torque, [0.0; 3], pen.turning())
            .unless("ticks", ticks, 1, count),
        Change::Impulse { impulse, point, spin_impulse } => keys
            .put("kind", "impulse")
            .put("impulse", pen.vector()(impulse))
            .some("point", point, pen.vector())
            .unless("spin_impulse", spin_impulse, [0.0; 3], pen.turning()),
        Change::Teleport { position, rotation, velocity, spin } => keys
            .put("kind", "teleport")
            .some("position", position, pen.vector())
            .some("rotation", rotation, pen.rotation())
            .some("velocity", velocity, pen.vector())
            .some("spin", spin, pen.turning()),
        Change::Target { position, rotation, ticks } => keys
            .put("kind", "target")
            .some("position", position, pen.vector())
            .some("rotation", rotation, pen.rotation())
            .unless("ticks", ticks, 1, count),
        Change::Spawn => keys.put("kind", "spawn"),
        Change::Remove => keys.put("kind", "remove"),
    };
    keys
}
