import { check, TickwrightError } from "./errors.js";
import { Host } from "./host/host.js";
import type { ColliderEntry } from "./mirror/entries.js";
import { Mirror } from "./mirror/mirror.js";
import { buildOf } from "./rapier/build.js";
import { type Callbacks, checkRapier, checkTimestep, checkWorld } from "./rapier/checks.js";
import { Impacts } from "./rapier/manifolds.js";
import { Queue } from "./rapier/queue.js";
import { rewindWorld, type SavedWorld, saveWorld } from "./rapier/rewind.js";
import { spaceOf } from "./rapier/space.js";
import {
  idParts,
  indexOf,
  type Party,
  type Report,
  type RigidBody,
  type TickEvent,
  type Touch,
  type World,
} from "./rapier/types.js";
import { MOVED, Watch } from "./rapier/watch.js";
import { readReport, readTouches } from "./report.js";
import { type BodySettings, changed, DEFAULTS, type Settings, settingsParts } from "./settings.js";
import type { Frame, Snapshot } from "./types.js";
import { Clock } from "./wasm/clock.js";
import type { List } from "./wasm/list.js";
import { loaded } from "./wasm/module.js";
import * as Row from "./wasm/row.js";

interface Saved {
  readonly world: SavedWorld;
  readonly memory: Memory;
  readonly settings: Settings;
  readonly bodySettings: ReadonlyMap<RigidBody, BodySettings>;
  readonly hasUnseenJoints: boolean;
  /** Those of the last tick, which the memory may name. */
  readonly colliders: readonly (ColliderEntry | undefined)[];
  readonly lastReport: Report | undefined;
}

/** What the kernel remembers of touches and sensors. */
export type Memory = Uint32Array;

/** Sees each tick that is counted, once the mirror has read the game's changes. */
export interface Observer {
  /** Gives the callbacks to run the tick with. */
  beforeTick(callbacks: Callbacks): Callbacks;
  afterTick(report: Report): void;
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
  /** Events of a replay, for the next report. */
  late: TickEvent[] = [];
  /** The queue and hooks of the tick that is being run. */
  callbacks: Callbacks = {};
  observer: Observer | undefined;
  readonly #bodies: World["bodies"];
  readonly #saved = new WeakMap<Snapshot, Saved>();
  /** The latest tick that a rollback has left. */
  #present = 0;
  /** In a tick with hooks: the indices of the bodies that touched before it, in pairs. */
  #touchingBeforeHooks: Uint32Array | undefined;
  #spareQueue: Queue | undefined;
  #freed = false;
  #busy = false;

  /** The workings of a ticker that may still be used. */
  static of(ticker: unknown): Core {
    const core = cores.get(ticker as object);
    check(core !== undefined, "ticker", "a Ticker", ticker);
    return core.idle();
  }

  constructor(ticker: object, module: unknown, game: unknown, settings: Partial<Settings>) {
    loaded();
    const rapier = checkRapier(module);
    const world = checkWorld(game, rapier);
    this.settings = changed(DEFAULTS, settings);
    const build = buildOf(rapier, spaceOf(world));
    this.#bodies = world.bodies;
    this.mirror = new Mirror(build, world, Watch.of(world));
    this.clock = new Clock();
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

  /** For what enters the kernel, which is in mid-step while a hook runs. */
  idle(): this {
    if (!this.mirror.watch.isPaused) return this.usable();
    throw new TickwrightError("this can't be called from a hook: read what the hook needs before the tick");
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
    Impacts.forget(this.mirror.world);
    this.clock.free();
    this.#spareQueue?.game.free();
    this.mirror.scene.free();
  }

  tick(): Report {
    const report = readReport(
      this.mirror,
      this.#runTick(this.ticks + 1),
      this.ticks + 1,
      this.ticks < this.#present,
    );
    this.mirror.parties.endTick();
    this.ticks++;
    this.observer?.afterTick(report);
    return (this.lastReport =
      this.late.length > 0 ? { ...report, events: this.late.splice(0).concat(report.events) } : report);
  }

  /** Runs the ticks that are due after a frame of `seconds`, between two callbacks. */
  frame(seconds: number, before: (tick: number) => void, after?: () => void): Frame<World> {
    const { ticks, dropped, blend } = this.clock.advance(
      seconds,
      checkTimestep(this.mirror.world),
      this.settings.maxTicksPerFrame,
    );
    const reports: Report[] = [];
    while (reports.length < ticks) {
      before(this.ticks + 1);
      reports.push(this.usable().tick());
      after?.();
    }
    this.blend = blend;
    return { reports, events: reports.flatMap((report) => report.events), blend, dropped };
  }

  /** Runs ticks again. The game's queue gets no event twice: only the starts and stops of collisions that they come to in all. */
  replaying<T>(work: () => T): T {
    const [own, { rapier, snapshots }] = [this.callbacks, this.mirror.build];
    if (!own.queue) return work();
    const spare = (this.#spareQueue ??= Queue.of(snapshots, new rapier.EventQueue(false)));
    this.callbacks = { ...own, queue: spare, isPredicted: false };
    try {
      return work();
    } finally {
      this.callbacks = own;
      own.queue.takeBalanceOf(spare);
    }
  }

  /** Goes back to a tick as `restore` does in a rollback, for a caller that moves the bodies back itself. */
  rewind(tick: number, memory: Memory, lastReport: Report | undefined): void {
    this.mirror.scene.call.rollBack(this.mirror.scene.address, tick);
    [this.#present, this.ticks, this.lastReport] = [Math.max(this.#present, this.ticks), tick, lastReport];
    this.setMemory(memory);
  }

  /** Takes another number for the last tick, and leaves the world as it is. */
  skipTo(tick: number): void {
    this.mirror.scene.call.rollBack(this.mirror.scene.address, -1);
    [this.#present, this.ticks, this.lastReport] = [0, tick, undefined];
  }

  /** Runs a tick that is not counted, and gives its events. */
  replayTick(): readonly TickEvent[] {
    return readReport(this.mirror, this.#runTick(0), this.ticks + 1, true).events;
  }

  touching(a: RigidBody, b: RigidBody): boolean {
    const before = this.#touchingBeforeHooks;
    if (!before) return this.touches([a, b]).length > 0;
    const [first, second] = [indexOf(a.handle), indexOf(b.handle)];
    return before.some((index, at) => index === first && before[at ^ 1] === second);
  }

  /** All touches, or the one between two bodies. */
  touches(between?: readonly RigidBody[]): Touch[] {
    const { mirror } = this;
    const { module, call, address } = mirror.scene;
    if (!mirror.isCurrent) mirror.read();
    module.send(between?.flatMap(idParts) ?? []);
    return readTouches(
      mirror,
      module.list(module.with(new Host(mirror, {}), () => call.touches(address, +!between))),
    );
  }

  /** The numbers of the pose to draw. */
  drawn(body: RigidBody): Float32Array {
    const { mirror } = this;
    const { module, call, address } = mirror.scene;
    const index = indexOf(body.handle);
    const moved =
      !mirror.isCurrent || mirror.bodies[index]?.body !== body || mirror.watch.bodies.peek(index) & MOVED;
    if (!moved && this.blend < 1) return module.list(call.drawn(address, index, this.blend)).numbers();
    const pose = new Float32Array(Row.POSE_LENGTH);
    mirror.build.space.readPose(body, pose, 0);
    return pose;
  }

  memory(): Memory {
    const { module, call, address } = this.mirror.scene;
    return module.list(call.save(address)).words();
  }

  /** @param kept pairs that are to go on touching as they do now. */
  setMemory(memory: Memory, kept: readonly { a: Party; b: Party }[] = []): void {
    const { module, call, address } = this.mirror.scene;
    const parts = ({ collider, body }: Party) => [...idParts(collider), ...(body ? idParts(body) : [-1, -1])];
    module.send([memory, kept.length, ...kept.flatMap(({ a, b }) => [...parts(a), ...parts(b)])]);
    call.restore(address);
  }

  save(): Snapshot {
    const { mirror, settings, lastReport } = this;
    const world = saveWorld(mirror.world);
    const snapshot = Object.freeze({ tick: this.ticks, bytes: world.bytes });
    this.#saved.set(snapshot, {
      world,
      memory: this.memory(),
      settings,
      bodySettings: new Map(mirror.bodySettings),
      hasUnseenJoints: mirror.watch.hasUnseenJoints,
      colliders: mirror.colliders.slice(),
      lastReport,
    });
    return snapshot;
  }

  /** In a `rollback`, ticks up to the present run again. Otherwise they are new. */
  restore(snapshot: Snapshot, rollback: boolean): void {
    const saved = this.#saved.get(snapshot);
    const fix =
      "what this ticker's save() gave (for bytes, use RAPIER.World.restoreSnapshot and a new Ticker)";
    check(saved !== undefined, "snapshot", fix, snapshot);
    const { mirror } = this;
    if (!rewindWorld(mirror.build.rapier, mirror.world, saved.world)) {
      throw new TickwrightError(
        "the snapshot's bytes were written to or transferred: send or edit a copy of them",
      );
    }
    mirror.world.colliders.forEach((collider) => {
      collider.clearShapeCache();
    });
    Impacts.forget(mirror.world);
    mirror.parties.departed.clear();
    for (const entry of saved.colliders) {
      if (entry && mirror.world.colliders.get(entry.collider.handle) !== entry.collider)
        mirror.parties.departed.set(entry.collider.handle, entry.party);
    }
    Object.assign(mirror.watch, { reader: undefined, hasUnseenJoints: saved.hasUnseenJoints });
    mirror.bodySettings = new Map(saved.bodySettings);
    mirror.scene.call.rollBack(mirror.scene.address, rollback ? snapshot.tick : -1);
    this.#present = rollback ? Math.max(this.#present, this.ticks) : 0;
    [this.ticks, this.lastReport] = [snapshot.tick, saved.lastReport];
    if (rollback) this.settings = saved.settings;
    this.setMemory(saved.memory);
    this.forgetUnwantedTouches();
  }

  forgetUnwantedTouches(): void {
    const { scene, watch } = this.mirror;
    if (!this.settings.events && !watch.isPaused) scene.call.forgetTouches(scene.address);
  }

  #runTick(number: number): List {
    const { mirror, settings } = this;
    const { module, call, address } = mirror.scene;
    checkTimestep(mirror.world);
    const isPlain = settings.policy === "plain";
    mirror.read(this.callbacks, !isPlain);
    if (!isPlain && settings.smoothSeams && mirror.hideInnerSeams()) mirror.read(this.callbacks, true);
    const host = new Host(
      mirror,
      (number > 0 ? this.observer?.beforeTick(this.callbacks) : undefined) ?? this.callbacks,
    );
    Impacts.forget(mirror.world);
    if (this.callbacks.hooks) this.#touchingBeforeHooks = module.list(call.touchingBodies(address)).words();
    mirror.watch.isPaused = true;
    try {
      module.send(settingsParts(settings));
      return module.list(module.with(host, () => call.tick(address, number)));
    } finally {
      mirror.watch.isPaused = false;
      this.#touchingBeforeHooks = undefined;
      host.finish();
    }
  }
}
