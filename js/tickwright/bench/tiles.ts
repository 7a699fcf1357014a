// 500 crates that slide at 3 m/s over 10,000 tiles of a metre.

import { onRapier, type Stepping } from "./rapier.js";
import type { Solid } from "./solids.js";
import type { Run } from "./timing.js";

export const TILES_TICKS = 120;

const [SIDE, CRATES] = [100, 500];
const VELOCITY = { x: 2.88, y: 0, z: 0.84 };

export function tiles(stepping: Stepping): Run {
  const crates = Array.from({ length: CRATES }, (_, i): Solid => {
    const position = [(i % 25) * 3.13 + 1, 0.4, Math.floor(i / 25) * 4.37 + 1] as const;
    return { box: [0.8, 0.8, 0.8], position, mass: 50, friction: 0 };
  });
  const floor = Array.from({ length: SIDE * SIDE }, (_, i): Solid => {
    return { kind: "fixed", box: [1, 1, 1], position: [i % SIDE, -0.5, Math.floor(i / SIDE)], friction: 0 };
  });
  const simulation = onRapier(stepping, [...crates, ...floor]);
  let time = 0;
  return {
    ...simulation,
    // A crate that has caught on a seam is put where it would be on one slab, so that all are timed on the same work.
    play() {
      crates.forEach(({ position: [x, y, z] }, index) => {
        const body = simulation.bodies[index];
        const now = body.linvel();
        if (Math.hypot(now.x - VELOCITY.x, now.y, now.z - VELOCITY.z) < 0.1) return;
        body.setTranslation({ x: x + VELOCITY.x * time, y, z: z + VELOCITY.z * time }, true);
        body.setLinvel(VELOCITY, true);
        body.setAngvel({ x: 0, y: 0, z: 0 }, true);
      });
      time += simulation.world.timestep;
    },
  };
}
