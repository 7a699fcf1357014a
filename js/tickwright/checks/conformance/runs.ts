// Plays a scene in one way, and measures what its bodies do. It follows `tests/common/laws/runs.rs` in the library.

import type { Vector3 } from "three";
import { type Policy, type Report, Ticker } from "tickwright";
import { Game } from "./game.js";
import { afterRapiersStep, read, type Reading } from "./readings.js";
import type { Laws, Scene } from "./scene.js";
import { lifted } from "./space.js";

/** In joules. A smaller gain in a tick is counted without asking whether Rapier's step has it too. */
const SMALL_GAIN = 0.05;
/** A joint's gap is the ticker's doing if it is wider than after Rapier's step by this factor. */
const WIDER = 1.001;
/** In metres. A body has leaked once its centre is this far past a surface. */
const THROUGH = 0.1;
/** In metres. A body this near the level's edge may have gone round it, and no longer counts. */
const EDGE = 6;

export type Runner = "rapier" | "rapier with CCD flags" | "small steps" | "ticker";

export interface Outcome {
  /** The most that the energy rose from any earlier low, leaving out what the game put in. */
  energyGained: number;
  /** Of all the bodies but the bystanders, in newtons. */
  weight: number;
  /** The widest gap between a joint's anchors. */
  stretch: number;
  /** The first body that went through the floor or a wall. */
  leak?: string;
  /** Each bystander's state after each tick. */
  bystanders: { place: Vector3; velocity: Vector3 }[];
}

/** One tick of a run. */
interface Played {
  readonly before: Reading;
  readonly after: Reading;
  readonly report?: Report;
  /** What Rapier's step does from the same start. Only the run that is on trial has that excuse. */
  readonly rapiers?: (fresh: boolean) => Reading;
  /** The indices of the bodies that took more than one step. */
  readonly cut: ReadonlySet<number>;
}

export function run(scene: Scene, laws: Laws, runner: Runner, policy?: Policy): Outcome {
  const { hz, ticks, gravity } = scene.settings;
  const game = new Game(scene);
  const settings = {
    policy: runner === "small steps" ? (`fixed:${laws.small_steps / hz}` as const) : policy,
  };
  const isTicked = runner === "ticker" || runner === "small steps";
  const ticker = isTicked ? new Ticker(game.space.rapier, game.world, settings) : undefined;
  const outcome: Outcome = { energyGained: 0, weight: 0, stretch: 0, bystanders: [] };
  const findLeak = leakFinder(game, laws);
  let surplus = 0;
  let last: Played | undefined;
  for (let tick = 0; tick < ticks; tick++) {
    game.prepare(tick);
    if (runner === "rapier with CCD flags") game.bodies.forEach((body) => body.enableCcd(true));
    const played = play(game, ticker, runner === "ticker");
    const { before, after, rapiers } = played;

    const isDriven = scene.driven.some(({ driven: [from, to] }) => from <= tick && tick <= to + 1);
    surplus = isDriven ? 0 : Math.max(0, surplus + energyGained(played, last));
    outcome.energyGained = Math.max(outcome.energyGained, surplus);
    const isWidest = after.stretch > Math.max(outcome.stretch, before.stretch);
    if (isWidest && (!rapiers || after.stretch > rapiers(false).stretch * WIDER))
      outcome.stretch = after.stretch;
    for (const body of game.named("bystander")) {
      outcome.bystanders.push({ place: lifted(body.translation()), velocity: lifted(body.linvel()) });
    }
    outcome.leak ??= findLeak(played, tick);
    last = played;
  }
  outcome.weight = read(game).players.reduce((sum, { mass }) => sum + mass * gravity, 0);
  ticker?.free();
  game.world.free();
  return outcome;
}

function play(game: Game, ticker: Ticker | undefined, isOnTrial: boolean): Played {
  const before = read(game);
  const start = isOnTrial ? game.world.takeSnapshot() : undefined;
  const report = ticker?.tick();
  if (!ticker) game.world.step();
  const after = read(game);
  let plain: Reading | undefined;
  const rapiers =
    start &&
    ((fresh: boolean) =>
      fresh ? afterRapiersStep(game, start, true) : (plain ??= afterRapiersStep(game, start, false)));
  // A report does not list the bodies of its groups. They are the ones that end otherwise than after Rapier's step.
  const cut =
    rapiers && report && report.steps > 1
      ? after.players.filter(
          ({ energy }, i) => report.wholeWorld || energy !== rapiers(false).players[i].energy,
        )
      : [];
  return { before, after, report, rapiers, cut: new Set(cut.map(({ index }) => index)) };
}

/** The energy that a tick added, less what Rapier's step would have. */
function energyGained({ before, after, rapiers, cut }: Played, last?: Played): number {
  // For the bodies that were cut and for the rest apart: Rapier's step may add to one what it takes from the other.
  const gains = ({ players }: Reading) => {
    const sums = { cut: 0, rest: 0 };
    for (const [i, { index, energy }] of players.entries()) {
      sums[cut.has(index) || last?.cut.has(index) ? "cut" : "rest"] += energy - before.players[i].energy;
    }
    return sums;
  };
  const ours = gains(after);
  const gain = ours.cut + ours.rest;
  if (!rapiers || !(gain > SMALL_GAIN)) return gain;
  const plain = gains(rapiers(false));
  const fresh = (last?.report?.steps ?? 1) > 1 ? gains(rapiers(true)).cut : Infinity;
  return Math.max(0, gain - Math.max(0, plain.rest) - Math.max(0, Math.min(plain.cut, fresh)));
}

/** Gives a function to call after each tick, which names a body that has gone through the floor or a wall. */
function leakFinder(game: Game, { wall, reach }: Laws): (played: Played, tick: number) => string | undefined {
  // The bodies whose centres are past a surface, and those that no longer count: over a wall, or let through by Rapier.
  const [out, gone] = [new Set<number>(), new Set<number>()];
  const isOut = ({ x, y }: Vector3, by: number) => Math.abs(x) > wall + by || y < -by;
  return ({ after, report, rapiers }, tick) => {
    for (const [i, { index, centre }] of after.players.entries()) {
      if (centre.toArray().some((part) => Math.abs(part) > reach - EDGE)) {
        gone.add(index);
      } else if (isOut(centre, 0) && !out.has(index)) {
        out.add(index);
        const { handle } = game.bodies[index];
        const isCut = report?.cuts.some(({ a, b }) => a.body?.handle === handle || b.body?.handle === handle);
        if (!isCut && rapiers && isOut(rapiers(false).players[i].centre, 0)) gone.add(index);
      }
      if (!isOut(centre, 0)) {
        out.delete(index);
      } else if (isOut(centre, THROUGH) && !gone.has(index)) {
        const [name, place] = [game.scene.body[index].body, centre.toArray().map((part) => part.toFixed(2))];
        return `the ${name} is at [${place.join(", ")}] in tick ${tick}, past the floor at y = 0 or a wall at x = ±${wall}`;
      }
    }
    return undefined;
  };
}
