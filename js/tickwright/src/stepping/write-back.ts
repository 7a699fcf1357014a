// Brings what happened in side worlds to the main world.

import type { BodyEntry } from "../mirror/entries.js";
import type { Mirror } from "../mirror/mirror.js";
import { writeState, writeVelocities } from "../rapier/space.js";
import { between, lengthAt } from "../wasm/motion.js";
import * as Row from "../wasm/row.js";
import type { Rules } from "./rules.js";
import type { Outcome } from "./side-world.js";

/**
 * Keeps the groups' contacts out of the main step's solver. They stay in the narrow phase, so that islands go on.
 * Gives the function that writes the groups' results after that step.
 */
export function holdOut(mirror: Mirror, rules: Rules, outcomes: readonly Outcome[]): () => void {
  const { space, scene, world } = mirror;
  const moved: [BodyEntry, Float32Array][] = [];
  for (const [entry, state] of outcomes.flatMap(({ states }) => [...states])) {
    const from = scene.read(entry.index, 0, Row.POSE_LENGTH);
    const way = between(space.dimensions, from, state, scene.read(entry.index, Row.CENTRE, 3), 1);
    // A side world wakes all that it holds. A sleeper that nothing moved there is left as it was.
    if (
      !entry.awake &&
      Math.max(reach(mirror, entry, way), reach(mirror, entry, state) * rules.dt) <
        rules.limits.tolerance / 20
    )
      continue;
    // rapier.js refreshes the boxes that scene queries use only in a step, so the step must end near the result.
    writeVelocities(
      space,
      entry.body,
      way.map((number) => number / rules.dt),
      false,
    );
    entry.body.wakeUp();
    moved.push([entry, state]);
  }
  const held = moved
    .flatMap(([entry]) => entry.colliders)
    .map(({ collider }) => ({ collider, groups: collider.solverGroups() }));
  for (const { collider } of held) collider.setSolverGroups(0);
  return () => {
    for (const { collider, groups } of held) collider.setSolverGroups(groups);
    for (const [{ body }, state] of moved) writeState(space, body, state, true);
    if (moved.length > 0) world.propagateModifiedBodyPositionsToColliders();
  };
}

/** How far a state's velocity and spin take any point of a body in a unit of time. */
function reach({ scene }: Mirror, { colliders }: BodyEntry, state: Float32Array): number {
  const arm = colliders.reduce((most, { index }) => Math.max(most, scene.describe(index).radius), 0);
  return lengthAt(state, Row.VELOCITY) + lengthAt(state, Row.SPIN) * arm;
}
