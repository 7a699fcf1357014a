use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A run that is over sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);

/// A bar on standard error, if that is a terminal. It is wiped when it is dropped.
pub struct Progress {
    label: String,
    ticks: u64,
    /// `None` if no bar is to be shown.
    start: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// With `streaming`, lines go to standard output meanwhile, and a bar on the same screen would tear them.
    pub fn new(label: impl Into<String>, ticks: u64, streaming: bool) -> Self {
        let wanted = io::stderr().is_terminal() && !(streaming && io::stdout().is_terminal());
        Self { label: label.into(), ticks, start: wanted.then(Instant::now), bar: None }
    }

    pub fn reach(&mut self, tick: u64) {
        if self.bar.is_none() && self.start.is_some_and(|start| start.elapsed() > PATIENCE) {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left");
            let bar = ProgressBar::new(self.ticks).with_style(style.expect("the template is valid"));
            let bar = bar.with_message(self.label.clone()).with_position(tick);
            bar.reset_eta();
            self.bar = Some(bar.with_finish(ProgressFinish::AndClear));
        }
        if let Some(bar) = &self.bar {
            bar.set_position(tick);
        }
    }
}
