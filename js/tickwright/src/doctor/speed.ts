// `tunnelling` and `needless-ccd`.

import { type ColliderEntry, ownerOf, pairKey } from "../mirror/entries.js";
import { FIXED } from "../rapier/types.js";
import { fixedSteps } from "../settings.js";
import { lengthAt } from "../wasm/motion.js";
import * as Row from "../wasm/row.js";
import { bodiesOf, figure, type Found, type DoctorContext } from "./context.js";

/** How many seconds bodies are followed on their present courses. */
const HORIZON = 1;

const isPlanned = ({ settings: { policy } }: DoctorContext) => policy === "local" || policy === "adaptive";
const isLevel = ({ parent }: ColliderEntry) => !parent || parent.kind === FIXED;

/** The steps that a tick gives a pair at the most, or infinity if something keeps it solid. */
function stepsFor(context: DoctorContext, a: ColliderEntry, b: ColliderEntry, solid: boolean): number {
  const { policy, uniformMaxSteps } = context.settings;
  if (isPlanned(context)) return solid ? Infinity : 1;
  // Rapier sweeps any fast body against the level, and one with its flag against a body without.
  const swept = isLevel(b) || a.parent?.body.isCcdEnabled() !== b.parent?.body.isCcdEnabled();
  if (swept && context.mirror.world.maxCcdSubsteps > 0) return Infinity;
  if (policy === "uniform" && solid) return isLevel(b) ? Infinity : uniformMaxSteps;
  return fixedSteps(policy) ?? 1;
}

export function tunnelling(context: DoctorContext): Found[] {
  const {
    mirror: { scene, world },
    unit,
  } = context;
  const found = new Map<number, Found>();
  context.lookAhead(HORIZON);
  for (const a of context.colliders) {
    if (!a.parent?.awake || !(lengthAt(scene.module.floats, scene.row(a.parent.index) + Row.VELOCITY) > 0))
      continue;
    for (const { other: b, solid } of context.neighbours(a)) {
      const steps = stepsFor(context, a, b, solid);
      const speed = steps < Infinity ? context.impactSpeed(a, b) : undefined;
      if (speed === undefined) continue;
      const halves = [a, b].map((one) => context.size(one).thickness / unit);
      const [value, limit] = [(speed * world.timestep) / steps / unit, Math.max(...halves)];
      if (!(value > limit)) continue;
      found.set(pairKey(ownerOf(a.party), ownerOf(b.party)), {
        rule: "tunnelling",
        severity: !solid && value < halves[0] + halves[1] ? "note" : "warning",
        bodies: bodiesOf(a, b),
        value,
        limit,
        unit: "m",
        message: `${context.name(a)} is on course for ${context.name(b)}, closing ${figure(value)} m in a step, over half the thicker one's ${figure(2 * limit)} m`,
        fix: solid ? 'set the policy to "local"' : 'set the ccd of both to "all", under the policy "local"',
      });
    }
  }
  context.lookAhead(0);
  return [...found.values()];
}

export function needlessCcd(context: DoctorContext): Found[] {
  const bodies = context.bodies.map(({ body }) => body).filter((body) => body.isCcdEnabled());
  if (!isPlanned(context) || bodies.length === 0) return [];
  const names = context.bodyName(bodies[0]) + (bodies.length > 1 ? ` and ${bodies.length - 1} more` : "");
  const message = `Rapier's CCD is enabled on ${names}, and the policy "${context.settings.policy}" does not need it`;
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
