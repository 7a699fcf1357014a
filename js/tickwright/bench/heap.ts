// 500 boxes, balls, capsules and cylinders that fall in a block and spread over the ground.

import { seeded } from "./random.js";
import type { Solid } from "./solids.js";

export const HEAP_TICKS = 360;

const COUNT = 500;
/** Each layer of the block is a square with this many to a side. */
const SIDE = 8;
const FRICTION = 0.5;

/** All are of one density, 500 kg to the cubic metre. */
const MODELS: readonly Pick<Solid, "box" | "round" | "mass">[] = [
  { box: [0.7, 0.7, 0.7], mass: 172 },
  { box: [0.8, 0.8, 0.8], round: "ball", mass: 134 },
  { box: [0.5, 0.94, 0.5], round: "capsule", mass: 76 },
  { box: [0.7, 0.7, 0.7], round: "cylinder", mass: 135 },
];

export function heap(): Solid[] {
  const random = seeded(20_250);
  const across = (cell: number) => ((cell % SIDE) - SIDE / 2) * 1.1 + random() * 0.2;
  const pieces = Array.from({ length: COUNT }, (_, piece): Solid => {
    const [row, layer] = [Math.floor(piece / SIDE), Math.floor(piece / SIDE ** 2)];
    return {
      ...MODELS[Math.floor(random() * MODELS.length)],
      position: [across(piece), 3 + layer * 1.2, across(row)],
      friction: FRICTION,
    };
  });
  return [...pieces, { kind: "fixed", box: [120, 1, 120], position: [0, -0.5, 0], friction: FRICTION }];
}
