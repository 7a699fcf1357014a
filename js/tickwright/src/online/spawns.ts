// Predicted spawns. rapier.js can't undo the making of a body, so a rollback disables it, and the replay enables it again.

import { checkFunction } from "../errors.js";
import { checkBody } from "../rapier/checks.js";
import type { RigidBody, World } from "../rapier/types.js";
import { checkId } from "./module.js";

export class Spawns {
  /** By id, those of the ticks that can still be rolled back. An undone one has no tick. */
  readonly #recent = new Map<number, { body: RigidBody; tick: number | undefined }>();

  /** @param enrol gives a new body its id and its past, in which it is as it is now. */
  constructor(
    readonly world: World,
    readonly enrol: (id: number, body: RigidBody) => void,
  ) {}

  spawn(tick: number, id: number, make: () => unknown): RigidBody {
    checkId("id", id);
    checkFunction("make", make);
    let body = this.#recent.get(id)?.body;
    if (!body || this.world.bodies.get(body.handle) !== body) {
      body = checkBody(this.world, make(), "what make gives");
      body.setEnabled(false);
      this.enrol(id, body);
    }
    this.#recent.set(id, { body, tick });
    body.setEnabled(true);
    return body;
  }

  rewind(tick: number): void {
    for (const spawn of this.#recent.values())
      if (spawn.tick !== undefined && spawn.tick > tick) spawn.tick = undefined;
  }

  /** Removes the bodies that the replay has not asked for, and gives their ids. Forgets those that no rollback can undo. */
  settle(oldest: number): number[] {
    const undone: number[] = [];
    for (const [id, { body, tick }] of this.#recent) {
      if (tick === undefined || tick <= oldest) this.#recent.delete(id);
      if (tick !== undefined) continue;
      undone.push(id);
      if (this.world.bodies.get(body.handle) === body) this.world.removeRigidBody(body);
    }
    return undone;
  }
}
