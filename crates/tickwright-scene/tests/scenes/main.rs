//! Scenes through the crate's public API. They are one test program, so that Rapier is linked once.

mod bodies;
mod built_in;
mod capture;
mod format;
mod gltf_exporters;
mod gltf_files;
mod gltf_physics;
mod gltf_spec;
mod joints;
mod limits;
mod replays;
mod schema;
mod script;
mod support;
mod symptoms;
mod toml_errors;
mod writing;
