// The ticks that a client can go back to. The bodies' states are kept in WebAssembly, and only those that changed.

import type { Memory } from "../core.js";
import type { Report, RigidBody } from "../rapier/types.js";
import type { Bodies } from "./bodies.js";
import type { Held } from "./module.js";

interface Moment<Input, State> {
  readonly tick: number;
  /** Of the tick that led to it. */
  input: Input | undefined;
  game: State | undefined;
  memory: Memory;
  lastReport: Report | undefined;
}

/** How many ticks a client may be ahead of the last state that it can use, as in the kernel. */
const WINDOW = 120;

export class Past<Input, State> {
  /** One for each tick, the oldest first. */
  #moments: Moment<Input, State>[] = [];
  /** The bodies that the game changed before the last tick. */
  #marked: RigidBody[] = [];
  #count = 0;

  constructor(
    readonly held: Held,
    readonly bodies: Bodies,
    readonly saveGame: (() => State) | undefined,
  ) {}

  get oldest(): number {
    return this.#moments[0].tick;
  }

  at(tick: number): Moment<Input, State> {
    return this.#moments[tick - this.oldest];
  }

  /** Starts anew unless it ends at the present, and takes in the bodies that the game has made or removed. */
  begin(): void {
    const { ticks, mirror } = this.held.core;
    const afresh = this.#moments.at(-1)?.tick !== ticks;
    if (afresh || this.#count !== mirror.world.bodies.len()) this.enrol(afresh);
    if (!afresh) return;
    this.#moments = [];
    this.save(undefined);
  }

  /** Looks at every body, so it is kept for when some have come or gone. */
  enrol(afresh = false): void {
    const [{ core, call, address }, { proxies }] = [this.held, this.bodies];
    const all = core.mirror.world.bodies.getAll();
    this.#count = all.length;
    for (const body of proxies.keys())
      if (core.mirror.world.bodies.get(body.handle) !== body) proxies.delete(body);
    this.bodies.send(all.filter((body) => !proxies.has(body) && !body.isFixed()));
    this.held.module.with(this.bodies, () => call.enrol(address, +afresh));
  }

  /** Call it before a tick, which takes the marks of the game's changes. */
  noteChanges(): void {
    const { watch, bodies } = this.held.core.mirror;
    for (const index of watch.bodies.marked()) if (bodies[index]) this.#marked.push(bodies[index].body);
  }

  /** Keeps the tick that the world is at, in place of what was kept of it. */
  save(input: Input | undefined): void {
    const { core, call, address } = this.held;
    const { ticks, lastReport, mirror } = core;
    this.noteChanges();
    const touched = this.#marked.splice(0);
    mirror.world.forEachActiveRigidBody((body) => touched.push(body));
    this.bodies.send(touched.filter((body) => !this.bodies.proxies.has(body)));
    this.held.module.with(this.bodies, () => call.record(address, ticks));
    const moment = { tick: ticks, input, game: this.saveGame?.(), memory: core.memory(), lastReport };
    this.#moments[this.#moments.length > 0 ? ticks - this.oldest : 0] = moment;
    if (this.#moments.length > WINDOW + 1) this.forgetBefore(ticks - WINDOW);
  }

  /** With no tick, it forgets what no state can correct any more. */
  forgetBefore(tick = -1): void {
    const oldest = this.held.call.forgetBefore(this.held.address, tick);
    this.#moments.splice(0, Math.min(oldest - this.oldest, this.#moments.length - 1));
  }
}
