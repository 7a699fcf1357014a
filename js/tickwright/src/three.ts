import { check, isObject } from "./errors.js";
import type { Pose } from "./types.js";

/** What is needed of a three.js `Object3D`. */
export interface Placeable {
  readonly position: { z: number; set(x: number, y: number, z: number): unknown };
  readonly quaternion: { set(x: number, y: number, z: number, w: number): unknown };
}

/**
 * Writes a pose to a three.js object whose parents are not moved, turned or scaled. A 2D pose keeps the object's
 * z, and turns it about that axis.
 *
 * ```ts
 * applyPose(mesh, ticker.pose(body));
 * ```
 */
export function applyPose(object: Placeable, pose: Pose): void {
  check(
    isObject(object) && isObject(object.position) && isObject(object.quaternion),
    "object",
    "a three.js Object3D",
    object,
  );
  check(isObject(pose) && isObject(pose.translation), "pose", "what ticker.pose(body) gives", pose);
  const { x, y, z = object.position.z } = pose.translation as { x: number; y: number; z?: number };
  const turn = pose.rotation as number | { x: number; y: number; z: number; w: number };
  object.position.set(x, y, z);
  if (typeof turn === "number") object.quaternion.set(0, 0, Math.sin(turn / 2), Math.cos(turn / 2));
  else object.quaternion.set(turn.x, turn.y, turn.z, turn.w);
}
