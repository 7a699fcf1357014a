//! `tickwright doctor`

use std::io::{self, Write};

use serde::Serialize;
use tickwright::tuning::{Doctor, Finding, Rule, Severity};

use crate::arguments;
use crate::failure::Failure;
use crate::patient::Case;
use crate::summary::counted;
use crate::terminal::{self, printable};

#[derive(Serialize)]
struct Diagnosis<'a> {
    seconds: f64,
    findings: &'a [Finding],
}

pub fn doctor(arguments: &arguments::Doctor) -> Result<(), Failure> {
    let case = Case::open(&arguments.patient, Some(10.0))?;
    let findings = examine(&case, case.seconds, &arguments.silence)?;
    let mut out = io::stdout().lock();
    let printed = if arguments.patient.json {
        terminal::json_line(&mut out, &Diagnosis { seconds: case.seconds, findings: &findings })
    } else {
        print(&mut out, &case, &findings)
    };
    Failure::verdict(findings.iter().any(|finding| finding.severity > Severity::Note), printed)
}

pub fn examine(case: &Case, seconds: f64, silenced: &[Rule]) -> Result<Vec<Finding>, Failure> {
    let doctor = silenced.iter().copied().fold(Doctor::default().seconds(seconds), Doctor::silence);
    case.try_out("watching", |trial| trial.doctor(&doctor))
}

fn print(out: &mut impl Write, case: &Case, findings: &[Finding]) -> io::Result<()> {
    writeln!(out, "{}\n", case.heading())?;
    for Finding { severity, rule, message, fix, .. } in findings {
        writeln!(out, "{severity}[{rule}]: {}\n  fix: {}\n", printable(message), printable(fix))?;
    }
    let counts = [Severity::Error, Severity::Warning, Severity::Note].map(|severity| {
        let count = findings.iter().filter(|finding| finding.severity == severity).count();
        counted(count as u64, &severity.to_string(), &format!("{severity}s"))
    });
    writeln!(out, "{}", if findings.is_empty() { "nothing found".into() } else { counts.join(", ") })
}
