// rapier.js has no way to add an event to a queue, or to take one out. So the methods that drain one queue are wrapped, to
// give what the ticker has put in it first.

import type { PartialSnapshots } from "./partial-snapshots.js";
import type { EventQueue } from "./types.js";

export type Collision = readonly [collider1: number, collider2: number, started: boolean];

/** Its numbers are laid out as `Forces` in `wasm/src/layout.rs`. */
export type Force = readonly [collider1: number, collider2: number, numbers: Float32Array];
export const [MAGNITUDE, FORCE_LENGTH] = [3, 8];

/** Runs the game's callback for one collision, which never throws. */
export type Scope = (callback: () => void) => void;

export interface StepEvents {
  readonly collisions: Collision[];
  readonly forces: Force[];
}

type Raw = EventQueue["raw"];
type RawForce = Parameters<Parameters<EventQueue["drainContactForceEvents"]>[0]>[0]["raw"];

/** Takes out the events that the engine itself has put in a queue. */
export function drain({ raw }: EventQueue): StepEvents {
  const native = Object.getPrototypeOf(raw) as Raw;
  const events: StepEvents = { collisions: [], forces: [] };
  native.drainCollisionEvents.call(raw, (...collision: Collision) => events.collisions.push(collision));
  native.drainContactForceEvents.call(raw, (event: RawForce) => {
    const numbers = new Float32Array(FORCE_LENGTH);
    event.total_force(vector);
    numbers.set(vector, 0);
    event.max_force_direction(vector);
    numbers.set(vector, 4);
    [numbers[MAGNITUDE], numbers[7]] = [event.total_force_magnitude(), event.max_force_magnitude()];
    events.forces.push([event.collider1(), event.collider2(), numbers]);
    event.free();
  });
  return events;
}

const vector = new Float32Array(3);

const keyOf = ([a, b]: Collision) => `${Math.min(a, b)} ${Math.max(a, b)}`;

/** The events that wait in a game's queue. */
export class Queue implements StepEvents {
  static readonly #known = new WeakMap<Raw, Queue>();

  readonly collisions: Collision[];
  readonly forces: Force[];
  /** Whether it was made to empty itself before each step. */
  readonly autoDrain: boolean;
  /** Of the collisions that have one. */
  readonly scopes = new WeakMap<Collision, Scope>();
  readonly #started = new Set<string>();

  static of(snapshots: PartialSnapshots, queue: EventQueue): Queue {
    const known = Queue.#known.get(queue.raw) ?? new Queue(snapshots, queue);
    Queue.#known.set(queue.raw, known);
    return known;
  }

  private constructor(
    snapshots: PartialSnapshots,
    readonly game: EventQueue,
  ) {
    ({ collisions: this.collisions, forces: this.forces } = drain(game));
    this.autoDrain = drainsItself(snapshots, game);
    const { raw } = game;
    const native = Object.getPrototypeOf(raw) as Raw;
    raw.drainCollisionEvents = (handle: (...collision: Collision) => void) => {
      for (const collision of this.collisions.splice(0)) {
        const [scope, callback] = [this.scopes.get(collision), () => quietly(() => handle(...collision))];
        if (scope) scope(callback);
        else callback();
      }
      native.drainCollisionEvents.call(raw, handle);
    };
    raw.drainContactForceEvents = (handle: (event: unknown) => void) => {
      for (const force of this.forces.splice(0)) quietly(() => handle(rawForce(force)));
      native.drainContactForceEvents.call(raw, handle);
    };
    raw.clear = () => {
      this.collisions.length = this.forces.length = 0;
      native.clear.call(raw);
    };
  }

  /** Adds a collision, unless it starts one that has started: a replay can make a crash again before its stop was told. */
  addOnce(collision: Collision): void {
    const [key, started] = [keyOf(collision), collision[2]];
    if (started && this.#started.has(key)) return;
    this.#started[started ? "add" : "delete"](key);
    this.collisions.push(collision);
  }

  /** Empties another queue, and takes each start or stop of a collision that a later one there does not undo. */
  takeBalanceOf(other: Queue): void {
    const left = new Map<string, Collision>();
    for (const collision of other.collisions.concat(drain(other.game).collisions)) {
      const key = keyOf(collision);
      if (left.get(key)?.[2] === !collision[2]) left.delete(key);
      else left.set(key, collision);
    }
    for (const collision of left.values()) this.addOnce(collision);
    other.game.clear();
  }
}

/** rapier.js ignores what a game's callback throws, and goes on. */
export function quietly<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}

function rawForce([collider1, collider2, numbers]: Force): Omit<RawForce, symbol> {
  return {
    collider1: () => collider1,
    collider2: () => collider2,
    total_force: (out) => out.set(numbers.subarray(0, 3)),
    total_force_magnitude: () => numbers[MAGNITUDE],
    max_force_direction: (out) => out.set(numbers.subarray(4, 7)),
    max_force_magnitude: () => numbers[7],
    free: () => undefined,
  };
}

/** A queue has no getter for `autoDrain`, so this sees whether it still has one step's event after the next step. */
function drainsItself(snapshots: PartialSnapshots, queue: EventQueue): boolean {
  const [{ rapier }, world] = [snapshots, snapshots.newWorld()];
  const ball = rapier.ColliderDesc.ball(1).setActiveEvents(rapier.ActiveEvents.COLLISION_EVENTS);
  world.createCollider(ball, world.createRigidBody(rapier.RigidBodyDesc.dynamic()));
  world.createCollider(ball.setSensor(true));
  world.step(queue);
  world.step(queue);
  world.free();
  return drain(queue).collisions.length === 0;
}
