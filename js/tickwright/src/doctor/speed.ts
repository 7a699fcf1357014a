// `tunnelling` and `needless-ccd`.

import { type ColliderEntry, pairKey } from "../mirror/entries.js";
import { FIXED } from "../rapier/types.js";
import { fixedSteps } from "../settings.js";
import { lengthAt } from "../wasm/motion.js";
import * as Row from "../wasm/row.js";
import { bodiesOf, figure, type Found, type Patient } from "./patient.js";

/** How many seconds bodies are followed on their present courses. */
const HORIZON = 1;

const isPlanned = ({ settings: { policy } }: Patient) => policy === "local" || policy === "adaptive";
const isLevel = ({ parent }: ColliderEntry) => !parent || parent.kind === FIXED;

/** The steps that a tick gives a pair at the most, or infinity if something keeps it solid. */
function stepsFor(patient: Patient, a: ColliderEntry, b: ColliderEntry, solid: boolean): number {
  const { policy, uniformMaxSteps } = patient.settings;
  if (isPlanned(patient)) return solid ? Infinity : 1;
  // Rapier sweeps any fast body against the level, and one with its flag against a body without.
  const swept = isLevel(b) || a.parent?.body.isCcdEnabled() !== b.parent?.body.isCcdEnabled();
  if (swept && patient.mirror.world.maxCcdSubsteps > 0) return Infinity;
  if (policy === "uniform" && solid) return isLevel(b) ? Infinity : uniformMaxSteps;
  return fixedSteps(policy) ?? 1;
}

export function tunnelling(patient: Patient): Found[] {
  const {
    mirror: { scene, world },
    unit,
  } = patient;
  const found = new Map<number, Found>();
  patient.lookAhead(HORIZON);
  for (const a of patient.colliders) {
    if (!a.parent?.awake || !(lengthAt(scene.read(a.parent.index, Row.VELOCITY, 3), 0) > 0)) continue;
    for (const { other: b, solid } of patient.neighbours(a)) {
      const steps = stepsFor(patient, a, b, solid);
      const speed = steps < Infinity ? scene.meetingSpeed(a.index, b.index, 0) : undefined;
      if (speed === undefined) continue;
      const halves = [a, b].map(({ index }) => scene.describe(index).thickness / unit);
      const [value, limit] = [(speed * world.timestep) / steps / unit, Math.max(...halves)];
      if (!(value > limit)) continue;
      found.set(pairKey(a.owner, b.owner), {
        rule: "tunnelling",
        severity: !solid && value < halves[0] + halves[1] ? "note" : "warning",
        bodies: bodiesOf(a, b),
        value,
        limit,
        unit: "m",
        message: `${patient.name(a)} is on course for ${patient.name(b)}, closing ${figure(value)} m in a step, over half the thicker one's ${figure(2 * limit)} m`,
        fix: solid ? 'set the policy to "local"' : 'set the ccd of both to "all", under the policy "local"',
      });
    }
  }
  patient.lookAhead(0);
  return [...found.values()];
}

export function needlessCcd(patient: Patient): Found[] {
  const bodies = patient.bodies.map(({ body }) => body).filter((body) => body.isCcdEnabled());
  if (!isPlanned(patient) || bodies.length === 0) return [];
  const names = patient.bodyName(bodies[0]) + (bodies.length > 1 ? ` and ${bodies.length - 1} more` : "");
  const message = `Rapier's CCD is enabled on ${names}, and the policy "${patient.settings.policy}" does not need it`;
  return [
    {
      rule: "needless-ccd",
      severity: "note",
      bodies,
      value: bodies.length,
      limit: 0,
      unit: "bodies",
      message,
      fix: "leave out setCcdEnabled(true)",
    },
  ];
}
