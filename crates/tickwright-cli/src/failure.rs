use std::io;
use std::path::Path;

/// Why a command stopped early.
#[derive(Debug)]
pub enum Failure {
    /// Whatever read the output has had enough, which is no fault.
    ClosedPipe,
    /// A check found something, and has said what.
    Found,
    /// Bad input or usage, or an output that can't be written.
    Refused(String),
}

impl Failure {
    pub fn writing(target: &Path, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Refused(format!("{}: can't be written: {error}", target.display())),
        }
    }

    /// How a check ends. What it found decides that even if no one read to the end.
    pub fn verdict(found: bool, printed: io::Result<()>) -> Result<(), Self> {
        match printed.map_err(Self::from) {
            Ok(()) | Err(Self::ClosedPipe) if found => Err(Self::Found),
            other => other,
        }
    }

    /// A fault that was found in building the world of `scene`.
    pub fn building(scene: &Path, error: tickwright_scene::Error) -> Self {
        error.in_file(scene.to_string_lossy()).into()
    }
}

/// Files name themselves through [`Failure::writing`], so a bare error is standard output's.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::writing(Path::new("standard output"), &error)
    }
}

impl From<tickwright_scene::Error> for Failure {
    fn from(error: tickwright_scene::Error) -> Self {
        Self::Refused(error.to_string())
    }
}
