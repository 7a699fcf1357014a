import { Core } from "./core.js";
import { check, checkFunction, checkKeys } from "./errors.js";
import { Sensors } from "./events/sensors.js";
import { Touches } from "./events/touches.js";
import { checkBody, checkCallbacks, checkTimestep } from "./rapier/checks.js";
import { indexOf } from "./rapier/types.js";
import { EDITED } from "./rapier/watch.js";
import { type BodySettings, CCD_MODES, changed, type Settings } from "./settings.js";
import type {
  AnyWorld,
  BodyOf,
  Frame,
  HooksOf,
  Pose,
  QueueOf,
  RapierModule,
  Report,
  Snapshot,
  Tick,
} from "./types.js";
import * as Row from "./wasm/row.js";

/**
 * Owns the tick of a rapier.js world, in 2D or 3D. A tick takes one step, unless a pair closes faster than one
 * step's contacts can hold; it is cut finer only where and while one does.
 *
 * ```ts
 * await init();
 * const ticker = new Ticker(RAPIER, world);
 * ticker.tick(); // in place of world.step()
 * ```
 */
export class Ticker<W extends AnyWorld = AnyWorld> {
  /** The game's own world. */
  readonly world: W;
  readonly #core: Core;

  /** @param rapier the game's own rapier.js module, which made `world`. */
  constructor(rapier: RapierModule, world: W, settings: Partial<Settings> = {}) {
    this.#core = new Core(this, rapier, world, settings);
    this.world = world;
  }

  /**
   * Runs one tick of `world.timestep`. It takes what `world.step` does, but a queue must be made with
   * `new EventQueue(false)`. The report's events need no queue.
   */
  tick(eventQueue?: QueueOf<W>, hooks?: HooksOf<W>): Report<W> {
    const core = this.#core.usable();
    return core.alone("tick", () => {
      core.callbacks = checkCallbacks(core.mirror.rapier, core.mirror.space, eventQueue, hooks);
      const report = core.tick();
      core.blend = 1;
      return report as Report as Report<W>;
    });
  }

  /**
   * Takes a frame's time in seconds and runs the ticks that are due. A time that is negative or not finite counts
   * as zero.
   *
   * @param onTick runs once before each tick, however it is cut: for inputs, forces and kinematic targets.
   */
  advance(
    seconds: number,
    onTick?: (tick: Tick<W>) => void,
    eventQueue?: QueueOf<W>,
    hooks?: HooksOf<W>,
  ): Frame<W> {
    const core = this.#core.usable();
    check(typeof seconds === "number", "seconds", "the frame's time as a number of seconds", seconds);
    if (onTick !== undefined) checkFunction("onTick", onTick);
    return core.alone("advance", () => {
      const { rapier, space, world } = core.mirror;
      core.callbacks = checkCallbacks(rapier, space, eventQueue, hooks);
      const { ticks, dropped, blend } = core.clock.advance(
        seconds,
        checkTimestep(world),
        core.settings.maxTicksPerFrame,
      );
      const reports: Report<W>[] = [];
      while (reports.length < ticks) {
        onTick?.({ number: core.ticks + 1, dt: world.timestep, lastReport: this.lastReport });
        reports.push(core.usable().tick() as Report as Report<W>);
      }
      core.blend = blend;
      return { reports, events: reports.flatMap((report) => report.events), blend, dropped };
    });
  }

  /**
   * Where to draw a body: after `advance`, between its last two poses. A body that was spawned or moved by the
   * game is never drawn on the way there.
   */
  pose(body: BodyOf<W>): Pose<W> {
    const core = this.#core.usable();
    const { space, world } = core.mirror;
    const numbers = core.drawn(checkBody(world, body));
    return {
      translation: space.vector(numbers, Row.TRANSLATION),
      rotation: space.rotation(numbers, Row.ROTATION),
    } as Pose as Pose<W>;
  }

  /** Whether two bodies touch, by the events so far. */
  touching(a: BodyOf<W>, b: BodyOf<W>): boolean {
    const { mirror, touches } = this.#core.usable();
    const bodies = [checkBody(mirror.world, a, "a"), checkBody(mirror.world, b, "b")];
    const touch = touches.between(indexOf(a.handle) * 2, indexOf(b.handle) * 2);
    return touch !== undefined && bodies.every((body) => body === touch.a.body || body === touch.b.body);
  }

  /** How many ticks have run. */
  get ticks(): number {
    return this.#core.ticks;
  }

  /** What the last tick did, if one has run. */
  get lastReport(): Report<W> | undefined {
    return this.#core.lastReport as Report as Report<W> | undefined;
  }

  /** The settings in force, frozen. Change them with `setSettings`. */
  get settings(): Settings {
    return this.#core.settings;
  }

  /** Changes some settings, and keeps the rest. */
  setSettings(changes: Partial<Settings>): void {
    const core = this.#core.usable();
    core.settings = changed(core.settings, changes);
    if (!core.settings.events) [core.touches, core.sensors] = [new Touches(), new Sensors()];
  }

  /** Changes some of a body's settings, and keeps the rest. */
  setBodySettings(body: BodyOf<W>, changes: Partial<BodySettings>): void {
    const { mirror } = this.#core.usable();
    const own = checkBody(mirror.world, body);
    checkKeys("the body's settings", changes, ["ccd"]);
    if (changes.ccd === undefined) return;
    check(CCD_MODES.includes(changes.ccd), "ccd", '"all", "level" or "off"', changes.ccd);
    mirror.ccd.set(own, changes.ccd);
    mirror.watch.bodies.add(own.handle, EDITED);
  }

  /** Game seconds in a real one. Ticks keep their length, so the game stays the same. */
  get timeScale(): number {
    return this.#core.clock.scale;
  }

  set timeScale(scale: number) {
    check(Number.isFinite(scale) && scale >= 0, "timeScale", "a finite number, zero or more", scale);
    this.#core.clock.scale = scale;
  }

  /** Whether `advance` lets time pass it by. That time is not caught up. */
  get paused(): boolean {
    return this.#core.clock.paused;
  }

  set paused(paused: boolean) {
    check(typeof paused === "boolean", "paused", "true or false", paused);
    this.#core.clock.paused = paused;
  }

  /** Has the next `advance` run one more tick, in a pause too. */
  requestTick(): void {
    this.#core.usable().clock.requestTick();
  }

  /** Saves the world, the tick's number and what touches what. */
  save(): Snapshot {
    return this.#core.usable().save();
  }

  /**
   * Rolls the world back in place: the game's bodies, colliders, joints and controllers stay valid, and those
   * removed since the save are back. Settings and the clock stay as they are.
   */
  restore(snapshot: Snapshot): void {
    const core = this.#core.usable();
    core.alone("restore", () => {
      core.restore(snapshot);
    });
  }

  /** Frees what the ticker holds in WebAssembly. The world is the game's to free. */
  free(): void {
    this.#core.alone("free", () => {
      this.#core.free();
    });
  }
}
