// Plays a scene on the ticker, and holds what it measures to the scene's bounds.

import { type Policy, type Report, Ticker } from "tickwright";
import { Game } from "./game.js";
import type { Expectation, Scene } from "./scene.js";
import { lifted } from "./space.js";

/** A message for each expectation that the scene does not meet. */
export function unmet(scene: Scene, policy?: Policy): string[] {
  const game = new Game(scene);
  const ticker = new Ticker(game.space.rapier, game.world, { policy });
  const samples = scene.expect.map((): number[] => []);
  for (let tick = 0; tick < scene.settings.ticks; tick++) {
    game.prepare(tick);
    const report = ticker.tick();
    for (const [index, expected] of scene.expect.entries()) {
      if (tick >= (expected.from ?? 0)) samples[index].push(...measure(expected, game, report));
    }
  }
  ticker.free();
  game.world.free();
  return scene.expect.flatMap((expected, index) => judge(expected, samples[index]));
}

/** The quantity after one tick: a sample for the tick, for each body, or for each pair. */
function measure({ expect: quantity, of, against }: Expectation, game: Game, report: Report): number[] {
  const bodies = game.named(of);
  switch (quantity) {
    case "x":
    case "y":
    case "z":
      return bodies.map((body) => game.inScene(body.translation())[quantity]);
    case "velocity_x":
      return bodies.map((body) => game.inScene(body.linvel()).x);
    case "velocity_y":
      return bodies.map((body) => body.linvel().y);
    case "speed":
      return bodies.map((body) => lifted(body.linvel()).length());
    case "disabled":
      return bodies.map((body) => Number(!body.isEnabled()));
    case "overlap":
      return bodies.flatMap((a) =>
        game.named(against).map((b) => -(a.collider(0).contactCollider(b.collider(0), 0)?.distance ?? 0)),
      );
    case "cut":
      return [Number(report.steps > 1)];
    case "whole_world":
      return [Number(report.wholeWorld)];
  }
}

function judge(expected: Expectation, samples: number[]): string[] {
  const { of = "the tick", take = "each", min = -Infinity, max = Infinity } = expected;
  const what = `${expected.expect} of ${of} (${take})`;
  if (samples.length === 0 || !samples.every(Number.isFinite)) return [`${what} is missing or not finite`];
  const highest = samples.reduce((a, b) => Math.max(a, b));
  const sum = samples.reduce((a, b) => a + b);
  const [low, high] = {
    each: [samples.reduce((a, b) => Math.min(a, b)), highest],
    highest: [highest, highest],
    sum: [sum, sum],
  }[take];
  if (low < min) return [`${what} is ${low}, under ${min}`];
  return high > max ? [`${what} is ${high}, over ${max}`] : [];
}
