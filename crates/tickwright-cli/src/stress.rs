//! `tickwright stress`

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use tickwright::tuning::{Check, Provocation, StressTest, Verdict};

use crate::arguments::Stress;
use crate::doctor_context::DoctorContext;
use crate::failure::Failure;
use crate::output::Output;
use crate::terminal::{self, printable};

#[derive(Serialize)]
struct Line {
    #[serde(flatten)]
    check: Check,
    /// The file of the scene that shows its failure.
    scene: Option<String>,
}

#[derive(Serialize)]
struct Checklist<'a> {
    seed: u64,
    checks: &'a [Line],
}

pub fn stress(arguments: &Stress) -> Result<(), Failure> {
    let context = DoctorContext::open(&arguments.options, None)?;
    let test = StressTest::default().seconds(context.seconds).seed(arguments.seed);
    let test = test.max_overlap(arguments.max_overlap).max_stretch(arguments.max_stretch);
    let mut lines = Vec::new();
    for check in context.run_trial("stressing", |trial| trial.stress(&test))? {
        let scene =
            (check.verdict == Verdict::Failed).then(|| save(&context, &check, &arguments.out)).transpose()?;
        lines.push(Line { check, scene });
    }
    let mut out = io::stdout().lock();
    let printed = if arguments.options.json {
        terminal::json_line(&mut out, &Checklist { seed: arguments.seed, checks: &lines })
    } else {
        writeln!(out, "{}, seed {}\n", context.heading(), arguments.seed)
            .and_then(|()| print(&mut out, &lines))
    };
    Failure::verdict(lines.iter().any(|line| line.scene.is_some()), printed)
}

fn save(context: &DoctorContext, failure: &Check, folder: &Path) -> Result<String, Failure> {
    fs::create_dir_all(folder).map_err(|error| Failure::writing(folder, &error))?;
    let stem = context.arguments.scene.file_stem().unwrap_or_default().to_string_lossy();
    let path = folder.join(format!("{stem}-{}.toml", failure.name));
    let pace = match &failure.provocation {
        Some(Provocation::Frames { lengths, .. }) => {
            format!(" --fps {:.2}", lengths.iter().copied().fold(0.0, f64::max).recip().max(0.01))
        }
        _ => String::new(),
    };
    let (observed, scene) = (printable(&failure.observed), context.subject.scene.showing(failure).to_toml());
    Output::whole(&path, &format!("# {observed}\n# To see it: tickwright run FILE{pace}\n{scene}"))?;
    Ok(path.display().to_string())
}

fn print(out: &mut impl Write, lines: &[Line]) -> io::Result<()> {
    for Line { check, scene } in lines {
        let mark = match check.verdict {
            Verdict::Passed => "ok",
            Verdict::Failed => "FAILED",
            Verdict::Skipped => "skipped",
        };
        writeln!(out, "{mark:<9}{:<12}{}", check.name, printable(&check.observed))?;
        if let Some(scene) = scene {
            writeln!(out, "{:21}saved as {}", "", printable(scene))?;
        }
    }
    Ok(())
}
