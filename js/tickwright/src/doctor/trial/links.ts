// Which bodies are linked to which.

import type { RigidBody, World } from "../../rapier/types.js";

export class Links {
  readonly #others = new Map<RigidBody, RigidBody[]>();

  constructor(pairs: Iterable<readonly [RigidBody, RigidBody]>) {
    for (const pair of pairs) {
      pair.forEach((body, side) => {
        if (!this.#others.get(body)?.push(pair[1 - side])) this.#others.set(body, [pair[1 - side]]);
      });
    }
  }

  /** Those of a world's impulse joints. */
  static ofJoints(world: World): Links {
    return new Links(world.impulseJoints.getAll().map((joint) => [joint.body1(), joint.body2()] as const));
  }

  of(body: RigidBody): readonly RigidBody[] {
    return this.#others.get(body) ?? [];
  }

  /** These bodies, and then the dynamic ones that links lead to from them. */
  group(bodies: readonly RigidBody[]): RigidBody[] {
    // A set's loop also visits what is added during it.
    const found = new Set(bodies);
    for (const body of found) for (const other of this.of(body)) if (other.isDynamic()) found.add(other);
    return [...found];
  }
}
