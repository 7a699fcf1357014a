use tickwright::{Button, Policy, Settings};

#[test]
fn each_bad_setting_is_refused_by_name() {
    let start = Settings::builder;
    for (name, builder) in [
        ("hz", start().hz(0.0)),
        ("hz", start().hz(f64::NAN)),
        ("max_ticks_per_frame", start().max_ticks_per_frame(0)),
        ("tolerance", start().tolerance(-0.01)),
        ("tolerance", start().tolerance(f32::NAN)),
        ("max_steps", start().max_steps(1)),
        ("budget", start().budget(0)),
        ("uniform_travel", start().uniform_travel(f32::INFINITY)),
        ("uniform_max_steps", start().uniform_max_steps(0)),
        ("Policy::Fixed", start().policy(Policy::Fixed(0))),
    ] {
        let message = builder.build().unwrap_err().to_string();
        assert!(message.contains(&format!("`{name}`")), "{message}");
    }
}

#[test]
fn policies_parse_from_what_they_print() {
    for policy in [Policy::Plain, Policy::Fixed(7), Policy::Uniform, Policy::Adaptive, Policy::Local] {
        assert_eq!(policy.to_string().parse(), Ok(policy));
    }
    for bad in ["", "fixed", "fixed:0", "fixed:-1", "fixed:99999", "Local"] {
        assert!(bad.parse::<Policy>().is_err(), "{bad}");
    }
}

#[test]
fn two_taps_between_ticks_are_two_presses_and_holding_is_one() {
    let mut button = Button::default();
    [true, false, true, true, true].into_iter().for_each(|down| button.set(down));
    assert_eq!([(); 3].map(|()| button.take_press()), [true, true, false]);
    assert_eq!([(); 2].map(|()| button.take_release()), [true, false]);
    assert!(button.is_held());
}
