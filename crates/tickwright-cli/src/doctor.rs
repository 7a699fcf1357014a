//! `tickwright doctor`

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use tickwright::tuning::{Doctor, Finding, Fix, Rule, Setting, Severity};

use crate::arguments;
use crate::doctor_context::DoctorContext;
use crate::failure::Failure;
use crate::output::{self, Output};
use crate::summary::counted;
use crate::terminal::{self, printable};

#[derive(Serialize)]
struct Diagnosis<'a> {
    seconds: f64,
    findings: &'a [Finding],
}

pub fn doctor(arguments: &arguments::Doctor) -> Result<(), Failure> {
    let arguments::Examination { options, silence } = &arguments.examination;
    let context = DoctorContext::open(options, Some(10.0))?;
    let mended = arguments.fix.as_deref().map(open_mended).transpose()?;
    let doctor = silencing(context.seconds, silence);
    let findings = examine(&context, &if arguments.no_proofs { doctor.without_proofs() } else { doctor })?;
    let fixes = Finding::proved_fixes(&findings);
    if let Some(mended) = mended {
        mended.finish_with(&mended_text(&context, &fixes)?)?;
    }
    let mut out = io::stdout().lock();
    let printed = if options.json {
        terminal::json_line(&mut out, &Diagnosis { seconds: context.seconds, findings: &findings })
    } else {
        print(&mut out, &context, &findings).and_then(|()| match &arguments.fix {
            Some(path) => {
                let (path, fixes) = (path.to_string_lossy(), counted(fixes.len() as u64, "fix", "fixes"));
                writeln!(out, "wrote {} with {fixes}", printable(&path))
            }
            None => Ok(()),
        })
    };
    Failure::verdict(findings.iter().any(|finding| finding.severity > Severity::Note), printed)
}

pub fn silencing(seconds: f64, silenced: &[Rule]) -> Doctor {
    silenced.iter().copied().fold(Doctor::default().seconds(seconds), Doctor::silence)
}

pub fn examine(context: &DoctorContext, doctor: &Doctor) -> Result<Vec<Finding>, Failure> {
    context.run_trial("watching", |trial| trial.doctor(doctor))
}

/// It is opened before the run, so that a wrong path costs no wait. It may be the scene's own file.
fn open_mended(path: &Path) -> Result<Output, Failure> {
    let is_gltf = path
        .extension()
        .is_some_and(|ending| ["gltf", "glb"].iter().any(|gltf| ending.eq_ignore_ascii_case(gltf)));
    if is_gltf || output::is_standard_output(path) {
        return Err(Failure::Refused(format!(
            "{}: --fix writes a TOML scene: name a .toml file",
            path.display()
        )));
    }
    Output::open(path)
}

fn mended_text(context: &DoctorContext, fixes: &[&Fix]) -> Result<String, Failure> {
    let mut text = Ok(context.scene_text()?);
    // The proofs hold under the policy that they ran with.
    if let Some(policy) = context.arguments.policy.filter(|_| !fixes.is_empty()) {
        text = text.and_then(|text| tickwright_scene::with_setting(&text, None, Setting::Policy(policy)));
    }
    text.and_then(|text| tickwright_scene::with_fixes(&text, fixes))
        .map_err(|error| Failure::building(&context.arguments.scene, error))
}

fn print(out: &mut impl Write, context: &DoctorContext, findings: &[Finding]) -> io::Result<()> {
    writeln!(out, "{}\n", context.heading())?;
    for Finding { severity, rule, message, fix, proof, .. } in findings {
        writeln!(out, "{severity}[{rule}]: {}\n  fix: {}", printable(message), printable(fix))?;
        match proof {
            Some(proof) => writeln!(out, "  proved: {proof}\n")?,
            None => writeln!(out, "  not proved\n")?,
        }
    }
    let counts = [Severity::Error, Severity::Warning, Severity::Note].map(|severity| {
        let count = findings.iter().filter(|finding| finding.severity == severity).count();
        counted(count as u64, &severity.to_string(), &format!("{severity}s"))
    });
    writeln!(out, "{}", if findings.is_empty() { "nothing found".into() } else { counts.join(", ") })
}
