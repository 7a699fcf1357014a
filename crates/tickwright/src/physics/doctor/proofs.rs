//! Tries fixes on copies of the world, and keeps those that cure a finding and cause no other.

use super::remedies::Symptom;
use super::{Finding, Trial, Watch};
use crate::tuning::{Doctor, Fix, Proof, Severity};

/// The most work for all the trials of one examination, in steps of one body.
const BUDGET: f64 = 4e6;

/// How many candidates past the first that cures are tried for a margin.
const MORE_FOR_A_MARGIN: usize = 2;

/// Fixes that were kept.
struct Cure {
    /// The place of the symptom that they were for.
    symptom: usize,
    fixes: Vec<Fix>,
    added_work: f64,
}

struct Search<'a> {
    trial: &'a Trial,
    doctor: &'a Doctor,
    symptoms: &'a [Option<Symptom>],
    cures: Vec<Cure>,
    /// The fixes of all cures, each with its latest value.
    fixes: Vec<Fix>,
    spent: f64,
}

/// Gives each finding that a setting cures its proof. They are taken in order, each on top of the fixes so far.
pub(super) fn prove(trial: &Trial, doctor: &Doctor, first: &Watch, findings: &mut [Finding]) {
    let symptom =
        |finding: &Finding| Symptom::of(finding, first).filter(|_| finding.severity > Severity::Note);
    let symptoms: Vec<_> = findings.iter().map(symptom).collect();
    let mut search =
        Search { trial, doctor, symptoms: &symptoms, cures: Vec::new(), fixes: Vec::new(), spent: 0.0 };
    let mut mended: Option<Watch> = None;
    for (place, symptom) in symptoms.iter().enumerate() {
        let Some(symptom) = symptom else { continue };
        let is_alike = |other: &Symptom| {
            other.rule == symptom.rule && shares_bodies(other, symptom) == symptom.bodies.len()
        };
        if !symptoms[..place].iter().flatten().any(is_alike) {
            mended = search.cure(place, symptom, mended.as_ref().unwrap_or(first)).or(mended);
        }
    }
    let Some(mended) = mended else { return };
    for (finding, symptom) in findings.iter_mut().zip(&symptoms) {
        finding.proof = symptom.as_ref().and_then(|symptom| search.proof(symptom, first, &mended));
        if let Some(Proof { fixes, .. }) = &finding.proof {
            finding.fix = Fix::in_words(fixes);
        }
    }
}

fn shares_bodies(a: &Symptom, b: &Symptom) -> usize {
    a.bodies.iter().filter(|body| b.bodies.contains(body)).count()
}

impl Watch {
    fn figure(&self, symptom: &Symptom) -> f32 {
        self.readings.worst(symptom.gauge, &symptom.bodies)
    }

    fn has_margin(&self, symptom: &Symptom) -> bool {
        symptom.aims.iter().all(|&(gauge, aim)| self.readings.worst(gauge, &symptom.bodies) <= aim)
    }

    fn warnings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.severity > Severity::Note)
    }

    fn is_cured_of(&self, symptom: &Symptom) -> bool {
        self.figure(symptom) <= symptom.most
            && !self.warnings().any(|finding| {
                finding.rule == symptom.rule && finding.bodies.iter().any(|name| symptom.names.contains(name))
            })
    }
}

fn merged(earlier: &[Fix], later: &[Fix]) -> Vec<Fix> {
    let kept = earlier.iter().filter(|fix| !later.iter().any(|other| other.is_like(fix)));
    kept.chain(later).cloned().collect()
}

impl Search<'_> {
    /// Keeps the first candidate that cures with a margin, or else the first that cures it. Gives the run with it.
    fn cure(&mut self, place: usize, symptom: &Symptom, now: &Watch) -> Option<Watch> {
        let was_cured = now.is_cured_of(symptom);
        if was_cured && now.has_margin(symptom) {
            return None;
        }
        let candidates = symptom.candidates(now);
        let kind = |place: usize| candidates[place].last().map(|fix| fix.setting.key());
        let (mut chosen, mut first_cure) = (None, was_cured.then_some(0));
        for (place, fixes) in candidates.iter().enumerate() {
            // A margin is not worth a fix that costs far more, or a mass where a setting will do.
            if first_cure.is_some_and(|first| {
                place > first + MORE_FOR_A_MARGIN
                    || (kind(place) != kind(first) && kind(place) != Some("min_steps"))
            }) {
                break;
            }
            let Some(watch) = self.try_fixes(fixes, now) else { break };
            if !watch.is_cured_of(symptom) || self.does_harm(&watch, now) {
                continue;
            }
            let has_margin = watch.has_margin(symptom);
            if has_margin || first_cure.is_none() {
                (chosen, first_cure) = (Some((fixes.clone(), watch)), Some(place));
            }
            if has_margin {
                break;
            }
        }
        let (fixes, watch) = chosen?;
        self.fixes = merged(&self.fixes, &fixes);
        self.cures.push(Cure { symptom: place, fixes, added_work: watch.work - now.work });
        Some(watch)
    }

    /// `None` if the budget does not cover the run.
    fn try_fixes(&mut self, fixes: &[Fix], now: &Watch) -> Option<Watch> {
        let left = Some(BUDGET - self.spent).filter(|&left| left > now.effort)?;
        let run = self.trial.start_run().with_fixes(merged(&self.fixes, fixes));
        let spent = self.spent;
        let watch = self.trial.watch(run, self.doctor, |_, effort| {
            self.trial.report_progress((BUDGET + spent + effort.min(left)) as usize, 2 * BUDGET as usize);
            effort < left
        });
        self.spent += watch.as_ref().map_or(left, |watch| watch.effort.min(left));
        watch
    }

    /// Whether a run breaks a rule that the one before kept, or has lost an earlier cure.
    fn does_harm(&self, watch: &Watch, before: &Watch) -> bool {
        let mut cured = self.cures.iter().flat_map(|cure| &self.symptoms[cure.symptom]);
        watch.warnings().any(|new| before.warnings().all(|old| old.rule != new.rule))
            || cured.any(|symptom| !watch.is_cured_of(symptom))
    }

    /// The cures that count for a symptom are those that were made for any of its bodies, or else for the whole world.
    /// They must be of a kind that suits it: a shot that is made to hit a wall is no longer at the cap, but is not cured.
    fn proof(&self, symptom: &Symptom, first: &Watch, mended: &Watch) -> Option<Proof> {
        let is_near = |cure: &&Cure| {
            self.symptoms[cure.symptom].as_ref().is_some_and(|own| shares_bodies(own, symptom) > 0)
        };
        let own = symptom.candidates(first).concat();
        let is_apt = |cure: &&Cure| {
            cure.fixes.iter().any(|fix| own.iter().any(|own| own.setting.key() == fix.setting.key()))
        };
        let mut cures: Vec<_> = self.cures.iter().filter(is_apt).filter(is_near).collect();
        if cures.is_empty() {
            cures.extend(
                self.cures
                    .iter()
                    .filter(is_apt)
                    .filter(|cure| cure.fixes.iter().any(|fix| fix.body.is_none())),
            );
        }
        let is_used = |fix: &&Fix| cures.iter().flat_map(|cure| &cure.fixes).any(|other| other.is_like(fix));
        (!cures.is_empty() && mended.is_cured_of(symptom)).then(|| Proof {
            fixes: self.fixes.iter().filter(is_used).cloned().collect(),
            before: first.figure(symptom),
            after: mended.figure(symptom),
            unit: symptom.gauge.unit(),
            cost: (1.0 + cures.iter().map(|cure| cure.added_work).sum::<f64>() / first.work.max(1.0)) as f32,
        })
    }
}
