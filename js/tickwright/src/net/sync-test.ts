import { Core } from "../core.js";
import { checkCount, checkFunction, checkKeys } from "../errors.js";
import type { Report } from "../rapier/types.js";
import type { Ticker } from "../ticker.js";
import type { AnyWorld, BodyOf, Snapshot } from "../types.js";
import * as Row from "../wasm/row.js";
import { stateHash } from "./hash.js";
import { STATE_AT, stateWords, WORDS } from "./words.js";

/** How `syncTest` plays the game. */
export interface SyncTestOptions<State> {
  /** How many ticks to run. Default: 600. */
  readonly ticks?: number;
  /** How many ticks to roll back after each. Default: 4. */
  readonly depth?: number;
  /** Runs the game's tick of this number, and must end with one `ticker.tick()`. Default: that call alone. */
  readonly tick?: (number: number) => void;
  /** Copy and put back whatever state the game keeps outside the world. */
  readonly game?: { save(): State; restore(state: State): void };
}

/** The first thing that came out another way the second time. */
export interface Desync<W extends AnyWorld = AnyWorld> {
  readonly tick: number;
  /** `"bodies"` means that the sets of bodies differ, and `"report"` that only steps or events do. */
  readonly field: "bodies" | "sleep" | "translation" | "rotation" | "velocity" | "spin" | "report";
  readonly body: BodyOf<W> | undefined;
}

/** What `syncTest` found. */
export interface SyncTestResult<W extends AnyWorld = AnyWorld> {
  readonly rollbacks: number;
  /** Of the world as it was left. */
  readonly hash: string;
  /** Missing if every replay matched. */
  readonly desync: Desync<W> | undefined;
}

interface Moment<State> {
  readonly snapshot: Snapshot;
  readonly game: State | undefined;
  readonly words: Uint32Array;
  readonly report: string;
}

/**
 * Plays the game, and after every tick rolls back and runs forward again. It stops at the first desync, which is
 * most often state that the game keeps and does not save.
 */
export function syncTest<W extends AnyWorld, State = undefined>(
  ticker: Ticker<W>,
  options: SyncTestOptions<State> = {},
): SyncTestResult<W> {
  const core = Core.of(ticker);
  checkKeys("options", options, ["ticks", "depth", "tick", "game"]);
  const { ticks = 600, depth = 4, tick = () => ticker.tick(), game } = options;
  checkCount("ticks", ticks, 1, 2 ** 31);
  checkCount("depth", depth, 1, 1000);
  checkFunction("tick", tick);
  if (game !== undefined)
    for (const name of ["save", "restore"] as const)
      checkFunction(`game.${name}`, Reflect.get(Object(game), name));

  const { world } = core.mirror;
  const moment = (): Moment<State> => ({
    snapshot: ticker.save(),
    game: game?.save(),
    words: stateWords(world),
    report: digest(core.lastReport),
  });
  const play = () => {
    const number = core.ticks + 1;
    tick(number);
    checkCount("the number of ticks that `tick` runs", core.ticks + 1 - number, 1, 1);
  };
  const recent = [moment()];
  for (let rollbacks = 1; rollbacks <= ticks; rollbacks++) {
    play();
    recent.push(moment());
    if (recent.length > depth + 1) recent.shift();
    ticker.rollBack(recent[0].snapshot);
    game?.restore(recent[0].game as State);
    for (let place = 1; place < recent.length; place++) {
      play();
      const [first, second] = [recent[place], (recent[place] = moment())];
      const found = difference(first, second);
      if (!found) continue;
      const body = world.bodies.getAll().at(found.place ?? Infinity) as BodyOf<W> | undefined;
      return { rollbacks, hash: stateHash(world), desync: { tick: core.ticks, field: found.field, body } };
    }
  }
  return { rollbacks: ticks, hash: stateHash(world), desync: undefined };
}

function digest(report: Report | undefined): string {
  const events = report?.events.map(({ kind, a, b, impulse }) => [
    kind,
    a.collider.handle,
    b.collider.handle,
    impulse,
  ]);
  return JSON.stringify([report?.steps, events]);
}

function difference(
  first: Moment<unknown>,
  second: Moment<unknown>,
): { field: Desync["field"]; place?: number } | undefined {
  if (first.words.length !== second.words.length) return { field: "bodies" };
  const at = first.words.findIndex((word, index) => word !== second.words[index]);
  if (at < 0) return first.report === second.report ? undefined : { field: "report" };
  const starts = {
    spin: Row.SPIN,
    velocity: Row.VELOCITY,
    rotation: Row.ROTATION,
    translation: Row.TRANSLATION,
    sleep: -1,
  };
  const field = Object.entries(starts).find(([, start]) => at % WORDS >= STATE_AT + start)?.[0] ?? "bodies";
  return { field: field as Desync["field"], place: Math.floor(at / WORDS) };
}
