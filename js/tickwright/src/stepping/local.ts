// The local policy: planned steps for each crash group in a side world, and one step for the main world.

import type { ColliderEntry } from "../mirror/entries.js";
import { isJointed } from "../mirror/joints.js";
import type { Mirror } from "../mirror/mirror.js";
import { Crashes, type Group } from "./crashes.js";
import { findEscapes, grow } from "./escapes.js";
import { findFast } from "./fast-pairs.js";
import { preparePiles } from "./piles.js";
import type { Rules } from "./rules.js";
import { Run } from "./run.js";
import { ownersOf, runAside } from "./side-world.js";
import { SoftCcd } from "./soft-ccd.js";
import { type Ledgers, seeSensors, seeTouches } from "./witness.js";
import { holdOut } from "./write-back.js";

/** How often a group may grow and run again. */
const MAX_RUNS = 6;

/** A run may take this many steps whatever the budget, or it would do little better than a calm tick. */
const MIN_STEPS = 3;

/** Gives nothing, with nothing changed, if a group can't be copied and the whole world must be stepped. */
export function localTick(mirror: Mirror, rules: Rules, ledgers: Ledgers): Run | undefined {
  rules.survey(mirror, rules.wholeTick);
  const { fast } = findFast(mirror, rules);
  const crashes = new Crashes(mirror, rules);
  for (const pair of fast) crashes.gather(pair);
  const mild = preparePiles(crashes, fast);
  const run = new Run();
  if (!runGroups(crashes, ledgers, run)) {
    mirror.scene.keepChanges();
    return undefined;
  }

  const groups = [...crashes.groups];
  const outcomes = groups.flatMap(({ outcome }) => outcome ?? []);
  const softCcd = new SoftCcd();
  for (const { pair, closingSpeed } of mild) {
    softCcd.want(pair);
    run.noteCut(pair, closingSpeed);
    run.capped = true;
  }
  const writeBack = holdOut(mirror, rules, outcomes);
  softCcd.lend(mirror, rules.dt);
  rules.step(mirror, { dt: rules.dt, ccdSubsteps: rules.ccdSubsteps });
  softCcd.takeBack();
  writeBack();
  mirror.afterStep();

  const span = { start: 0, end: rules.dt };
  const elsewhere = groups.length > 0 ? ownersOf(groups.flatMap(({ members }) => members)) : undefined;
  if (elsewhere) ledgers.touches.release(elsewhere);
  seeTouches(mirror, rules, ledgers, span, [], elsewhere);
  for (const outcome of outcomes) {
    run.absorb(outcome.run);
    ledgers.touches.absorb(outcome.touches);
    ledgers.timeline.absorb(outcome.timeline);
  }
  seeSensors(mirror, rules, ledgers, span);
  run.steps = groups.reduce((most, { steps }) => Math.max(most, steps), 1);
  return run;
}

/** Runs every group, and grows and reruns those that a body left. False if one can't be copied. */
function runGroups(crashes: Crashes, ledgers: Ledgers, run: Run): boolean {
  const { mirror, rules } = crashes;
  // A second run is allowed past the budget where a body would otherwise be left deep in another.
  const canRerun = (collider: ColliderEntry, deep: boolean) => {
    const group = crashes.groupOf(collider);
    return (
      !group || (group.runs < MAX_RUNS && (crashes.stepsLeft(group) >= MIN_STEPS || (deep && group.runs < 2)))
    );
  };
  for (;;) {
    const due = [...crashes.groups].filter(({ outcome }) => !outcome);
    if (due.length === 0) return true;
    if (!due.every((group) => canCopy(mirror, rules, group))) return false;
    for (const group of due) {
      const most = Math.min(Math.max(crashes.stepsLeft(group), MIN_STEPS), rules.settings.maxSteps);
      group.outcome = runAside(mirror, rules, ledgers, group, most);
      group.runs++;
      group.steps += group.outcome.run.steps;
    }
    const escapes = findEscapes(crashes, due);
    const followed = escapes.filter(
      ({ member, other, deep }) => canRerun(member, deep) && canRerun(other, deep),
    );
    run.capped ||= followed.length < escapes.length;
    for (const escape of followed) grow(crashes, escape);
  }
}

/**
 * Hooks and event queues must see the game's own handles. rapier.js has no getters for a joint's motors and
 * springs, and the planner does not see soft bodies.
 */
function canCopy({ world }: Mirror, { callbacks }: Rules, { members, scenery }: Group): boolean {
  const isHeard = ({ collider, hooked }: ColliderEntry) =>
    (callbacks.hooks !== undefined && hooked) ||
    (callbacks.queue !== undefined && (collider.activeEvents() as number) !== 0);
  return (
    world.softBodies.len() === 0 &&
    members.every(({ body, colliders }) => !isJointed(world, body.handle) && !colliders.some(isHeard)) &&
    ![...scenery].some(isHeard)
  );
}
