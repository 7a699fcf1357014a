// Counts a tick's work, in steps of one body at Rapier's default settings. It is an estimate, and the same on any machine.

import type { Report } from "../../rapier/types.js";
import { Links } from "./links.js";
import type { Run } from "./run.js";

/** What a step costs besides its solver iterations, as so many more of them. */
const OVERHEAD = 4;
const DEFAULT_ITERATIONS = 4;

export function workOf({ world, awake, touches, joints }: Run, report: Report): number {
  const touching = touches.flatMap(({ a, b }) => (a.body && b.body ? [[a.body, b.body] as const] : []));
  const links = new Links([...touching, ...joints.map(({ bodies }) => bodies)]);
  const cut = new Set(report.cuts.flatMap(({ a, b }) => [a.body, b.body]));
  const [left, iterations] = [new Set(awake.keys()), world.numSolverIterations];
  let work = 0;
  for (const first of left) {
    // An island takes the most iterations that any of its bodies asks for, and a crash in it substeps it.
    const island = links.group([first]);
    for (const body of island) left.delete(body);
    const extra = island.reduce((most, body) => Math.max(most, body.additionalSolverIterations()), 0);
    const steps = report.wholeWorld || island.some((body) => cut.has(body)) ? report.steps : 1;
    work += island.length * steps * (iterations + extra + OVERHEAD);
  }
  return Math.max(work / (DEFAULT_ITERATIONS + OVERHEAD), 1);
}
