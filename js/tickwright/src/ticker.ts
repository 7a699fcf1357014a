import { Core } from "./core.js";
import { check, checkFunction } from "./errors.js";
import { checkBody, checkCallbacks } from "./rapier/checks.js";
import { TUNED } from "./rapier/watch.js";
import { BODY_DEFAULTS, type BodySettings, changed, changedForBody, type Settings } from "./settings.js";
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
  Touch,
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
   * Runs one tick of `world.timestep`. It takes what `world.step` does. The report's events need no queue.
   */
  tick(eventQueue?: QueueOf<W>, hooks?: HooksOf<W>): Report<W> {
    const core = this.#core.usable();
    return core.alone("tick", () => {
      core.callbacks = checkCallbacks(core.mirror.build, eventQueue, hooks);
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
      const { build, world } = core.mirror;
      core.callbacks = checkCallbacks(build, eventQueue, hooks);
      const play = (number: number) => onTick?.({ number, dt: world.timestep, lastReport: this.lastReport });
      return core.frame(seconds, play) as Frame as Frame<W>;
    });
  }

  /**
   * Where to draw a body: after `advance`, between its last two poses. A body that was spawned or moved by the
   * game is never drawn on the way there.
   */
  pose(body: BodyOf<W>): Pose<W> {
    const core = this.#core.idle();
    const { space, world } = core.mirror;
    const numbers = core.drawn(checkBody(world, body));
    return {
      translation: space.vector(numbers, Row.TRANSLATION),
      rotation: space.rotation(numbers, Row.ROTATION),
    } as Pose as Pose<W>;
  }

  /** Whether two bodies touch, by the events so far. A hook may ask, and is answered as before its tick. */
  touching(a: BodyOf<W>, b: BodyOf<W>): boolean {
    const core = this.#core.usable();
    const { world } = core.mirror;
    return core.touching(checkBody(world, a, "a"), checkBody(world, b, "b"));
  }

  /** The touch between two bodies after the last tick, if there is one. Its sides are in either order. */
  touch(a: BodyOf<W>, b: BodyOf<W>): Touch<W> | undefined {
    const core = this.#core.idle();
    const { world } = core.mirror;
    return core.touches([checkBody(world, a, "a"), checkBody(world, b, "b")]).at(0) as Touch | undefined as
      Touch<W> | undefined;
  }

  /**
   * What touches what after the last tick, and how hard. Use it in place of rapier.js's narrow phase, which does not hold the
   * impulses of a cut tick.
   */
  touches(): Touch<W>[] {
    return this.#core.idle().touches() as Touch[] as Touch<W>[];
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
    core.forgetUnwantedTouches();
  }

  /** Changes some of a body's settings, and keeps the rest. */
  setBodySettings(body: BodyOf<W>, changes: Partial<BodySettings>): void {
    const { mirror } = this.#core.usable();
    const own = checkBody(mirror.world, body);
    mirror.bodySettings.set(own, changedForBody(mirror.bodySettings.get(own) ?? BODY_DEFAULTS, changes));
    mirror.watch.bodies.add(own.handle, TUNED);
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

  /** Saves the world, the settings, the tick's number and what touches what. */
  save(): Snapshot {
    return this.#core.idle().save();
  }

  /**
   * Goes to a snapshot as to a checkpoint: later ticks and their events are new. It works in place, so the game's bodies,
   * colliders, joints and controllers stay valid, and those removed since the save are back. Body settings go back too. The
   * ticker's own settings and the clock stay as they are.
   */
  restore(snapshot: Snapshot): void {
    const core = this.#core.usable();
    core.alone("restore", () => core.restore(snapshot, false));
  }

  /**
   * As `restore`, to run ticks again that the player has seen. Their reports and events say whether they are `replayed`. The
   * ticker's settings go back too, so that those ticks have the same bits.
   */
  rollBack(snapshot: Snapshot): void {
    const core = this.#core.usable();
    core.alone("rollBack", () => core.restore(snapshot, true));
  }

  /** Frees what the ticker holds in WebAssembly. The world is the game's to free. */
  free(): void {
    this.#core.alone("free", () => {
      this.#core.free();
    });
  }
}
