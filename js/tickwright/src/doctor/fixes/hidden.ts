// Two settings that rapier.js has no setter for, reached through its snapshots.

import type { Core } from "../../core.js";
import { rewindWorld, saveWorld } from "../../rapier/rewind.js";
import type { RigidBody } from "../../rapier/types.js";

/** In metres a second. */
export const DEFAULT_MAX_SPEED = 400;
/** Its place among the numbers of `Parameters`. */
const MAX_SPEED = 11;

export function maxSpeedOf({ mirror: { build, world } }: Core): number {
  return build.parameters.of(world).numbers[MAX_SPEED];
}

export function setMaxSpeed({ mirror: { build, world } }: Core, speed: number): void {
  const [own, current] = [build.parameters.of(world), world.integrationParameters];
  const wanted = own.numbers.slice();
  wanted[MAX_SPEED] = speed;
  // What the world held before is then freed in place of the new parameters.
  build.parameters.with(world, own, wanted, (made) => ([current.raw, made.raw] = [made.raw, current.raw]));
}

/** As `RigidBodyDesc.setCanSleep(false)` would have left it. */
export function keepAwake({ mirror: { build, world, watch } }: Core, body: RigidBody): void {
  // A body's place in a snapshot is found by marking the last field before its colliders that has a setter.
  const own = body.softCcdPrediction();
  const [first, second] = [0, 1 / 3].map((mark) => {
    body.setSoftCcdPrediction(mark);
    return world.takeSnapshot();
  });
  body.setSoftCcdPrediction(own);
  const saved = saveWorld(world);
  const view = new DataView(saved.bytes.buffer, saved.bytes.byteOffset);
  // After that field come a flag, the list of colliders, and the thresholds of sleep.
  const colliders = first.findIndex((byte, at) => byte !== second[at]) + 5;
  const thresholds = colliders + 8 + 8 * body.numColliders();
  build.snapshots.check(
    () =>
      view.getFloat32(colliders - 5, true) === own && view.getUint32(colliders, true) === body.numColliders(),
  );
  for (const at of [thresholds, thresholds + 4]) view.setFloat32(at, -1, true);
  build.snapshots.check(() => rewindWorld(build.rapier, world, saved));
  watch.reader = undefined;
  body.wakeUp();
}
