//! The plugin in a real `App` with no window, beside bevy_rapier's own.

mod characters;
mod clock;
mod contexts;
mod crashes;
mod drawing;
mod events;
mod flat;
mod frame_rates;
mod support;
mod tools;
