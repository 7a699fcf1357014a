use crate::Scene;

/// A scene, and what its file held that the scene can't express.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The scene, already checked.
    pub scene: Scene,
    /// One sentence for each thing that was left out or approximated.
    pub warnings: Vec<String>,
}

impl From<Scene> for Loaded {
    fn from(scene: Scene) -> Self {
        Self { scene, warnings: Vec::new() }
    }
}
