// Bodies' states at one moment, which prediction goes back to.

import { readState, type Space, writeState } from "../rapier/space.js";
import type { RigidBody, World } from "../rapier/types.js";
import { between, lengthAt } from "../wasm/motion.js";
import * as Row from "../wasm/row.js";

export interface BodyMoment {
  readonly state: Float32Array;
  readonly asleep: boolean;
}

export type Moment = Map<RigidBody, BodyMoment>;

export function takeMoment(space: Space, world: World): Moment {
  const moment: Moment = new Map();
  world.bodies.forEach((body) => {
    if (!body.isFixed()) moment.set(body, { state: readState(space, body), asleep: body.isSleeping() });
  });
  return moment;
}

export function putBack(space: Space, body: RigidBody, { state, asleep }: BodyMoment): void {
  // Writing to a sleeper would wake all that it touches.
  if (asleep && body.isSleeping() && readState(space, body).every((number, at) => number === state[at]))
    return;
  writeState(space, body, state, false);
  if (asleep) body.sleep();
  else if (body.isSleeping()) body.wakeUp();
}

/** How far apart two states are: in place, or in where a tenth of a second takes them. A radian counts as `arm`. */
export function mismatch(space: Space, a: Float32Array, b: Float32Array, arm: number): number {
  const way = between(space.dimensions, a, b, [0, 0, 0], 0);
  const rates = a.map((number, at) => (number - b[at]) / 10);
  const size = (state: Float32Array) => lengthAt(state, Row.VELOCITY) + lengthAt(state, Row.SPIN) * arm;
  return Math.max(size(way), size(rates));
}

export function distance(a: Float32Array, b: Float32Array): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}
