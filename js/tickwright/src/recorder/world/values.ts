// Vectors and poses as plain numbers, alike in both dimensions. In 2D, a vector's third number is zero, and a spin
// or a rotation's angle is the first of its numbers.

import type { Space } from "../../rapier/space.js";
import type { Rotation, Vector } from "../../rapier/types.js";

export type Numbers = readonly number[];

export interface Pose {
  readonly position: Numbers;
  readonly rotation: Numbers;
}

function filled(put: (numbers: number[]) => void): number[] {
  const numbers: number[] = [];
  put(numbers);
  return numbers;
}

export function vectorOf(space: Space, vector: Vector): number[] {
  return filled((numbers) => space.putVector(numbers, 0, vector));
}

export function spinOf(space: Space, spin: Vector): number[] {
  return filled((numbers) => space.putSpin(numbers, 0, spin));
}

export function poseOf(space: Space, position: Vector, rotation: Rotation): Pose {
  return {
    position: vectorOf(space, position),
    rotation: filled((numbers) => space.putRotation(numbers, 0, rotation)),
  };
}

function cross([a, b, c]: Numbers, [x, y, z]: Numbers): number[] {
  return [b * z - c * y, c * x - a * z, a * y - b * x];
}

/** The pose that is `inner` within `outer`. */
export function within(space: Space, outer: Pose, inner: Pose): Pose {
  const [turn, local] = [outer.rotation, inner.position];
  if (space.dimensions === 2) {
    const [cos, sin, [x, y]] = [Math.cos(turn[0]), Math.sin(turn[0]), outer.position];
    return {
      position: [x + cos * local[0] - sin * local[1], y + sin * local[0] + cos * local[1], 0],
      rotation: [turn[0] + inner.rotation[0], 0, 0, 0],
    };
  }
  const twice = cross(turn, local).map((part) => 2 * part);
  const [bent, own] = [cross(turn, twice), inner.rotation];
  const axis = cross(turn, own).map((part, at) => part + turn[3] * own[at] + own[3] * turn[at]);
  return {
    position: outer.position.map((part, at) => part + local[at] + turn[3] * twice[at] + bent[at]),
    rotation: [...axis, turn[3] * own[3] - turn[0] * own[0] - turn[1] * own[1] - turn[2] * own[2]],
  };
}
