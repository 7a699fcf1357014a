// `starts-overlapping` and `mass-ratio`.

import { type ColliderEntry, dynamicParent, ownerOf, pairKey } from "../mirror/entries.js";
import { indexOf, type RigidBody } from "../rapier/types.js";
import { bodiesOf, figure, type Found, type DoctorContext } from "./context.js";

export const RATIO = 10;
/** Over this, the ratio of a body to its support is a warning. */
export const RISKY_RATIO = 100;

/** The nearest two colliders of each two bodies that are within the prediction distance. */
function contacts(context: DoctorContext): { a: ColliderEntry; b: ColliderEntry; gap: number }[] {
  const nearest = new Map<number, { a: ColliderEntry; b: ColliderEntry; gap: number }>();
  for (const a of context.colliders.filter(dynamicParent)) {
    for (const { other: b } of context.neighbours(a)) {
      if (dynamicParent(b) && b.index < a.index) continue;
      const [key, gap] = [pairKey(ownerOf(a.party), ownerOf(b.party)), context.gap(a, b)];
      if (gap < (nearest.get(key)?.gap ?? Infinity)) nearest.set(key, { a, b, gap });
    }
  }
  return [...nearest.values()];
}

export function loads(context: DoctorContext): Found[] {
  const {
    mirror: { world, space },
    settings,
    unit,
  } = context;
  const limit = Math.max(
    2 * settings.tolerance,
    world.integrationParameters.normalizedAllowedLinearError + 0.01,
  );
  const [found, ratios] = [[] as Found[], new Map<number, Found | undefined>()];
  const weigh = (heavy: RigidBody, light: RigidBody, jointed: boolean) => {
    const key = pairKey(indexOf(heavy.handle), indexOf(light.handle));
    ratios.set(key, ratios.get(key) ?? massRatio(context, heavy, light, jointed));
  };
  for (const { a, b, gap } of contacts(context)) {
    const value = -gap / unit;
    if (value > limit) {
      const message = `${context.name(a)} and ${context.name(b)} start inside each other by ${figure(value)} m, over the limit of ${figure(limit)} m`;
      const fix = `move them ${figure(value)} m apart, or put them in layers that do not collide`;
      found.push({
        rule: "starts-overlapping",
        severity: "warning",
        bodies: bodiesOf(a, b),
        value,
        limit,
        unit: "m",
        message,
        fix,
      });
    }
    // One rests on the other if the way out of their contact is mostly up.
    const [normal, down] = [
      [0, 0, 0],
      [0, 0, 0],
    ];
    const bodies = [a, b].flatMap((collider) => dynamicParent(collider)?.body ?? []);
    const contact = bodies.length === 2 && a.collider.contactCollider(b.collider, 2 * context.prediction);
    if (!contact) continue;
    space.putVector(normal, 0, contact.normal1);
    space.putVector(down, 0, world.gravity);
    const along = normal.reduce((sum, part, axis) => sum + part * down[axis], 0) / Math.hypot(...down);
    if (Math.abs(along) > 0.5) weigh(bodies[along > 0 ? 0 : 1], bodies[along > 0 ? 1 : 0], false);
  }
  world.impulseJoints.forEach((joint) => {
    const [light, heavy] = [joint.body1(), joint.body2()].sort((a, b) => a.mass() - b.mass());
    weigh(heavy, light, true);
  });
  return [...found, ...[...ratios.values()].flatMap((one) => one ?? [])];
}

function massRatio(
  context: DoctorContext,
  heavy: RigidBody,
  light: RigidBody,
  jointed: boolean,
): Found | undefined {
  const value = heavy.mass() / light.mass();
  const pushes = heavy.isDynamic() && light.isDynamic() && heavy.dominanceGroup() === light.dominanceGroup();
  if (!pushes || !Number.isFinite(value) || value <= RATIO * 1.001) return undefined;
  const [a, b] = [context.bodyName(heavy), context.bodyName(light)];
  return {
    rule: "mass-ratio",
    severity: value > RISKY_RATIO && !jointed ? "warning" : "note",
    bodies: [heavy, light],
    value,
    limit: RATIO,
    unit: "to 1",
    message: `${a} ${jointed ? "is jointed to" : "rests on"} ${b} with ${figure(value)} times its mass, over the ${RATIO} that the solver holds well`,
    fix: `raise the mass of ${b} to ${figure(heavy.mass() / RATIO)} or more, or make ${a} lighter`,
  };
}
