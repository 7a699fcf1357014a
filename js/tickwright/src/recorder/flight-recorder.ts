import { Core } from "../core.js";
import { check, TickwrightError } from "../errors.js";
import { type Callbacks, checkBody } from "../rapier/checks.js";
import { indexOf, type Report } from "../rapier/types.js";
import type { Ticker } from "../ticker.js";
import type { AnyWorld, BodyOf } from "../types.js";
import { type Begun, type Clip, clipOf, type Moment } from "./file/clip.js";
import { listening } from "./hooks.js";
import { Journal } from "./journal.js";

/** What a tick in which no time passes counts for, so that such ticks are dropped too. */
const IDLE_TICK = 1 / 60;
/** So many characters fit in the 1,024 bytes that a file has for a name. */
const MAX_NAME = 340;

/**
 * Keeps the last seconds of a game in memory, from its next tick on: all that the game changed, what its hooks
 * answered, and how the bodies moved. Ticks that are rolled back leave it.
 *
 * ```ts
 * const recorder = new FlightRecorder(ticker, 10);
 * // When something has gone wrong:
 * const file = await recorder.clip()?.toBytes();
 * ```
 */
export class FlightRecorder<W extends AnyWorld = AnyWorld> {
  readonly #core: Core;
  readonly #seconds: number;
  /** Read at the start, since rapier.js may not answer after a panic. */
  readonly #engine: string;
  /** By a body's handle, with the tick after which each was given. */
  readonly #names = new Map<number, { name: string; tick: number }>();
  #journal: Journal | undefined;
  /** The first has a keyframe. */
  #moments: Moment[] = [];
  /** The tick that is being run. */
  #begun: Begun | undefined;
  #isStopped = false;

  /** @param seconds how much to keep, up to 3,600. It keeps at most half as much again. */
  constructor(ticker: Ticker<W>, seconds: number) {
    const core = (this.#core = Core.of(ticker));
    const valid = typeof seconds === "number" && seconds > 0 && seconds <= 3600;
    check(valid, "seconds", "a number above zero, and at most 3600", seconds);
    if (core.observer)
      throw new TickwrightError("this ticker has a FlightRecorder already: stop that one first");
    [this.#seconds, this.#engine] = [seconds, core.mirror.build.rapier.version()];
    core.observer = {
      beforeTick: (callbacks) => this.#begin(callbacks),
      afterTick: (report) => this.#end(report),
    };
  }

  /** Names a body for the command and the playground. */
  name(body: BodyOf<W>, name: string): void {
    const core = this.#core.usable();
    check(typeof name === "string", "name", "a string", name);
    this.#names.set(checkBody(core.mirror.world, body).handle, {
      name: name.slice(0, MAX_NAME),
      tick: core.ticks,
    });
  }

  /** What it holds now. After a tick that threw, that has the changes which led to it too. None before its first tick. */
  clip(): Clip | undefined {
    if (!this.#journal) return undefined;
    return clipOf({
      dimensions: this.#core.mirror.space.dimensions,
      engine: this.#engine,
      gaps: [...this.#journal.gaps],
      names: [...this.#names].map(([handle, { name }]) => [handle, name]),
      moments: this.#moments.slice(),
      unfinished: this.#begun,
    });
  }

  /** Stops recording. It keeps what it holds. */
  stop(): void {
    if (!this.#isStopped) this.#core.observer = this.#core.mirror.onEdit = undefined;
    this.#isStopped = true;
  }

  #begin(callbacks: Callbacks): Callbacks {
    const { mirror, settings, ticks } = this.#core;
    const place = ticks - (this.#moments.at(0)?.number ?? NaN);
    if (!this.#journal || this.#begun || !(place >= 0 && place < this.#moments.length)) {
      this.#journal = new Journal(mirror);
      const { motions } = this.#journal.changes(settings);
      this.#moments = [{ number: ticks, time: 0, keyframeTime: 0, keyframe: this.#journal.keyframe() }];
      // A keyframe lacks the targets of kinematic bodies.
      this.#begun = { edits: [], removed: [], motions, answers: callbacks.hooks && [] };
    } else {
      // The journal has seen the ticks that were rolled back, so their edits stay, and the next changes undo them.
      const undone = this.#moments.splice(place + 1).flatMap(({ tick }) => tick ?? []);
      for (const { moved } of undone)
        for (const handle of moved.handles) this.#journal.motions.stir(indexOf(handle), true);
      const changes = this.#journal.changes(settings);
      const all = [...undone, changes];
      const [edits, removed] = [all.flatMap((one) => one.edits), all.flatMap((one) => one.removed)];
      this.#begun = { edits, removed, motions: changes.motions, answers: callbacks.hooks && [] };
    }
    const { answers } = this.#begun;
    return callbacks.hooks && answers
      ? { ...callbacks, hooks: listening(callbacks.hooks, answers) }
      : callbacks;
  }

  #end({ steps }: Report): void {
    const [journal, begun, moments, seconds] = [this.#journal, this.#begun, this.#moments, this.#seconds];
    if (!journal || !begun) return;
    this.#begun = undefined;
    const { mirror, ticks } = this.#core;
    const last = moments[moments.length - 1];
    const time = last.time + (mirror.parameters.numbers[0] || IDLE_TICK);
    const tick = { ...begun, steps, moved: journal.motions.update() };
    // Half of what is kept bounds the excess. A long recording has one every ten seconds, or sixteen in all.
    const interval = Math.max(Math.min(seconds / 2, 10), seconds / 16);
    const isDue = time - last.keyframeTime >= interval;
    const keyframe = isDue ? journal.keyframe() : undefined;
    moments.push({ number: ticks, time, tick, keyframe, keyframeTime: isDue ? time : last.keyframeTime });
    while (time - moments[0].time >= seconds + interval) {
      const next = moments.findIndex((moment, place) => place > 0 && moment.keyframe);
      if (next < 0 || time - moments[next].time < seconds) break;
      moments.splice(0, next);
      this.#forgetNames();
    }
  }

  /** Of the bodies that were gone before the first tick that is kept. */
  #forgetNames(): void {
    const [{ number, keyframe }] = this.#moments;
    const present = new Set(keyframe?.states.handles);
    for (const [handle, { tick }] of this.#names)
      if (tick < number && !present.has(handle)) this.#names.delete(handle);
  }
}
