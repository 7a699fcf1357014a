// Runs a client's ticks: new ones, and old ones again. The kernel's tracker says when.

import { maxSpeedOf } from "../rapier/parameters.js";
import { readState } from "../rapier/space.js";
import { idParts, type Report, type RigidBody, type World } from "../rapier/types.js";
import { Bodies } from "./bodies.js";
import type { ClientFrame, ClientOptions } from "./client-types.js";
import { byteParts, checkBytes, type Held } from "./module.js";
import { Past } from "./past.js";
import { Spawns } from "./spawns.js";

/** In metres: a larger correction is not smoothed. */
const SNAP = 5;
/** How many removed colliders a replay's events may still name. */
const DEPARTED = 4096;

export type Correction = Pick<ClientFrame<World>, "replays" | "errors" | "entered" | "left">;

export class Session<Input, State> {
  readonly bodies: Bodies;
  readonly edits: { tick: number; change: () => void }[] = [];
  readonly #past: Past<Input, State>;
  readonly #spawns: Spawns;
  /** The input of the new tick that has run and is not kept yet. */
  #unsaved: { input: Input } | undefined;
  /** While the server's data is tried on the game of a past tick: that tick, and the game of the present. */
  #trial: { tick: number; present: State | undefined } | undefined;
  /** What the game threw during a call of the module, which must not be cut short. */
  #thrown: unknown[] = [];
  #isEditing = false;

  constructor(
    readonly held: Held,
    readonly options: ClientOptions<World, Input, State>,
  ) {
    const { mirror } = held.core;
    mirror.parties.kept = DEPARTED;
    this.bodies = new Bodies(held, options.smoothing ?? 0.1, (...data) => this.#giveData(...data));
    this.#past = new Past(held, this.bodies, options.save);
    this.#spawns = new Spawns(mirror.world, (id, body) => {
      this.#past.enrol();
      held.module.send(idParts(body));
      held.call.trackSpawn(held.address, id, held.core.ticks + 1);
    });
  }

  /** Makes a call in which the tracker may ask things of the world and of the game. */
  ask<T>(call: () => T): T {
    const result = this.held.module.with(this.bodies, call);
    if (this.#trial) this.#load(this.#trial.present);
    this.#trial = undefined;
    if (this.#thrown.length > 0) throw this.#thrown.splice(0)[0];
    return result;
  }

  track(id: number, body: RigidBody, tick: number): void {
    const { module, call, address } = this.held;
    module.send(idParts(body));
    this.ask(() => call.track(address, id, tick, +this.#isEditing));
  }

  body(id: number): RigidBody | undefined {
    const { module, call, address } = this.held;
    return this.bodies.listed(module.list(call.body(address, id))).at(0);
  }

  #load(game: State | undefined): void {
    this.options.load?.(game as State);
  }

  #giveData(tick: number, id: number, data: Uint8Array): boolean {
    try {
      if (tick >= 0 && this.#trial?.tick !== tick) {
        this.#trial = { tick, present: this.#trial ? this.#trial.present : this.options.save?.() };
        this.#load(this.#past.at(tick).game);
      }
      return this.options.onData?.(id < 0 ? undefined : id, data) === true;
    } catch (error) {
      this.#thrown.push(error);
      return false;
    }
  }

  /** Starts a frame: takes the server's word and the game's edits, with one replay at most. */
  reconcile(): Correction {
    const { core, module, call, address } = this.held;
    const { world, parameters } = core.mirror;
    const player = this.body(this.options.player);
    this.bodies.send(player ? [player] : []);
    call.prepare(address, world.timestep, world.lengthUnit, maxSpeedOf(parameters) * world.lengthUnit);
    const skip = call.skip(address, core.ticks);
    if (skip >= 0 && skip < core.ticks) for (const edit of this.edits) edit.tick = Math.min(edit.tick, skip);
    if (skip >= 0) core.skipTo(skip);
    this.#past.begin();

    const [newest, { oldest }] = [Math.min(call.serverTick(address), core.ticks), this.#past];
    // An edit is made only once, so no later replay may go back beyond it. It waits for the server's states to get there.
    const due = this.edits.filter(({ tick }) => tick <= Math.max(newest, oldest));
    if (!call.hasNews(address) && due.length === 0) return { replays: [], errors: [], entered: [], left: [] };
    const wrong = this.ask(() => call.reconcile(address, oldest, core.ticks));
    const list = module.list(call.findings(address));
    const [entered, left] = [0, 1].map(() =>
      list.items(() => list.word() + list.word() * 2 ** 32, list.word()),
    );
    const found = list.items(() => ({
      body: this.bodies.find(list.word(), list.word()),
      distance: list.number(),
    }));
    const errors = found.flatMap(({ body, distance }) => (body ? { body, distance } : []));

    for (const edit of due) edit.tick = Math.min(Math.max(edit.tick, oldest), core.ticks);
    const start = Math.min(wrong < 0 ? Infinity : wrong, ...due.map(({ tick }) => tick));
    const replays = start < Infinity ? core.replaying(() => this.#replay(start)) : [];
    this.#past.forgetBefore();
    if (due.length > 0) this.#past.forgetBefore(Math.max(...due.map(({ tick }) => tick)));
    const undone = this.#spawns.settle(this.#past.oldest);
    for (const id of undone) call.untrack(address, id, 1);
    return { replays, errors, entered, left: [...left, ...undone] };
  }

  #replay(start: number): Report[] {
    const { core, module, call, address } = this.held;
    const [present, { space, world }, reports] = [core.ticks, core.mirror, [] as Report[]];
    const moved = new Set(this.bodies.listed(module.list(call.simulated(address))));
    const before = [...moved].map((body) => ({ body, state: readState(space, body) }));
    const { memory, lastReport, game } = this.#past.at(start);
    core.rewind(start, memory, lastReport);
    this.#load(game);
    this.#spawns.rewind(start);
    this.ask(() => call.rewind(address, start, present));
    for (let tick = start; ; tick++) {
      this.#makeEdits(tick);
      this.ask(() => call.correct(address, tick));
      world.propagateModifiedBodyPositionsToColliders();
      this.#past.save(this.#past.at(tick).input);
      if (tick === present) break;
      this.#play(this.#past.at(tick + 1).input as Input, true);
      reports.push(core.tick());
    }
    for (const { body, state } of before) {
      if (world.bodies.get(body.handle) !== body) continue;
      this.bodies.smoothing.note(
        body,
        state,
        readState(space, body),
        present * world.timestep,
        SNAP * world.lengthUnit,
      );
    }
    return reports;
  }

  #makeEdits(tick: number): void {
    const newest = Math.max(this.held.call.serverTick(this.held.address), this.#past.oldest);
    const due = this.edits.filter((edit) => edit.tick <= Math.min(tick, newest));
    if (due.length === 0) return;
    this.#isEditing = true;
    try {
      for (const edit of due) {
        this.edits.splice(this.edits.indexOf(edit), 1);
        edit.change();
      }
    } finally {
      this.#isEditing = false;
      this.#past.enrol();
    }
  }

  #play(input: Input, replayed: boolean): void {
    const { core, call, address } = this.held;
    const [number, dt, { lastReport }] = [core.ticks + 1, core.mirror.world.timestep, core];
    const spawn = (id: number, make: () => RigidBody) => this.#spawns.spawn(number, id, make);
    this.options.onTick(input, { number, dt, lastReport, replayed, spawn });
    this.#past.noteChanges();
    this.ask(() => call.steer(address, number, +replayed));
  }

  /** Call it before each new tick. */
  predict(input: Input): void {
    const { core, module, call, address } = this.held;
    module.send(byteParts(checkBytes("what inputBytes gives", this.options.inputBytes(input), 255)));
    call.pushInput(address, core.ticks + 1);
    this.#play(input, false);
    this.#unsaved = { input };
  }

  /** Call it after each new tick. */
  keep(): void {
    if (this.#unsaved) this.#past.save(this.#unsaved.input);
    this.#unsaved = undefined;
  }
}
