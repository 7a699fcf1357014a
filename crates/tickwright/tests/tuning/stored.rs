//! Format 1 is stored by users, so what the fixture means must never change.

use serde_json::{Value, from_value, json, to_value};
use tickwright::{BodySettings, Ccd, Drawing, Error, Layers, Material, Policy, Settings};

fn layers() -> Layers {
    let mut layers = Layers::new(["level", "cars"]).unwrap();
    layers.collide("cars", "level").unwrap().collide("cars", "cars").unwrap();
    layers
}

#[test]
fn format_1_keeps_its_meaning() {
    let stored: Value = serde_json::from_str(include_str!("settings-1.json")).unwrap();
    let settings =
        (Settings::builder().policy(Policy::Fixed(3)).hz(120.0).max_ticks_per_frame(8).tolerance(0.25))
            .max_steps(64)
            .budget(100)
            .uniform_travel(0.5)
            .uniform_max_steps(6)
            .events(false)
            .solver_iterations(8)
            .prediction_distance(0.125)
            .allowed_overlap(0.0625)
            .max_speed(50.0)
            .max_spin(20.0)
            .sleep_speed(0.5)
            .sleep_time(2.0);
    let body = (BodySettings::default().breaks_at(500.0).ccd(Ccd::Level).drawing(Drawing::None).min_steps(4))
        .ends_at_first_hit(true)
        .max_speed(9.0)
        .max_spin(3.0);
    let all = (settings.build().unwrap(), body, layers(), Material::new(1600.0, 1.25, 0.5).unwrap());
    let list = Value::from_iter(["settings", "body", "layers", "material"].map(|key| stored[key].clone()));
    assert_eq!(to_value(&all).unwrap(), list);
    assert_eq!(all, from_value(list).unwrap());
}

#[test]
fn format_2_keeps_its_meaning() {
    let stored: Value = serde_json::from_str(include_str!("settings-2.json")).unwrap();
    let both = (
        Settings::builder().world_budget(9).important_layers(6_u32).build().unwrap(),
        BodySettings::default().important(true),
    );
    assert_eq!(both, from_value(json!([stored["settings"], stored["body"]])).unwrap());
    let written = to_value(&both).unwrap();
    assert_eq!([&written[0]["format"], &written[1]["format"]], [2, 2]);
    assert_eq!(both, from_value(written).unwrap());
}

#[test]
fn both_formats_load_from_an_encoding_with_no_keys() {
    let later =
        (Settings::builder().world_budget(9).build().unwrap(), BodySettings::default().important(true));
    let all = (Settings::default(), BodySettings::default(), later, 7_u8);
    assert_eq!(all, postcard::from_bytes(&postcard::to_extend(&all, Vec::new()).unwrap()).unwrap());
}

#[test]
fn defaults_load_from_nothing_and_from_themselves() {
    assert_eq!(from_value::<Settings>(json!({})).unwrap(), Settings::default());
    let body = BodySettings::default();
    assert_eq!(from_value::<BodySettings>(to_value(body).unwrap()).unwrap(), body);
}

#[test]
fn loading_names_what_is_wrong() {
    for (key, value) in [
        ("hz", 0),
        ("format", 3),
        ("world_budget", 0),
        ("solver_iterations", 0),
        ("sleep_time", -1),
        ("max_spin", 0),
        ("hertz", 60),
    ] {
        let error = from_value::<Settings>(json!({ key: value })).unwrap_err().to_string();
        assert!(error.contains(key), "{error}");
    }
    assert!(
        from_value::<BodySettings>(json!({ "max_speed": -1 })).unwrap_err().to_string().contains("max_speed")
    );
    let weightless = json!({ "format": 1, "density": 0, "friction": 1, "restitution": 0 });
    assert!(from_value::<Material>(weightless).unwrap_err().to_string().contains("density"));
}

#[test]
fn layers_are_symmetric_and_print_as_a_matrix() {
    let mut layers = layers();
    assert_eq!(layers.to_string(), "          1  2\n 1 level  .  x\n 2 cars   x  x");
    layers.separate("level", "cars").unwrap();
    assert_eq!([layers.collides("cars", "level"), layers.collides("level", "cars")], [Ok(false), Ok(false)]);
    assert_eq!(layers.get("car"), Err(Error::UnknownLayer("car".into())));
    assert_eq!(layers.add("cars").unwrap_err(), Error::RepeatedLayer("cars".into()));
}

#[test]
fn a_33rd_layer_is_refused() {
    let mut layers = Layers::new((1..=32).map(|number| number.to_string())).unwrap();
    assert!(layers.collide("1", "32").unwrap().collides("32", "1").unwrap());
    assert_eq!(
        layers.add("more").unwrap_err().to_string(),
        "\"more\" would be a 33rd layer, and Rapier has room for 32"
    );
}
