// Scenes of boxes and round shapes that any engine can run.

import type { Box, Simulation } from "../test/support/boxes.js";
import { RAPIER } from "../test/support/rapier.js";

export interface Solid extends Box {
  /** A round shape that just fits in `box`, with its axis along y. Without one, the solid is the box. */
  readonly round?: "ball" | "capsule" | "cylinder";
}

export interface Running extends Simulation {
  /** Whether every body took the last tick's extra steps. Only rapier.js's contenders say. */
  wholeWorld?(): boolean;
}

export type SolidEngine = (solids: readonly Solid[]) => Running;

/** A round shape's radius, and half the length of its straight part. */
export function roundSize({ box: [width, height], round }: Solid): { radius: number; half: number } {
  return { radius: width / 2, half: (round === "cylinder" ? height : height - width) / 2 };
}

export function shapeOf(solid: Solid): RAPIER.Shape {
  const { radius, half } = roundSize(solid);
  switch (solid.round) {
    case "ball":
      return new RAPIER.Ball(radius);
    case "capsule":
      return new RAPIER.Capsule(half, radius);
    case "cylinder":
      return new RAPIER.Cylinder(half, radius);
    case undefined:
      return new RAPIER.Cuboid(solid.box[0] / 2, solid.box[1] / 2, solid.box[2] / 2);
  }
}
