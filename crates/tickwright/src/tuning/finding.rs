use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::{Fix, Proof};
use crate::Error;
use crate::rule::Rule;

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::all().find(|rule| rule.name() == text).ok_or_else(|| Error::UnknownRule(text.to_owned()))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// Merely wasteful, plainly chosen, or harmless while it was watched.
    Note,
    /// A player may see it.
    Warning,
    /// The simulation is broken.
    Error,
}

impl Severity {
    pub(crate) fn warning_if(harmful: bool) -> Self {
        if harmful { Self::Warning } else { Self::Note }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["note", "warning", "error"][*self as usize])
    }
}

/// One thing that the doctor found. Its texts hold the game's names as they are: escape them for a page.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The rule that found it.
    pub rule: Rule,
    /// How much it matters.
    pub severity: Severity,
    /// The bodies' names. One that the game gave no name is `body` and the index in its handle.
    pub bodies: Vec<String>,
    /// What was measured, in `unit`.
    pub value: f32,
    /// What the rule holds it against.
    pub limit: f32,
    /// Such as `m` or `m/s`. Lengths are in metres, whatever the world's `length_unit`.
    pub unit: &'static str,
    /// What was seen.
    pub message: String,
    /// What to change.
    pub fix: String,
    /// The fix as data, and what it did on a copy of the world. With `None`, the fix is advice that has not been proved.
    pub proof: Option<Proof>,
}

impl Finding {
    /// The proved fixes of some findings, each once, in the order that they are first given.
    pub fn proved_fixes(findings: &[Self]) -> Vec<&Fix> {
        let mut fixes = Vec::new();
        findings.iter().for_each(|finding| _ = finding.add_new_fixes(&mut fixes));
        fixes
    }

    /// Gives whether it had any that were not yet known.
    fn add_new_fixes<'a>(&'a self, known: &mut Vec<&'a Fix>) -> bool {
        let before = known.len();
        for fix in self.proof.iter().flat_map(|proof| &proof.fixes) {
            if !known.contains(&fix) {
                known.push(fix);
            }
        }
        known.len() > before
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]: {}\n  fix: {} ", self.severity, self.rule, self.message, self.fix)?;
        match &self.proof {
            Some(proof) => write!(f, "(proved: {proof})"),
            None => f.write_str("(not proved)"),
        }
    }
}

/// How long the doctor watches, which rules it leaves out, and whether it proves its fixes.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Doctor {
    pub(crate) seconds: f64,
    pub(crate) silenced: Vec<Rule>,
    pub(crate) proves: bool,
}

impl Default for Doctor {
    fn default() -> Self {
        Self { seconds: 10.0, silenced: Vec::new(), proves: true }
    }
}

/// A rule gives this many findings, the worst ones, and beyond them only those that have a fix of their own.
const MAX_FINDINGS_PER_RULE: usize = 5;

impl Doctor {
    /// How long to watch, in seconds of game time, up to 3,600. Default: 10.
    pub fn seconds(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    /// Leaves out a rule.
    pub fn silence(mut self, rule: Rule) -> Self {
        self.silenced.push(rule);
        self
    }

    /// Tries no fixes, which saves a run of the world for each.
    pub fn without_proofs(self) -> Self {
        Self { proves: false, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        super::check_seconds(self.seconds)
    }

    /// The findings that are not silenced, the gravest first.
    pub(crate) fn ranked(&self, mut all: Vec<Finding>) -> Vec<Finding> {
        all.retain(|finding| !self.silenced.contains(&finding.rule));
        all.sort_by(|a, b| {
            b.severity.cmp(&a.severity).then(a.rule.cmp(&b.rule)).then(b.value.total_cmp(&a.value))
        });
        all
    }

    /// Of ranked findings, those to give.
    pub(crate) fn shorten(all: Vec<Finding>) -> Vec<Finding> {
        let (mut shown, mut fixes) = (Vec::new(), Vec::new());
        for alike in all.chunk_by(|a, b| (a.severity, a.rule) == (b.severity, b.rule)) {
            let mut left_out = 0;
            for (place, finding) in alike.iter().enumerate() {
                if finding.add_new_fixes(&mut fixes) || place < MAX_FINDINGS_PER_RULE {
                    shown.push(finding.clone());
                } else {
                    left_out += 1;
                }
            }
            if let Some(last) = shown.last_mut().filter(|_| left_out > 0) {
                last.message += &format!(" ({left_out} more like this)");
            }
        }
        shown
    }
}
