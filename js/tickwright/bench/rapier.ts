// The contenders that run on rapier.js: its own step, and tickwright's tick.

import { type Settings, Ticker } from "tickwright";
import { FlightRecorder } from "tickwright/recorder";
import { RAPIER, stateOfBody, worldOf } from "../test/support/rapier.js";
import { type Running, shapeOf, type Solid } from "./solids.js";

/** A ticker's settings, "step" for rapier.js by itself, or "recorded" for the defaults with a flight recorder. */
export type Stepping = Partial<Settings> | "step" | "recorded";

export interface OnRapier extends Running {
  readonly world: RAPIER.World;
  readonly bodies: readonly RAPIER.RigidBody[];
}

export function onRapier(stepping: Stepping, solids: readonly Solid[], queue?: RAPIER.EventQueue): OnRapier {
  const { world, bodies } = worldOf(solids);
  solids.forEach((solid, index) => {
    if (solid.round) bodies[index].collider(0).setShape(shapeOf(solid));
  });
  const ticker =
    stepping === "step" ? undefined : new Ticker(RAPIER, world, stepping === "recorded" ? {} : stepping);
  if (ticker && stepping === "recorded") new FlightRecorder(ticker, 10);
  return {
    world,
    bodies,
    tick() {
      if (ticker) return ticker.tick(queue).steps;
      world.step(queue);
      return 1;
    },
    wholeWorld: () => ticker?.lastReport?.wholeWorld ?? false,
    state: (body) => stateOfBody(bodies[body]),
    free() {
      ticker?.free();
      world.free();
    },
  };
}
