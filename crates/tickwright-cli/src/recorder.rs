//! Writes a recording as it is made, under a name that it keeps only if the run is killed.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tickwright_scene::Simulation;

use crate::failure::Failure;
use crate::output::{self, Output};

pub enum Recorder {
    Off,
    /// The end of the run, which is written when that is known.
    Flight(Output),
    /// To standard output, a pipe or a device.
    Stream(Output, Vec<u8>),
    File {
        file: File,
        partial: PathBuf,
        target: PathBuf,
    },
}

/// Where a recording is until it is whole.
pub fn partial_path(target: &Path) -> PathBuf {
    target.with_added_extension("partial")
}

impl Recorder {
    pub fn start(
        target: Option<&Path>,
        last: Option<f64>,
        simulation: &mut Simulation,
    ) -> Result<Self, Failure> {
        let Some(path) = target else { return Ok(Self::Off) };
        if let Some(seconds) = last {
            simulation
                .start_flight_recorder(seconds)
                .map_err(|error| Failure::Refused(format!("--last: {error}")))?;
            return Ok(Self::Flight(Output::open(path)?));
        }
        simulation.start_recording()?;
        if output::is_standard_output(path) || fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            return Ok(Self::Stream(Output::open(path)?, Vec::new()));
        }
        let target = output::resolved(path);
        let partial = partial_path(&target);
        let file = File::create_new(&partial).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => Failure::Refused(format!(
                "{} holds a recording that was not finished: save it with `replay --recover --out`, or remove it",
                partial.display()
            )),
            _ => Failure::writing(path, &error),
        })?;
        let mut recorder = Self::File { file, partial, target };
        recorder.keep_up(simulation)?;
        Ok(recorder)
    }

    pub fn keep_up(&mut self, simulation: &mut Simulation) -> Result<(), Failure> {
        self.write(&simulation.take_recorded())
    }

    pub fn finish(mut self, simulation: &mut Simulation) -> Result<(), Failure> {
        let clip = simulation.clip_bytes();
        self.write(&simulation.finish_recording())?;
        match self {
            Self::Off => Ok(()),
            Self::Flight(output) => output.finish_with(&clip.unwrap_or_default()),
            Self::Stream(output, bytes) => output.finish_with(&bytes),
            Self::File { file, partial, target } => {
                let synced = file.sync_all();
                drop(file);
                synced
                    .and_then(|()| fs::rename(partial, &target))
                    .map_err(|error| Failure::writing(&target, &error))
            }
        }
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        match self {
            Self::Off | Self::Flight(_) => {}
            Self::Stream(_, all) => all.extend_from_slice(bytes),
            Self::File { file, partial, .. } => {
                file.write_all(bytes).map_err(|error| Failure::writing(partial, &error))?
            }
        }
        Ok(())
    }
}
