// A game that hears a collision start may ask the narrow phase for its contacts, and @react-three/rapier calls no handler
// unless it gets some. An impact inside a tick may have left none there. So its manifolds are copied from the substep that had
// them, and `contactPair` gives the copies until the next tick, and again while the game's queue gives that start.
//
// Likewise, @react-three/rapier and Threlte take a start for a sensor's only if `intersectionPair` holds, which it does not for
// a body that has already come out on the other side.

import type { Scope } from "./queue.js";
import type { World } from "./types.js";

type Manifold = Parameters<Parameters<World["contactPair"]>[2]>[0];
type Raw = Manifold["raw"];
type Getter = (...words: unknown[]) => unknown;

interface Impact {
  readonly first: number;
  readonly force: number;
  readonly manifolds: readonly Raw[];
}

/** The manifolds of a world's impacts in its last tick. */
export class Impacts {
  /** By the narrow phase, since a framework's world may be a proxy that stands for one world after another. */
  static readonly #known = new WeakMap<World["narrowPhase"], Impacts>();

  readonly #pairs = new Map<string, Impact>();
  /** The start that the game's queue is giving to its callback. */
  #draining: { readonly key: string; readonly impact?: Impact; readonly isSensor: boolean } | undefined;

  static of(world: World): Impacts {
    const known = Impacts.#known.get(world.narrowPhase) ?? new Impacts(world);
    Impacts.#known.set(world.narrowPhase, known);
    return known;
  }

  /** Call it before each tick, after going back in time, and when no more ticks will come. */
  static forget(world: World): void {
    const known = Impacts.#known.get(world.narrowPhase);
    if (known) known.#pairs.clear();
  }

  /** For a collision that has started in this tick: what to drain it in, unless the narrow phase can answer for it. */
  static scopeOf(world: World, a: number, b: number): Scope | undefined {
    const key = keyOf(a, b);
    const known = Impacts.#known.get(world.narrowPhase);
    const impact = known && known.#pairs.get(key);
    const isSensor = [a, b].some((handle) => world.colliders.get(handle)?.isSensor());
    if (!impact && !isSensor) return undefined;
    const impacts = Impacts.of(world);
    return (callback) => {
      impacts.#draining = { key, impact, isSensor };
      callback();
      impacts.#draining = undefined;
    };
  }

  private constructor({ narrowPhase }: World) {
    const intersects = narrowPhase.intersectionPair.bind(narrowPhase);
    narrowPhase.intersectionPair = (a, b) =>
      (this.#draining?.isSensor === true && this.#draining.key === keyOf(a, b)) || intersects(a, b);
    const native = narrowPhase.contactPair.bind(narrowPhase);
    narrowPhase.contactPair = (a, b, bodies, visit) => {
      const impact = this.#impactOf(a, b);
      if (!impact) native(a, b, bodies, visit);
      for (const raw of impact?.manifolds ?? []) {
        visit(Object.assign(narrowPhase.tempManifold, { raw, bodies }), impact?.first !== a);
        narrowPhase.tempManifold.free();
      }
    };
  }

  /**
   * Copies a pair's manifolds from the last step of `stepped`, unless an earlier substep had a greater `force`.
   *
   * @param original gives the handle that a collider has in the game's world.
   */
  keep(stepped: World, a: number, b: number, force: number, original: (handle: number) => number): void {
    const key = keyOf(original(a), original(b));
    if ((this.#pairs.get(key)?.force ?? -1) >= force) return;
    const pair = stepped.narrowPhase.raw.contact_pair(a, b);
    if (!pair) return;
    const manifolds = Array.from({ length: pair.numContactManifolds() }, (_, place) =>
      pair.contactManifold(place),
    );
    const copies = manifolds.flatMap((raw) => (raw ? [copyAndFree(raw, stepped)] : []));
    if (copies.length > 0)
      this.#pairs.set(key, { first: original(pair.collider1()), force, manifolds: copies });
    pair.free();
  }

  #impactOf(a: number, b: number): Impact | undefined {
    if (this.#draining?.key === keyOf(a, b)) return this.#draining.impact;
    return this.#pairs.size > 0 ? this.#pairs.get(keyOf(a, b)) : undefined;
  }
}

/** Whether the narrow phase itself has contact points for a pair. */
export function hasContacts(world: World, a: number, b: number): boolean {
  const pair = world.narrowPhase.raw.contact_pair(a, b);
  let points = 0;
  for (let place = 0; pair && points === 0 && place < pair.numContactManifolds(); place++) {
    const manifold = pair.contactManifold(place);
    points = manifold?.num_solver_contacts() ?? 0;
    manifold?.free();
  }
  pair?.free();
  return points > 0;
}

function keyOf(a: number, b: number): string {
  return `${Math.min(a, b)} ${Math.max(a, b)}`;
}

/** The getters that write a vector into their last argument. */
const VECTORS = /^(normal|local_n|contact_local_p|solver_contact_(point|tangent_velocity))/;

/** Gives an object that answers each of the manifold's getters as it does now. */
function copyAndFree(raw: Raw, world: World): Raw {
  const getters = raw as unknown as Record<string, Getter>;
  const copy: Record<string, Getter> = { free: () => undefined };
  for (const name of Object.getOwnPropertyNames(Object.getPrototypeOf(raw))) {
    if (name === "constructor" || name === "free" || name.startsWith("__")) continue;
    const count = name.startsWith("contact_")
      ? raw.num_contacts()
      : name.startsWith("solver_")
        ? raw.num_solver_contacts()
        : undefined;
    const first = name === "solver_contact_point" ? [world.bodies.raw] : [];
    const isVector = VECTORS.test(name);
    const answers = Array.from({ length: count ?? 1 }, (_, point) => {
      const vector = new Float32Array(3);
      return { value: getters[name](...first, ...(count === undefined ? [] : [point]), vector), vector };
    });
    copy[name] = (...words) => {
      const answer = answers.at(count === undefined ? 0 : (words[first.length] as number));
      if (isVector && answer) (words.at(-1) as Float32Array).set(answer.vector);
      return answer ? answer.value : 0;
    };
  }
  raw.free();
  return copy as unknown as Raw;
}
