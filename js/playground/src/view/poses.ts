/** Where to draw a body between two ticks. It follows the library's `Drawing`, from ticks that have already run. */

import { type Matrix4, Quaternion, Vector3 } from "three";
import type { Tick } from "../engine/job.ts";
import { BODY, type Drawing, FLAG, type Figure } from "../engine/protocol.ts";

export interface Moment {
  before: Tick;
  now: Tick;
  /** How far the frame is from `now` to the next tick. */
  blend: number;
  /** A tick's length in seconds. */
  dt: number;
}

export function flagsOf(tick: Tick, body: number): number {
  return tick.numbers[body * BODY.size + BODY.flags] ?? 0;
}

const ONE = new Vector3(1, 1, 1);
const [pivot, otherPivot, arm] = [new Vector3(), new Vector3(), new Vector3()];
const [rotation, otherRotation] = [new Quaternion(), new Quaternion()];

function read(tick: Tick, body: number, figure: Figure, centre: Vector3, turn: Quaternion): void {
  turn.fromArray(tick.numbers, body * BODY.size + BODY.rotation);
  centre
    .fromArray(tick.numbers, body * BODY.size + BODY.position)
    .add(arm.fromArray(figure.centre).applyQuaternion(turn));
}

/** Gives false for a body that is not there to be drawn. */
export function poseAt(
  moment: Moment,
  body: number,
  figure: Figure,
  drawing: Drawing,
  pose: Matrix4,
): boolean {
  const { before, now, blend, dt } = moment;
  const flags = flagsOf(now, body);
  if (!(flags & FLAG.present)) return false;
  read(now, body, figure, pivot, rotation);
  if (drawing === "interpolate" && !(flags & FLAG.jumped)) {
    read(before, body, figure, otherPivot, otherRotation);
    pivot.lerp(otherPivot, 1 - blend);
    rotation.slerp(otherRotation, 1 - blend);
  } else if (drawing === "extrapolate") {
    pivot.addScaledVector(arm.fromArray(now.numbers, body * BODY.size + BODY.velocity), blend * dt);
    const angle = arm.fromArray(now.numbers, body * BODY.size + BODY.spin).length() * blend * dt;
    rotation.premultiply(otherRotation.setFromAxisAngle(arm.normalize(), angle));
  }
  pose.compose(pivot.sub(arm.fromArray(figure.centre).applyQuaternion(rotation)), rotation, ONE);
  return Number.isFinite(pivot.lengthSq() + rotation.lengthSq());
}
