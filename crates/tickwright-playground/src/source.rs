//! Where a scene comes from: the files that the page has handed over, or the built-in scenes.

use std::collections::HashMap;
use std::io;

use tickwright_scene::{BuiltIn, Scene, load_bytes};

use crate::Failure;

#[derive(Default)]
pub struct Files(HashMap<String, Vec<u8>>);

impl Files {
    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.insert(name, bytes);
    }

    /// The scene, and the loader's warnings.
    pub fn load(&self, name: &str) -> Result<(Scene, Vec<String>), Failure> {
        let Some(bytes) = self.0.get(name) else {
            let built_in =
                BuiltIn::named(name).ok_or_else(|| format!("no built-in scene is named `{name}`"))?;
            return Ok((built_in.scene(), Vec::new()));
        };
        let loaded = load_bytes(name, bytes, |path| self.beside(path))?;
        Ok((loaded.scene, loaded.warnings))
    }

    /// A browser tells a dropped file's name, and not its folder.
    fn beside(&self, path: &str) -> io::Result<Vec<u8>> {
        let name = path.rsplit('/').next().unwrap_or(path);
        self.0.get(name).cloned().ok_or_else(|| io::Error::other("drop it together with the scene"))
    }
}
