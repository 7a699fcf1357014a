//! `tickwright doctor`

use std::io::{self, Write};

use serde::Serialize;
use tickwright::tuning::{Doctor, Finding, Rule, Severity};

use crate::arguments;
use crate::doctor_context::DoctorContext;
use crate::failure::Failure;
use crate::summary::counted;
use crate::terminal::{self, printable};

#[derive(Serialize)]
struct Diagnosis<'a> {
    seconds: f64,
    findings: &'a [Finding],
}

pub fn doctor(arguments: &arguments::Doctor) -> Result<(), Failure> {
    let context = DoctorContext::open(&arguments.options, Some(10.0))?;
    let findings = examine(&context, context.seconds, &arguments.silence)?;
    let mut out = io::stdout().lock();
    let printed = if arguments.options.json {
        terminal::json_line(&mut out, &Diagnosis { seconds: context.seconds, findings: &findings })
    } else {
        print(&mut out, &context, &findings)
    };
    Failure::verdict(findings.iter().any(|finding| finding.severity > Severity::Note), printed)
}

pub fn examine(context: &DoctorContext, seconds: f64, silenced: &[Rule]) -> Result<Vec<Finding>, Failure> {
    let doctor = silenced.iter().copied().fold(Doctor::default().seconds(seconds), Doctor::silence);
    context.run_trial("watching", |trial| trial.doctor(&doctor))
}

fn print(out: &mut impl Write, context: &DoctorContext, findings: &[Finding]) -> io::Result<()> {
    writeln!(out, "{}\n", context.heading())?;
    for Finding { severity, rule, message, fix, .. } in findings {
        writeln!(out, "{severity}[{rule}]: {}\n  fix: {}\n", printable(message), printable(fix))?;
    }
    let counts = [Severity::Error, Severity::Warning, Severity::Note].map(|severity| {
        let count = findings.iter().filter(|finding| finding.severity == severity).count();
        counted(count as u64, &severity.to_string(), &format!("{severity}s"))
    });
    writeln!(out, "{}", if findings.is_empty() { "nothing found".into() } else { counts.join(", ") })
}
