// `not-finite` and `scale`.

import { readState } from "../rapier/space.js";
import { DYNAMIC } from "../rapier/types.js";
import * as Row from "../wasm/row.js";
import { lengthAt } from "../wasm/motion.js";
import { figure, type Found, type DoctorContext } from "./context.js";

/** The sizes in metres, of the middle one of the dynamic bodies, that Rapier's tolerances suit. */
const [SMALLEST, LARGEST] = [0.005, 20];

export function notFinite(context: DoctorContext): Found[] {
  const { space, world } = context.mirror;
  const fix =
    "check what the game writes to it: a division by zero, a zero vector that was normalized, or a huge force";
  const found = (what: string, bodies: Found["bodies"]): Found => ({
    rule: "not-finite",
    severity: "error",
    bodies,
    value: 1,
    limit: 0,
    unit: "bodies",
    message: `${what} is not finite`,
    fix,
  });
  const gravity = [0, 0, 0];
  space.putVector(gravity, 0, world.gravity);
  const broken = context.bodies.flatMap(({ body }) => {
    const [state, forces] = [readState(space, body), [] as number[]];
    space.putVector(forces, 0, body.userForce());
    space.putSpin(forces, 3, body.userTorque());
    const parts = {
      pose: [...state.subarray(0, Row.POSE_LENGTH)],
      velocity: [...state],
      force: forces,
      mass: [body.mass()],
    };
    const part = Object.entries(parts).find(([, numbers]) => !numbers.every(Number.isFinite));
    return part ? found(`the ${part[0]} of ${context.bodyName(body)}`, [body]) : [];
  });
  return gravity.every(Number.isFinite) ? broken : [found("the world's gravity", []), ...broken];
}

export function scale(context: DoctorContext): Found[] {
  const {
    mirror: { space, world },
    unit,
  } = context;
  const sizes = context.bodies
    .filter(({ kind }) => kind === DYNAMIC)
    .map((entry) => ({
      entry,
      size: entry.colliders.reduce((most, one) => Math.max(most, 2 * context.size(one).radius), 0),
    }))
    .filter(({ size }) => size > 0)
    .sort((a, b) => a.size - b.size);
  if (sizes.length === 0) return [];
  const { entry, size } = sizes[sizes.length >> 1];
  const value = size / unit;
  const limit = Math.min(Math.max(value, SMALLEST), LARGEST);
  if (value === limit) return [];
  const gravity = [0, 0, 0];
  space.putVector(gravity, 0, world.gravity);
  // Ships are that large in earnest, and a bullet that small.
  const plausible =
    value > limit
      ? space.dimensions === 3 && lengthAt(gravity, 0) < 30 * unit
      : lengthAt(readState(space, entry.body), Row.VELOCITY) > 10 * unit;
  const message = `a typical body, ${context.bodyName(entry.body)}, is ${figure(value)} m across, and the tolerances suit ${SMALLEST} to ${LARGEST} m`;
  const fix =
    value > limit
      ? `if these are pixels, set world.lengthUnit to the pixels in a metre, such as ${Math.round(size)}, and gravity to ${Math.round(size * 9.81)}`
      : `set world.lengthUnit to ${figure(size * 10)}, so that the tolerances shrink with the bodies`;
  return [
    {
      rule: "scale",
      severity: plausible ? "note" : "warning",
      bodies: [entry.body],
      value,
      limit,
      unit: "m",
      message,
      fix,
    },
  ];
}
