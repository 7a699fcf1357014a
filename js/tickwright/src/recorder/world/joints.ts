import type { Build } from "../../rapier/build.js";
import { HANDLE, type JointSnapshot, LIMIT, MOTOR } from "../../rapier/joints.js";
import { handleOf } from "../../rapier/types.js";
import type { Numbers, Pose } from "./values.js";

export interface Joint {
  readonly handle: number;
  readonly bodies: readonly number[];
  readonly frames: readonly Pose[];
  /** A bit for each axis that is locked, limited, driven and coupled. The axes of motion come first. */
  readonly masks: Numbers;
  /** For each axis: the least and the most. */
  readonly limits: readonly Numbers[];
  /** For each axis: target speed, target position, stiffness, damping and most force. */
  readonly motors: readonly { readonly numbers: Numbers; readonly byForce: boolean }[];
  /** Its frequency and its damping ratio. */
  readonly softness: Numbers;
  readonly collide: boolean;
  readonly enabled: boolean;
}

/** Rapier's `JointEnabled::Disabled`. */
const DISABLED = 2;

export function jointsOf({ joints: layout, space }: Build, joints: JointSnapshot): Joint[] {
  const [{ at }, { snapshot }, axes] = [layout, joints, space.dimensions === 3 ? 6 : 3];
  return Array.from({ length: joints.count }, (_, place) => {
    const start = layout.startOf(joints, place);
    const word = (from: number) => snapshot.getUint32(start + from, true);
    const handle = (from: number) => handleOf(word(from), word(from + 4));
    const floats = (from: number, length: number) =>
      Array.from({ length }, (_, index) => snapshot.getFloat32(start + from + 4 * index, true));
    const frame = (side: number): Pose => {
      if (space.dimensions === 3) {
        const numbers = floats(at.frames + 32 * side, 7);
        return { rotation: numbers.slice(0, 4), position: numbers.slice(4) };
      }
      const [cos, sin, x, y] = floats(at.frames + 16 * side, 4);
      return { rotation: [Math.atan2(sin, cos), 0, 0, 0], position: [x, y, 0] };
    };
    const motor = (from: number) => ({ numbers: floats(from, 5), byForce: word(from + 24) === 1 });
    return {
      handle: handle(at.end + 4 * axes),
      bodies: [handle(0), handle(HANDLE)],
      frames: [frame(0), frame(1)],
      masks: [4, 3, 2, 1].map((before) => snapshot.getUint8(start + at.limits - before)),
      limits: Array.from({ length: axes }, (_, axis) => floats(at.limits + axis * LIMIT, 2)),
      motors: Array.from({ length: axes }, (_, axis) => motor(at.motors + axis * MOTOR)),
      softness: floats(at.spring, 2),
      collide: snapshot.getUint8(start + at.spring + 8) !== 0,
      enabled: word(at.spring + 9) !== DISABLED,
    };
  });
}
