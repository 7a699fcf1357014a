//! Reads the list of cases, and expands its sweeps, loops and parts into plain scenes.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::formula::{Scope, sorted};
use crate::scene::Scene;

type Table = Map<String, Value>;

const FORMAT: u32 = 1;
/// The optional features that this host has.
const CAPABILITIES: [&str; 1] = ["breaks_at"];
/// The keys that say what an item of a scene is.
const KINDS: [&str; 6] = ["body", "joint", "action", "driven", "expect", "laws"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    #[serde(default)]
    needs: Vec<String>,
    sweep: Vec<Table>,
    scene: Vec<Value>,
}

/// Each case's name and scene.
pub fn all() -> Vec<(String, Scene)> {
    let (entries, parts) = (read("cases"), read("parts"));
    let mut cases = Vec::new();
    for entry in Vec::<Entry>::deserialize(entries).unwrap() {
        let is_known = |need: &String| CAPABILITIES.contains(&need.as_str());
        assert!(entry.needs.iter().all(is_known), "{}: Rust must run every case", entry.name);
        for swept in entry.sweep.iter().flat_map(combinations) {
            let words = sorted(&swept).map(|(key, value)| format!(" {key}={value}").replace('"', ""));
            let name = format!("{}:{}", entry.name, words.collect::<String>());
            let scene = expand(&entry.scene, swept, &parts).unwrap_or_else(|error| panic!("{name}: {error}"));
            cases.push((name, scene));
        }
    }
    cases
}

/// What `NAME.json` holds under the key `NAME`.
fn read(name: &str) -> Value {
    let path = format!("{}/../../conformance/{name}.json", env!("CARGO_MANIFEST_DIR"));
    let mut file: Value = serde_json::from_str(&std::fs::read_to_string(&path).expect(&path)).expect(&path);
    assert_eq!(file["format"], FORMAT, "{path} is of another format");
    file[name].take()
}

/// Each way to give every key one of its values. A number N stands for the values from 0 to N - 1.
fn combinations(table: &Table) -> Vec<Table> {
    sorted(table).fold(vec![Table::new()], |rows, (key, values)| {
        let counted = || (0..values.as_u64().expect("a list or a count")).map(Value::from).collect();
        let values = values.as_array().cloned().unwrap_or_else(counted);
        let with = |row: &Table, value: &Value| row.clone().into_iter().chain([(key.clone(), value.clone())]);
        rows.iter().flat_map(|row| values.iter().map(|value| with(row, value).collect())).collect()
    })
}

fn expand(items: &[Value], swept: Table, parts: &Value) -> serde_json::Result<Scene> {
    let mut variables = table(json!({ "dimensions": 3, "hz": 60, "gravity": 9.81, "heading": 0 }));
    let random = swept.get("seed").map_or(0, |seed| seed.as_u64().expect("a whole seed") as u32);
    variables.extend(swept);
    let lists = KINDS.iter().chain(&["use"]).map(|&kind| (kind, json!([]))).collect();
    let mut expansion = Expansion { scope: Scope { variables, random }, parts, lists };
    expansion.add(items);
    expansion.lists["settings"] = expansion.scope.variables.into();
    Scene::deserialize(expansion.lists)
}

fn table(value: Value) -> Table {
    serde_json::from_value(value).unwrap()
}

struct Expansion<'a> {
    scope: Scope,
    parts: &'a Value,
    /// The items so far, by kind.
    lists: Value,
}

impl Expansion<'_> {
    fn add(&mut self, items: &[Value]) {
        for item in items {
            let inner = || item["do"].as_array().expect("a list under `do`");
            if let Some(values) = item.get("let") {
                let values = self.scope.evaluate(values);
                self.scope.variables.extend(table(values));
            }
            if let Some(ranges) = item.get("for") {
                for values in combinations(&table(self.scope.evaluate(ranges))) {
                    self.scope.variables.extend(values);
                    self.add(inner());
                }
            } else if let Some(condition) = item.get("if") {
                if self.scope.evaluate(condition) != 0 {
                    self.add(inner());
                }
            } else if let Some(name) = item.get("use") {
                let name = self.scope.evaluate(name);
                let part = name.as_str().and_then(|name| self.parts[name].as_array());
                self.push("use", name.clone());
                self.add(part.unwrap_or_else(|| panic!("there is no part {name}")));
            } else if let Some(kind) = KINDS.into_iter().find(|&kind| item.get(kind).is_some()) {
                let item = self.scope.evaluate(item);
                let index = self.push(kind, item.clone());
                if let Some(name) = item["body"].as_str() {
                    self.scope.variables.insert(name.to_owned(), index.into());
                }
            } else {
                assert!(item.is_string() || item.get("let").is_some(), "{item} is of no known kind");
            }
        }
    }

    /// Gives the item's index among those of its kind.
    fn push(&mut self, kind: &str, item: Value) -> usize {
        let list = self.lists[kind].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }
}
