import { Core } from "../core.js";
import { check, checkFunction, checkKeys, checkLength } from "../errors.js";
import { checkBody } from "../rapier/checks.js";
import { readState, writeState, writeVelocities } from "../rapier/space.js";
import { bodyType, type RigidBody } from "../rapier/types.js";
import type { Ticker } from "../ticker.js";
import type { AnyWorld, BodyOf, Pose } from "../types.js";
import { carried } from "../wasm/motion.js";
import * as Row from "../wasm/row.js";
import { distance, mismatch, type Moment, putBack, takeMoment } from "./moments.js";
import { ReplayEvents } from "./replay-events.js";
import { type BodyId, checkBodyMap, checkServerState, type ServerState } from "./server-state.js";
import { Smoothing } from "./smoothing.js";

/** What a `Predictor` needs to know of the game. */
export interface PredictorOptions<W extends AnyWorld, Input> {
  /** The bodies that the server tells of. The game may add and delete entries as it goes. */
  readonly bodies: ReadonlyMap<BodyId, BodyOf<W>>;
  /** The id of the body that this client steers. */
  readonly player: BodyId;
  /** Does to the world what the server does for an input. It is called again for each replayed tick. */
  readonly apply: (input: Input) => void;
  /** Bodies within this many metres of the player are simulated, and the rest are proxies. Default: 30. */
  readonly radius?: number;
  /** The seconds in which a drawn error shrinks to about a third; 0 shows corrections at once. Default: 0.1. */
  readonly smoothing?: number;
  /** Called from `predict` after each replay. */
  readonly onCorrection?: (correction: Correction) => void;
}

/** A server state that the prediction did not match. */
export interface Correction {
  /** The server's tick. */
  readonly tick: number;
  /** How many ticks were run again. */
  readonly replayed: number;
  /** How far that moved the player, in the world's units. */
  readonly distance: number;
}

/** Unconfirmed inputs that are kept: over four seconds at 60 ticks a second. */
const HISTORY = 256;
/** A body turns into a proxy this much further out than it turns back, so that none flickers between the two. */
const HYSTERESIS = 1.2;
/** In metres: a smaller mismatch is left alone, and a larger correction is not smoothed. */
const [CLOSE_ENOUGH, SNAP] = [0.001, 5];
/** In seconds: a moving proxy that is not heard of stops after the first, and has left after the second. */
const [MAX_COAST, SILENCE] = [0.5, 1];

/**
 * Runs a client ahead of an authoritative server. It simulates what is near the player, holds distant bodies as
 * proxies that follow the server's states, and replays its unconfirmed inputs when a state does not match.
 */
export class Predictor<W extends AnyWorld, Input> {
  readonly #core: Core;
  readonly #options: PredictorOptions<W, Input>;
  readonly #radius: number;
  readonly #smoothing: Smoothing;
  readonly #events: ReplayEvents;
  /** Each with its own type, the input at which it was last heard of, and whether it has been disabled for its silence. */
  readonly #proxies = new Map<RigidBody, { type: number; heard: number; hasLeft: boolean }>();
  /** The proxies that were moving when they fell silent. */
  readonly #stopped = new WeakSet<RigidBody>();
  /** The unconfirmed inputs, each with the world as it was before it. */
  #pending: { number: number; input: Input; before: Moment }[] = [];
  #inputs = 0;
  #newest = { tick: -1, input: 0 };
  #received: ServerState | undefined;

  constructor(ticker: Ticker<W>, options: PredictorOptions<W, Input>) {
    this.#core = Core.of(ticker);
    checkKeys("options", options, ["bodies", "player", "apply", "radius", "smoothing", "onCorrection"]);
    const { bodies, player, apply, radius = 30, smoothing = 0.1, onCorrection } = options;
    checkBodyMap(bodies);
    check(bodies.has(player), "player", "one of the ids in bodies", player);
    checkFunction("apply", apply);
    checkLength("radius", radius);
    check(
      Number.isFinite(smoothing) && smoothing >= 0,
      "smoothing",
      "a number of seconds, zero or more",
      smoothing,
    );
    if (onCorrection !== undefined) checkFunction("onCorrection", onCorrection);
    this.#options = { ...options };
    this.#radius = radius;
    this.#events = new ReplayEvents(this.#core);
    this.#smoothing = new Smoothing(this.#core.mirror.space, smoothing);
  }

  /**
   * Takes a state from the server, to be used at the next `predict`. It throws for one that is not valid, and
   * gives false for one that is late or doubled.
   */
  receive(state: ServerState): boolean {
    const own = checkServerState(this.#core.usable().mirror.space.dimensions, state);
    check(
      own.input <= this.#inputs,
      "state.input",
      `at most ${this.#inputs}, the number of this client's last input`,
      own.input,
    );
    // The input's number comes first, since it is checked: a wild tick can't make the later states look old.
    if ((own.input - this.#newest.input || own.tick - this.#newest.tick) <= 0) return false;
    this.#newest = this.#received = own;
    return true;
  }

  /**
   * Call it first thing in each tick. It reconciles with the newest state, and then applies the input, which must
   * not be changed afterwards. Gives the number to send to the server with that input.
   */
  predict(input: Input): number {
    const { space, world } = this.#core.usable().mirror;
    this.#events.noteLastTick(this.#pending.length);
    const state = this.#received;
    this.#received = undefined;
    this.#tendProxies(state !== undefined);
    const correction = state && this.#reconcile(state);
    if (correction) this.#options.onCorrection?.(correction);
    this.#pending.push({ number: ++this.#inputs, input, before: takeMoment(space, world) });
    if (this.#pending.length > HISTORY) this.#pending.shift();
    this.#options.apply(input);
    return this.#inputs;
  }

  /** As `ticker.pose`, with corrections smoothed. */
  pose(body: BodyOf<W>): Pose<W> {
    const core = this.#core.idle();
    const { space, world } = core.mirror;
    const own = checkBody(world, body);
    const numbers = this.#smoothing.drawn(
      own,
      core.drawn(own),
      (core.ticks - 1 + core.blend) * world.timestep,
    );
    return {
      translation: space.vector(numbers, Row.TRANSLATION),
      rotation: space.rotation(numbers, Row.ROTATION),
    } as Pose as Pose<W>;
  }

  /** Whether a body is too far away to be simulated. It is then kinematic. */
  isProxy(body: BodyOf<W>): boolean {
    return this.#proxies.has(checkBody(this.#core.usable().mirror.world, body));
  }

  #reconcile(state: ServerState): Correction | undefined {
    const { space, world } = this.#core.mirror;
    const { lengthUnit, timestep } = world;
    const now = takeMoment(space, world);
    const reported = this.#statesOf(state, now);
    const player = this.#options.bodies.get(this.#options.player) as RigidBody | undefined;
    this.#pending = this.#pending.filter(({ number }) => number > state.input);
    const predicted = this.#pending.at(0)?.before ?? now;

    const centre = player && (reported.get(player) ?? predicted.get(player))?.state;
    let wrong = centre !== undefined && this.#sortOut(reported, now, centre);
    for (const [body, { state: truth }] of reported) {
      const guess = predicted.get(body)?.state;
      wrong ||=
        !this.#proxies.has(body) &&
        !(guess && mismatch(space, guess, truth, lengthUnit) <= CLOSE_ENOUGH * lengthUnit);
    }
    if (wrong) {
      const start = new Map([...predicted, ...reported].filter(([body]) => now.has(body)));
      this.#events.replay((tick) => this.#replay(start, now, tick));
    }

    const time = this.#core.ticks * timestep;
    for (const [body, { state: truth }] of reported) {
      if (!this.#proxies.has(body)) continue;
      const centreOfMass = [0, 0, 0];
      space.putVector(centreOfMass, 0, body.localCom());
      const ahead = truth.slice();
      ahead.set(carried(space.dimensions, truth, truth, centreOfMass, this.#pending.length * timestep));
      writeState(space, body, ahead, true);
    }
    for (const [body, { state: was }] of now) {
      if (wrong || (reported.has(body) && this.#proxies.has(body)))
        this.#smoothing.note(body, was, readState(space, body), time, SNAP * lengthUnit);
    }
    const before = player && now.get(player)?.state;
    if (!wrong) return undefined;
    return {
      tick: state.tick,
      replayed: this.#pending.length,
      distance: before ? distance(before, readState(space, player)) : 0,
    };
  }

  /** What a state says of the bodies that this client has. */
  #statesOf(state: ServerState, now: Moment): Moment {
    const reported: Moment = new Map();
    for (const { id, numbers, asleep } of state.bodies) {
      const body = this.#options.bodies.get(id) as RigidBody | undefined;
      if (body && now.has(body)) reported.set(body, { state: Float32Array.from(numbers), asleep });
    }
    return reported;
  }

  /** Turns far bodies into proxies and near proxies into bodies. Gives whether any came to be simulated. */
  #sortOut(reported: Moment, now: Moment, centre: Float32Array): boolean {
    const { build, world } = this.#core.mirror;
    const radius = this.#radius * world.lengthUnit;
    let joined = false;
    for (const body of this.#options.bodies.values() as Iterable<RigidBody>) {
      const [state, proxy] = [(reported.get(body) ?? now.get(body))?.state, this.#proxies.get(body)];
      if (proxy && reported.has(body)) {
        if (proxy.hasLeft) body.setEnabled(true);
        Object.assign(proxy, { heard: this.#inputs, hasLeft: false });
      }
      if (state && proxy && !proxy.hasLeft && distance(state, centre) < radius) {
        this.#release(body, proxy.type);
        joined ||= reported.has(body);
      } else if (state && !proxy && distance(state, centre) > radius * HYSTERESIS) {
        this.#proxies.set(body, { type: body.bodyType(), heard: this.#inputs, hasLeft: false });
        body.setBodyType(build.rapier.RigidBodyType.KinematicVelocityBased, true);
      }
    }
    return joined;
  }

  #release(body: RigidBody, type: number): void {
    this.#proxies.delete(body);
    body.setBodyType(bodyType(type), true);
  }

  /** Lets go of the proxies that are no longer in the game's map, and stops those that the server is silent about. */
  #tendProxies(hasNews: boolean): void {
    const { space, world } = this.#core.mirror;
    const tracked = new Set<unknown>(this.#options.bodies.values());
    for (const [body, proxy] of this.#proxies) {
      const silence = (this.#inputs - proxy.heard) * world.timestep;
      if (world.bodies.get(body.handle) !== body) this.#proxies.delete(body);
      else if (!tracked.has(body)) this.#release(body, proxy.type);
      else if (silence > MAX_COAST && body.isMoving()) {
        this.#stopped.add(body);
        writeVelocities(space, body, new Float32Array(Row.STATE_LENGTH), false);
      } else if (silence <= MAX_COAST) this.#stopped.delete(body);
      else if (silence > SILENCE && hasNews && this.#stopped.delete(body)) {
        proxy.hasLeft = true;
        body.setEnabled(false);
      }
    }
  }

  #replay(start: Moment, now: Moment, tick: () => void): void {
    const { space, world } = this.#core.mirror;
    for (const [body, moment] of start) putBack(space, body, moment);
    for (const entry of this.#pending) {
      // A body that was spawned on the way takes no part until then, and starts as it did.
      for (const [body, moment] of entry.before) {
        if (start.has(body) || !now.has(body)) continue;
        start.set(body, moment);
        putBack(space, body, moment);
      }
      const unborn = [...now].filter(([body]) => !start.has(body) && body.isEnabled());
      entry.before = new Map([...takeMoment(space, world)].filter(([body]) => start.has(body)));
      for (const [body] of unborn) body.setEnabled(false);
      try {
        this.#options.apply(entry.input);
        tick();
      } finally {
        for (const [body] of unborn) body.setEnabled(true);
      }
    }
  }
}
