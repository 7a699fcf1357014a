// Vectors and rotations in three dimensions. A 2D world lies in the plane z = 0.

import type { Space } from "../../rapier/space.js";
import type { Rotation, Vector } from "../../rapier/types.js";

export type Triple = readonly [number, number, number];
export type Quaternion = readonly [x: number, y: number, z: number, w: number];

export const plus = (a: Triple, b: Triple): Triple => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const minus = (a: Triple, b: Triple): Triple => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const times = (a: Triple, factor: number): Triple => [a[0] * factor, a[1] * factor, a[2] * factor];
export const dot = (a: Triple, b: Triple) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: Triple) => Math.sqrt(dot(a, a));
export const distance = (a: Triple, b: Triple) => length(minus(a, b));

export function product([x, y, z, w]: Quaternion, [i, j, k, r]: Quaternion): Quaternion {
  return [
    w * i + x * r + y * k - z * j,
    w * j - x * k + y * r + z * i,
    w * k + x * j - y * i + z * r,
    w * r - x * i - y * j - z * k,
  ];
}

export const inverse = ([x, y, z, w]: Quaternion): Quaternion => [-x, -y, -z, w];

export function rotated(rotation: Quaternion, vector: Triple): Triple {
  const [x, y, z] = product(product(rotation, [vector[0], vector[1], vector[2], 0]), inverse(rotation));
  return [x, y, z];
}

export const aboutZ = (angle: number): Quaternion => [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)];

export function tripleOf({ dimensions }: Space, vector: Vector): Triple {
  return [vector.x, vector.y, dimensions === 3 ? vector.z : 0];
}

export function spinOf(spin: Vector | number): Triple {
  return typeof spin === "number" ? [0, 0, spin] : [spin.x, spin.y, spin.z];
}

export function quaternionOf(turn: Rotation | number): Quaternion {
  return typeof turn === "number" ? aboutZ(turn) : [turn.x, turn.y, turn.z, turn.w];
}
