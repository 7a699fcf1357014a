import { check, TickwrightError } from "./errors.js";
import { Sensors } from "./events/sensors.js";
import { Timeline } from "./events/timeline.js";
import { Touches } from "./events/touches.js";
import { Mirror } from "./mirror/mirror.js";
import { type Callbacks, checkRapier, checkTimestep, checkWorld } from "./rapier/checks.js";
import { rewindWorld, type SavedWorld, saveWorld } from "./rapier/rewind.js";
import { Solver } from "./rapier/solver.js";
import { spaceOf } from "./rapier/space.js";
import { indexOf, type Report, type RigidBody, type TickEvent, type World } from "./rapier/types.js";
import { MOVED, Watch } from "./rapier/watch.js";
import { changed, DEFAULTS, type Settings } from "./settings.js";
import { Rules } from "./stepping/rules.js";
import { takeTick } from "./stepping/tick.js";
import type { Snapshot } from "./types.js";
import { Clock } from "./wasm/clock.js";
import { loaded } from "./wasm/module.js";
import * as Row from "./wasm/row.js";
import { Scene } from "./wasm/scene.js";

interface Saved {
  readonly world: SavedWorld;
  readonly touches: Touches;
  readonly sensors: Sensors;
  readonly lastReport: Report | undefined;
}

const cores = new WeakMap<object, Core>();

/** Frees what a ticker holds in WebAssembly if the game drops it without calling `free`. */
const forgotten = new FinalizationRegistry<{ free(): void }[]>((parts) => {
  for (const part of parts) part.free();
});

/** A ticker's workings, which the doctor and the netcode reach too. */
export class Core {
  readonly mirror: Mirror;
  readonly clock: Clock;
  settings: Settings;
  ticks = 0;
  lastReport: Report | undefined;
  /** How far into the last tick to draw. */
  blend = 1;
  touches = new Touches();
  sensors = new Sensors();
  /** Events of a replay, for the next report. */
  late: TickEvent[] = [];
  /** The queue and hooks of the tick that is being run. */
  callbacks: Callbacks = {};
  readonly #solver: Solver;
  readonly #bodies: World["bodies"];
  readonly #saved = new WeakMap<Snapshot, Saved>();
  #furthest = 0;
  #freed = false;
  #busy = false;

  /** The workings of a ticker that may still be used. */
  static of(ticker: unknown): Core {
    const core = cores.get(ticker as object);
    check(core !== undefined, "ticker", "a Ticker", ticker);
    return core.usable();
  }

  constructor(ticker: object, module: unknown, game: unknown, settings: Partial<Settings>) {
    loaded();
    const rapier = checkRapier(module);
    const world = checkWorld(game, rapier);
    const space = spaceOf(world);
    this.settings = changed(DEFAULTS, settings);
    this.#solver = Solver.of(rapier, space);
    this.#bodies = world.bodies;
    this.clock = new Clock();
    this.mirror = new Mirror(rapier, space, world, new Scene(space.dimensions), Watch.of(world));
    cores.set(ticker, this);
    forgotten.register(this, [this.clock, this.mirror.scene], this);
  }

  usable(): this {
    if (this.#freed) throw new TickwrightError("this ticker has been freed: make a new Ticker");
    if (checkWorld(this.mirror.world).bodies !== this.#bodies) {
      throw new TickwrightError("the ticker's world has been replaced: make a new Ticker for the new one");
    }
    return this;
  }

  /** Runs something that may not be entered again from the game's callbacks. */
  alone<T>(call: string, work: () => T): T {
    if (this.#busy)
      throw new TickwrightError(
        `${call} was called from inside a tick: call it before or after tick or advance`,
      );
    this.#busy = true;
    try {
      return work();
    } finally {
      this.#busy = false;
    }
  }

  free(): void {
    if (this.#freed) return;
    this.#freed = true;
    forgotten.unregister(this);
    this.clock.free();
    this.mirror.scene.free();
  }

  rules(): Rules {
    checkTimestep(this.mirror.world);
    return new Rules(this.mirror, this.#solver, this.settings, this.callbacks);
  }

  tick(): Report {
    const timeline = new Timeline(this.ticks + 1);
    const { run, wholeWorld } = takeTick(this.mirror, this.rules(), {
      touches: this.touches,
      sensors: this.sensors,
      timeline,
    });
    const tick = ++this.ticks;
    const replayed = tick <= this.#furthest;
    this.#furthest = Math.max(this.#furthest, tick);
    const { steps, cuts, capped } = run;
    return (this.lastReport = {
      tick,
      steps,
      cuts,
      capped,
      wholeWorld,
      replayed,
      events: this.late.splice(0).concat(timeline.inOrder()),
    });
  }

  /** The numbers of the pose to draw. They last until the next call. */
  drawn(body: RigidBody): Float32Array {
    const { mirror } = this;
    const index = indexOf(body.handle);
    const moved =
      !mirror.isCurrent || mirror.bodies[index]?.body !== body || mirror.watch.bodies.peek(index) & MOVED;
    if (!moved && this.blend < 1) return mirror.scene.drawn(index, this.blend);
    const pose = new Float32Array(Row.POSE_LENGTH);
    mirror.space.readPose(body, pose, 0);
    return pose;
  }

  save(): Snapshot {
    const world = saveWorld(this.mirror.world);
    const snapshot = Object.freeze({ tick: this.ticks, bytes: world.bytes });
    this.#saved.set(snapshot, {
      world,
      touches: this.touches.copy(),
      sensors: this.sensors.copy(),
      lastReport: this.lastReport,
    });
    return snapshot;
  }

  restore(snapshot: Snapshot): void {
    const saved = this.#saved.get(snapshot);
    const fix =
      "what this ticker's save() gave (for bytes, use RAPIER.World.restoreSnapshot and a new Ticker)";
    check(saved !== undefined, "snapshot", fix, snapshot);
    const { rapier, world, watch } = this.mirror;
    if (!rewindWorld(rapier, world, saved.world)) {
      throw new TickwrightError(
        "the snapshot's bytes were written to or transferred: send or edit a copy of them",
      );
    }
    world.colliders.forEach((collider) => {
      collider.clearShapeCache();
    });
    watch.reader = undefined;
    this.ticks = snapshot.tick;
    this.lastReport = saved.lastReport;
    this.touches = saved.touches.copy();
    this.sensors = saved.sensors.copy();
  }
}
