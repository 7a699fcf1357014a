import { mount, unmount } from "svelte";
import type { Settings } from "tickwright/3d";
import Game from "./Game.svelte";
import { CAR, container, show } from "./page.js";

interface Scene {
  /** Without them, there is no `<SolidCrashes>`. */
  settings?: Partial<Settings>;
  /** Whether it unmounts before the first frame. */
  isRemoved?: boolean;
  framerate?: number;
}

interface Running {
  heard: { hits: number; impulse: number; events: string[]; gate: string[]; hashes: string[] };
  /** Draws the frame of that time, and gives where each car is drawn. */
  frame(milliseconds: number): number[];
  triangles(): number;
}

const game = mount(Game, { target: container }) as { start(scene: Scene): Promise<Running> };

/** Plays a fifth of a second. */
async function play(scene: Scene, rate: number) {
  const running = await game.start(scene);
  const drawn = Array.from({ length: rate / 5 }, (_, frame) => running.frame(((frame + 1) * 1000) / rate));
  const speeds = drawn.slice(1).map(([z], before) => (z - drawn[before][0]) * rate);
  return {
    ...running.heard,
    overlap: Math.max(...drawn.map(([a, b]) => CAR.length - (b - a))),
    /** Of a car as it is drawn. */
    topSpeed: Math.max(...speeds),
    triangles: running.triangles(),
  };
}

const results = {
  plain: await play({ framerate: 60 }, 60),
  removed: await play({ framerate: 60, settings: {}, isRemoved: true }, 60),
  plainPolicy: await play({ framerate: 60, settings: { policy: "plain" } }, 60),
  varying: await play({ settings: {} }, 45),
  solid: [
    await play({ framerate: 60, settings: {} }, 30),
    await play({ framerate: 60, settings: {} }, 60),
    await play({ framerate: 60, settings: {} }, 145),
  ],
};
await unmount(game);
export type Results = typeof results;
show(results);
