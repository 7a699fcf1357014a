//! `tickwright profile`

use std::io::{self, Write};

use tickwright::tuning::Profile;

use crate::arguments::CheckOptions;
use crate::doctor_context::DoctorContext;
use crate::failure::Failure;
use crate::summary::counted;
use crate::terminal::{self, printable};

pub fn profile(arguments: &CheckOptions) -> Result<(), Failure> {
    let context = DoctorContext::open(arguments, None)?;
    let profile = context.run_trial("profiling", |trial| trial.profile(context.ticks()))?;
    let mut out = io::stdout().lock();
    if arguments.json {
        return Ok(terminal::json_line(&mut out, &profile)?);
    }
    writeln!(out, "{}\n", context.heading())?;
    Ok(print(&mut out, &profile)?)
}

fn print(out: &mut impl Write, profile: &Profile) -> io::Result<()> {
    let Profile { ticks, cut_ticks, cost, worst_cost, worst_tick, .. } = profile;
    writeln!(out, "{:<15}{cut_ticks} of {ticks}", "cut ticks")?;
    writeln!(
        out,
        "{:<15}{cost:.2} plain steps a tick, and {worst_cost:.1} in tick {worst_tick}",
        "counted work"
    )?;
    for (reason, &ticks) in &profile.reasons {
        writeln!(out, "{:<15}{reason}, in {}", "reason", counted(ticks, "tick", "ticks"))?;
    }
    for (title, causes) in [("layers", &profile.layers), ("bodies", &profile.bodies)] {
        if !causes.is_empty() {
            writeln!(out, "\nextra work  ticks  {title}")?;
        }
        for cause in causes {
            writeln!(
                out,
                "{:>9.1}%{:>7}  {}",
                cause.share * 100.0,
                cause.ticks,
                printable(&cause.to_string())
            )?;
        }
    }
    Ok(())
}
