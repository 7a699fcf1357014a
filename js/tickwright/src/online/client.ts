import { check, checkFunction, checkKeys, checkLength } from "../errors.js";
import { checkBody, checkCallbacks, checkTimestep } from "../rapier/checks.js";
import type { World } from "../rapier/types.js";
import type { Ticker } from "../ticker.js";
import type { AnyWorld, BodyOf, HooksOf, Pose, QueueOf } from "../types.js";
import * as Row from "../wasm/row.js";
import type { ClientFrame, ClientOptions } from "./client-types.js";
import { checkId, Held } from "./module.js";
import { type Correction, Session } from "./session.js";

const CALLBACKS = ["onTick", "inputBytes", "onData", "save", "load"] as const;

/**
 * Predicts a game against a server that has a `Connection`, in TypeScript or in Rust. It simulates what is near the player,
 * holds distant bodies as proxies, and keeps its own lead. The transport is the game's.
 *
 * Change the world only in `onTick` and in an `edit`, or a rollback may undo the change.
 */
export class Client<W extends AnyWorld, Input, State = unknown> {
  readonly #held: Held;
  readonly #session: Session<Input, State>;

  constructor(ticker: Ticker<W>, options: ClientOptions<W, Input, State>) {
    checkKeys("options", options, ["player", ...CALLBACKS, "radius", "tolerance", "smoothing"]);
    const { player, radius = 30, tolerance = 0.001, smoothing = 0.1 } = options;
    checkId("player", player);
    const isWanted = (name: string, place: number) =>
      place < 2 || (name === "onData" ? options.onData : (options.save ?? options.load)) !== undefined;
    for (const name of CALLBACKS.filter(isWanted)) checkFunction(name, options[name]);
    checkLength("radius", radius);
    for (const [name, value] of Object.entries({ tolerance, smoothing }))
      check(Number.isFinite(value) && value >= 0, name, "a finite number, zero or more", value);
    this.#held = new Held(ticker, (call) => call.newClient(radius, tolerance), "freeClient");
    this.#session = new Session(this.#held, { ...options } as unknown as ClientOptions<World, Input, State>);
  }

  /** Says which body the server's states for `id` are of. In an `edit`, the body takes the state that has come for it. */
  track(id: number, body: BodyOf<W>): void {
    const { core } = this.#held;
    checkId("id", id);
    this.#session.track(id, checkBody(core.mirror.world, body), core.ticks);
  }

  /** Forgets an id, as when its body is removed. A proxy is simulated again from the next frame on. */
  untrack(id: number): void {
    checkId("id", id);
    this.#held.call.untrack(this.#held.address, id, 0);
  }

  /** The body that an id stands for. */
  body(id: number): BodyOf<W> | undefined {
    checkId("id", id);
    return this.#session.body(id) as BodyOf<W> | undefined;
  }

  /** Takes a packet from the server, in any order. It throws for one that is not valid. A valid one is believed. */
  receive(packet: Uint8Array | ArrayBuffer): void {
    const { core, call, address } = this.#held;
    core.alone("receive", () =>
      this.#held.read("packet", "server's packet", packet, () => call.receiveStates(address, core.ticks)),
    );
  }

  /** The packet to send to the server after each frame that ran a tick. It has the inputs that the server lacks. */
  packet(): Uint8Array<ArrayBuffer> {
    return this.#held.bytes(this.#held.call.writeInputs(this.#held.address)) as Uint8Array<ArrayBuffer>;
  }

  /**
   * Takes the place of `ticker.advance`. It first reconciles with what was received, in one replay at most, and then predicts the
   * ticks that are due. `input` is asked once for each, and what it gives must not be changed afterwards.
   */
  advance(
    seconds: number,
    input: (tick: number) => Input,
    eventQueue?: QueueOf<W>,
    hooks?: HooksOf<W>,
  ): ClientFrame<W> {
    const [{ core, call, address }, session] = [this.#held, this.#session];
    check(typeof seconds === "number", "seconds", "the frame's time as a number of seconds", seconds);
    checkFunction("input", input);
    const dt = checkTimestep(core.mirror.world);
    // A queue that drains itself is emptied here, and must not be again after the replay.
    const callbacks = checkCallbacks(core.mirror.build, eventQueue, hooks);
    const { correction, frame } = core.alone("advance", () => {
      core.callbacks = { ...callbacks, isPredicted: true };
      const correction: Correction = session.reconcile();
      const ticks = core.clock.paused ? 0 : (seconds * core.clock.scale) / dt;
      const pace = call.pass(address, ticks, core.ticks + core.clock.blend);
      const play = (tick: number) => session.predict(input(tick));
      return { correction, frame: core.frame(seconds * pace, play, () => session.keep()) };
    });
    session.bodies.elsewhere.clear();
    session.ask(() =>
      call.draw(address, core.ticks - 1 + core.blend, Number.isFinite(seconds) ? Math.max(seconds, 0) : 0),
    );
    const events = [...correction.replays, ...frame.reports].flatMap((report) => report.events);
    return {
      ...frame,
      ...correction,
      events: events.filter(({ replayed }) => !replayed),
    } as unknown as ClientFrame<W>;
  }

  /**
   * Changes the game for good as it was after a tick, as when the server says that a body came or went then. `change` is called
   * once, in the first replay that has the server's states of that tick. A tick that is too old counts as the oldest that is kept.
   */
  edit(tick: number, change: () => void): void {
    checkId("tick", tick);
    checkFunction("change", change);
    this.#session.edits.push({ tick, change });
  }

  /** As `ticker.pose`, with corrections smoothed, and with each proxy between the server's states. */
  pose(body: BodyOf<W>): Pose<W> {
    const { space, world } = this.#held.core.mirror;
    const numbers = this.#session.bodies.pose(checkBody(world, body));
    return {
      translation: space.vector(numbers, Row.TRANSLATION),
      rotation: space.rotation(numbers, Row.ROTATION),
    } as Pose as Pose<W>;
  }

  /** Whether a body only follows the server. It is then kinematic. */
  isProxy(body: BodyOf<W>): boolean {
    return this.#session.bodies.proxies.has(checkBody(this.#held.core.mirror.world, body));
  }

  /** The newest tick that the server has sent. */
  get serverTick(): number | undefined {
    const tick = this.#held.call.serverTick(this.#held.address);
    return tick < 0 ? undefined : tick;
  }

  /** The bytes that came with an id's newest state, whether or not it has a body. With no id, the game's own newest bytes. */
  data(id?: number): Uint8Array | undefined {
    if (id !== undefined) checkId("id", id);
    return this.#held.bytes(this.#held.call.data(this.#held.address, id ?? -1));
  }

  /** What the last frame showed, as 28 bytes in 3D and 24 in 2D. Send it with a shot, for the server's `PoseHistory`. */
  view(): Uint8Array {
    return this.#held.bytes(this.#held.call.view(this.#held.address)) as Uint8Array;
  }

  /** Frees what it holds in WebAssembly. Its proxies get their own types back. */
  free(): void {
    this.#session.bodies.release();
    this.#held.free();
  }
}
