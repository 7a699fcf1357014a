//! The schema has the reader's keys and words. The reader lists them when it meets one that is like none.

use std::collections::BTreeSet;

use serde_json::Value;
use tickwright_scene::Scene;

fn known_to_the_reader(text: &str) -> BTreeSet<String> {
    let error = Scene::from_toml(&format!("format = 1\n{}", text.replace('?', "qqqqqqqq"))).unwrap_err();
    let (_, list) = error.cause().split_once("; use one of ").unwrap_or_else(|| panic!("{error}"));
    list.split(", ").map(str::to_owned).collect()
}

fn listed(value: &Value) -> BTreeSet<String> {
    match value {
        Value::Object(table) => table.keys().cloned().collect(),
        list => serde_json::from_value(list.clone()).unwrap(),
    }
}

#[test]
fn the_schema_and_the_reader_agree() {
    let schema: Value = serde_json::from_str(Scene::JSON_SCHEMA).unwrap();
    assert_eq!(listed(&schema["properties"]), known_to_the_reader("? = 1"));
    let definitions = &schema["definitions"];
    for (pointer, text) in [
        ("/settings/properties", "settings.? = 1"),
        ("/layer/properties", "layer = [{ ? = 1 }]"),
        ("/body/properties", "body = [{ ? = 1 }]"),
        ("/part/properties", "body = [{ name = 'a', part = [{ ? = 1 }] }]"),
        ("/motor/properties", "joint = [{ kind = 'hinge', motor.? = 1 }]"),
        ("/motorOnAxis/properties", "joint = [{ kind = 'generic', motor = [{ ? = 1 }] }]"),
        ("/limit/properties", "joint = [{ kind = 'generic', limit = [{ ? = 1 }] }]"),
        ("/joint/properties/kind/enum", "joint = [{ kind = '?' }]"),
        ("/action/properties/kind/enum", "action = [{ kind = '?' }]"),
        ("/axis/enum", "body = [{ name = 'a', ball = 1, lock = ['?'] }]"),
    ] {
        assert_eq!(listed(definitions.pointer(pointer).unwrap()), known_to_the_reader(text), "{pointer}");
    }
    for key in ["kind", "ccd", "drawing", "material", "friction_combine", "restitution_combine"] {
        let text = format!("body = [{{ name = 'a', ball = 1, {key} = '?' }}]");
        assert_eq!(listed(&definitions["body"]["properties"][key]["enum"]), known_to_the_reader(&text));
    }
    for table in ["joint", "action"] {
        for case in definitions[table]["allOf"].as_array().unwrap() {
            let text =
                format!("{table} = [{{ kind = {}, ? = 1 }}]", case["if"]["properties"]["kind"]["const"]);
            assert_eq!(listed(&case["then"]["propertyNames"]["enum"]), known_to_the_reader(&text), "{text}");
        }
    }
}
