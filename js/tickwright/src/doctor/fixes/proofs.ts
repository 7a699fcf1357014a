// Tries fixes on copies of the world, and keeps those that cure a finding and cause no other.

import type { World } from "../../rapier/types.js";
import type { Diagnosis, Fix, Proof } from "../diagnosis.js";
import { unproved } from "../ranking.js";
import { UNITS } from "../trial/gauges.js";
import { Links } from "../trial/links.js";
import type { Trial, Watched } from "../trial/trial.js";
import { candidates } from "./remedies.js";
import { figureOf, hasMargin, isCured, type Symptom, symptomOf, warningsOf } from "./symptom.js";
import { asCode, inWords } from "./text.js";

/** The most work for all the trials of one examination, in steps of one body. */
const BUDGET = 2e6;
/** How many candidates past the first that cures are tried for a margin. */
const MORE_FOR_A_MARGIN = 2;

/** Fixes that were kept. */
interface Cure {
  readonly symptom: Symptom;
  readonly fixes: readonly Fix<World>[];
  readonly addedWork: number;
}

const isLike = (a: Fix<World>, b: Fix<World>) => a.body === b.body && a.key === b.key;
const shared = (a: Symptom, b: Symptom) => a.bodies.filter((body) => b.bodies.includes(body)).length;

/** Gives each finding that a setting cures its proof. They are taken in order, each on top of the fixes so far. */
export function proved(trial: Trial, first: Watched): Diagnosis<World>[] {
  const jointed = Links.ofJoints(trial.core.mirror.world);
  const symptoms = first.findings.map((finding) => symptomOf(finding, trial, first, jointed));
  const [search, tried] = [new Search(trial, first), [] as Symptom[]];
  for (const symptom of symptoms) {
    const isAlike = (other: Symptom) =>
      other.rule === symptom?.rule && shared(other, symptom) === symptom.bodies.length;
    if (!symptom || tried.some(isAlike)) continue;
    tried.push(symptom);
    search.cure(symptom);
  }
  return first.findings.map((finding, place) => {
    const proof = symptoms[place] && search.proof(symptoms[place]);
    return proof ? { ...finding, fix: inWords(proof.fixes, trial.game.name), proof } : unproved(finding);
  });
}

class Search {
  readonly #cures: Cure[] = [];
  /** The run with all the cures so far. */
  #now: Watched;
  #left = BUDGET;

  constructor(
    readonly trial: Trial,
    readonly first: Watched,
  ) {
    this.#now = first;
  }

  /** Keeps the first candidate that cures with a margin, or else the first that cures. */
  cure(symptom: Symptom): void {
    const now = this.#now;
    const wasCured = isCured(symptom, now);
    if (wasCured && hasMargin(symptom, now)) return;
    const all = candidates(symptom, this.trial.core, now);
    const kind = (place: number) => all[place].at(-1)?.key;
    let firstCure = wasCured ? 0 : undefined;
    let chosen: { fixes: Fix<World>[]; watched: Watched } | undefined;
    for (const [place, fixes] of all.entries()) {
      // A margin is not worth a fix that costs far more, or a mass where a setting will do.
      if (
        firstCure !== undefined &&
        (place > firstCure + MORE_FOR_A_MARGIN || kind(place) !== kind(firstCure))
      )
        break;
      const watched = this.#try(fixes);
      if (!watched) break;
      if (!isCured(symptom, watched) || this.#doesHarm(watched)) continue;
      const isFirm = hasMargin(symptom, watched);
      if (isFirm || firstCure === undefined) [chosen, firstCure] = [{ fixes, watched }, place];
      if (isFirm) break;
    }
    if (!chosen) return;
    this.#cures.push({ symptom, fixes: chosen.fixes, addedWork: chosen.watched.work - now.work });
    this.#now = chosen.watched;
  }

  /**
   * The cures that count for a symptom are those that were made for any of its bodies, or else for the whole world. They
   * must be of a kind that suits it: a shot that is made to hit a wall is no longer at the cap, but is not cured.
   */
  proof(symptom: Symptom): Proof<World> | undefined {
    const { first, trial } = this;
    const suited = new Set(
      candidates(symptom, trial.core, first).flatMap((fixes) => fixes.map(({ key }) => key)),
    );
    const apt = this.#cures.filter(({ fixes }) => fixes.some(({ key }) => suited.has(key)));
    const near = apt.filter((cure) => shared(cure.symptom, symptom) > 0);
    const cures = near.length > 0 ? near : apt.filter(({ fixes }) => fixes.some(({ body }) => !body));
    if (cures.length === 0 || !isCured(symptom, this.#now)) return undefined;
    const fixes = this.#now.fixes.filter((fix) =>
      cures.some((cure) => cure.fixes.some((one) => isLike(one, fix))),
    );
    return {
      fixes,
      code: fixes.map((fix) => asCode(fix, trial.game.name)).join("\n"),
      before: figureOf(symptom, first),
      after: figureOf(symptom, this.#now),
      unit: UNITS[symptom.gauge],
      cost: 1 + cures.reduce((sum, { addedWork }) => sum + addedWork, 0) / first.work,
    };
  }

  /** `undefined` if the budget does not cover the run. */
  #try(fixes: readonly Fix<World>[]): Watched | undefined {
    if (this.#left <= this.#now.effort) return undefined;
    const kept = this.#now.fixes.filter((old) => !fixes.some((fix) => isLike(old, fix)));
    const watched = this.trial.watch([...kept, ...fixes], this.#left);
    this.#left -= watched.effort;
    return this.#left >= 0 ? watched : undefined;
  }

  /** Whether a run breaks a rule that the one before kept, or has lost an earlier cure. */
  #doesHarm(watched: Watched): boolean {
    const broken = new Set(warningsOf(this.#now).map(({ rule }) => rule));
    return (
      warningsOf(watched).some(({ rule }) => !broken.has(rule)) ||
      this.#cures.some(({ symptom }) => !isCured(symptom, watched))
    );
  }
}
