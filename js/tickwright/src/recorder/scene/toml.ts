// Writes the values of a scene file.

import type { Space } from "../../rapier/space.js";
import type { Numbers, Pose } from "../world/values.js";

export type Value = string | number | boolean | readonly Value[] | Table;

/** A key whose value is `undefined` is left out. */
export interface Table {
  readonly [key: string]: Value | undefined;
}

/** The fewest digits that give the same 32-bit float. */
function number(value: number): string {
  if (!Number.isFinite(value)) return value > 0 ? "inf" : "-inf";
  if (Number.isSafeInteger(value)) return String(value);
  const shortest = [6, 7, 8].map((digits) => Number(value.toPrecision(digits)));
  const found =
    shortest.find((one) => Math.fround(one) === Math.fround(value)) ?? Number(value.toPrecision(9));
  return Math.abs(found) < 1e15 ? String(found) : found.toExponential();
}

function text(value: Value): string {
  if (typeof value === "number") return number(value);
  if (typeof value === "boolean") return String(value);
  // TOML takes JSON's escapes, but no lone surrogate, and no delete character as it is.
  if (typeof value === "string") return JSON.stringify(value.replace(/\p{Cs}|\x7f/gu, "\ufffd"));
  return Array.isArray(value) ? `[${value.map(text).join(", ")}]` : `{ ${pairs(value as Table).join(", ")} }`;
}

function pairs(table: Table): string[] {
  return Object.entries(table).flatMap(([key, value]) =>
    value === undefined ? [] : `${key} = ${text(value)}`,
  );
}

export function section(heading: string, table: Table): string {
  return `\n${heading}\n${pairs(table).join("\n")}\n`;
}

export function unless<T>(value: T, usual: T): T | undefined {
  return value === usual ? undefined : value;
}

export function vector(space: Space, numbers: Numbers): Numbers {
  return numbers.slice(0, space.dimensions);
}

/** A spin, a torque or a rotation, which is one number in 2D. */
export function turn(space: Space, numbers: Numbers): Value {
  return space.dimensions === 3 ? numbers : numbers[0];
}

export function unlessZero<T>(numbers: Numbers, value: T): T | undefined {
  return numbers.some((part) => part !== 0) ? value : undefined;
}

export function posed(space: Space, { position, rotation }: Pose): Table {
  return {
    position: unlessZero(position, vector(space, position)),
    rotation: unlessZero(rotation.slice(0, 3), turn(space, rotation)),
  };
}

/** The names of the axes of motion, and then those of turning. */
export const AXES = ["x", "y", "z", "turn_x", "turn_y", "turn_z"] as const;
