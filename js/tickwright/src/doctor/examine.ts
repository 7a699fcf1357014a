import { Core } from "../core.js";
import { check, checkFunction, checkKeys, checkLength } from "../errors.js";
import { indexOf, type RigidBody, type World } from "../rapier/types.js";
import type { Ticker } from "../ticker.js";
import type { AnyWorld, HooksOf } from "../types.js";
import type { Diagnosis } from "./diagnosis.js";
import type { DoctorOptions } from "./doctor.js";
import { proved } from "./fixes/proofs.js";
import { checkSilence, unproved } from "./ranking.js";
import { Trial } from "./trial/trial.js";

/** What `examine` may be told of the game. */
export interface ExamineOptions<W extends AnyWorld> extends Omit<DoctorOptions<W>, "silence"> {
  /** Rules to leave out. */
  readonly silence?: readonly Diagnosis["rule"][];
  /** How long each run lasts, in the game's time. Default: 10. */
  readonly seconds?: number;
  /** Whether fixes are tried. Default: true. */
  readonly prove?: boolean;
  /**
   * The game's part of each tick, such as forces and kinematic targets. It must act on the `copy` that it is given, where
   * `copy.getRigidBody(body.handle)` is a body's twin. Each run has a new copy, and starts at a `time` of zero seconds.
   */
  readonly onTick?: (copy: W, time: number) => void;
  /** The game's hooks. They get the copy's handles, which are the game's own. */
  readonly hooks?: HooksOf<W>;
}

/**
 * Watches a copy of the world run, and tries fixes for what it finds on more copies. It gives the findings, the gravest
 * first, and leaves the world as it was. It can take many seconds, so it is for development.
 */
export function examine<W extends AnyWorld>(
  ticker: Ticker<W>,
  options: ExamineOptions<W> = {},
): Diagnosis<W>[] {
  const core = Core.of(ticker);
  checkKeys("options", options, ["layers", "name", "silence", "seconds", "prove", "onTick", "hooks"]);
  const { name = ({ handle }: RigidBody) => `body ${indexOf(handle)}`, onTick = () => undefined } = options;
  const { layers, silence = [], seconds = 10, prove = true } = options;
  checkFunction("name", name);
  checkFunction("onTick", onTick);
  checkSilence(silence);
  checkLength("seconds", seconds);
  checkLength("world.timestep", core.mirror.world.timestep);
  check(typeof prove === "boolean", "prove", "true or false", prove);

  const trial = new Trial(core, {
    layers,
    silence,
    seconds,
    name: name as (body: RigidBody) => string,
    onTick: onTick as unknown as (copy: World, time: number) => void,
    hooks: options.hooks,
  });
  const first = trial.watch([]);
  return (prove ? proved(trial, first) : first.findings.map(unproved)) as unknown as Diagnosis<W>[];
}
