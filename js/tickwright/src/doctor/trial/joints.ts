// How far impulse joints are from where their locks and limits allow.

import type { Build } from "../../rapier/build.js";
import type { JointSnapshot } from "../../rapier/joints.js";
import { handleOf, type RigidBody, type World } from "../../rapier/types.js";
import { aboutZ, inverse, minus, plus, product, type Quaternion, rotated, type Triple } from "./vectors.js";

export interface Pose {
  readonly translation: Triple;
  readonly rotation: Quaternion;
}

export interface Joint {
  readonly bodies: readonly [RigidBody, RigidBody];
  readonly frames: readonly [Pose, Pose];
  /** For each axis that it moves along. */
  readonly axes: readonly { locked: boolean; coupled: boolean; limits: [number, number] | undefined }[];
  /** For x, y and z. */
  readonly lockedTurns: readonly boolean[];
}

/** Reads what `Joints.parts` lists. */
export function jointsOf({ joints, space }: Build, world: World, snapshot: JointSnapshot): Joint[] {
  const words = joints.parts(snapshot)[0] as Uint32Array;
  const floats = new Float32Array(words.buffer);
  const isFlat = space.dimensions === 2;
  const pose = (at: number): Pose => {
    const [a, b, c, d, x, y, z] = floats.subarray(at, at + 7);
    if (isFlat) return { rotation: aboutZ(Math.atan2(b, a)), translation: [c, d, 0] };
    return { rotation: [a, b, c, d], translation: [x, y, z] };
  };
  const poseLength = isFlat ? 4 : 8;
  return Array.from({ length: snapshot.count }, (_, place) => {
    const at = 1 + (place * (words.length - 1)) / snapshot.count;
    const body = (side: number) =>
      world.getRigidBody(handleOf(words[at + 2 * side], words[at + 2 * side + 1]));
    const masks = at + 4 + 2 * poseLength;
    const [locked, limited, , coupled] = [0, 8, 16, 24].map(
      (shift) => (axis: number) => ((words[masks] >> (shift + axis)) & 1) === 1,
    );
    return {
      bodies: [body(0), body(1)],
      frames: [pose(at + 4), pose(at + 4 + poseLength)],
      axes: Array.from({ length: space.dimensions }, (_, axis) => ({
        locked: locked(axis),
        coupled: coupled(axis),
        limits: limited(axis) ? [floats[masks + 1 + 2 * axis], floats[masks + 2 + 2 * axis]] : undefined,
      })),
      lockedTurns: isFlat ? [false, false, locked(2)] : [3, 4, 5].map(locked),
    };
  });
}

/** The gap in the world's units, and the bend in degrees, with its bodies at these poses. */
export function strainOf(joint: Joint, poses: readonly Pose[]): { gap: number; bend: number } {
  const [a, b] = poses.map(({ translation, rotation }, side) => ({
    translation: plus(translation, rotated(rotation, joint.frames[side].translation)),
    rotation: product(rotation, joint.frames[side].rotation),
  }));
  const offset = rotated(inverse(a.rotation), minus(b.translation, a.translation));
  let [squared, radial, reach] = [0, 0, Infinity];
  joint.axes.forEach(({ locked, coupled, limits }, axis) => {
    const along = offset[axis];
    if (locked) {
      squared += along ** 2;
    } else if (coupled) {
      radial += along ** 2;
      if (limits && reach === Infinity) reach = limits[1];
    } else if (limits) {
      squared += Math.max(along - limits[1], limits[0] - along, 0) ** 2;
    }
  });
  const turn = product(inverse(a.rotation), b.rotation);
  const radians = 2 * Math.hypot(...joint.lockedTurns.map((locked, axis) => (locked ? turn[axis] : 0)));
  return {
    gap: Math.sqrt(squared + Math.max(Math.sqrt(radial) - reach, 0) ** 2),
    bend: (radians * 180) / Math.PI,
  };
}
