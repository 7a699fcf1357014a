import { canMove } from "../mirror/body-rows.js";
import type { BodyEntry, Pair } from "../mirror/entries.js";
import type { Mirror } from "../mirror/mirror.js";
import type { RigidBody } from "../rapier/types.js";
import { lengthAt } from "../wasm/motion.js";
import * as Row from "../wasm/row.js";

/**
 * Rapier's soft CCD, lent to a few bodies for one step. It holds a pair at any speed, but may kick a body that
 * would have passed clear, so it is used only where more steps are not to be had.
 */
export class SoftCcd {
  readonly #wanted = new Set<BodyEntry>();
  /** Each body's own prediction distance, to be put back. */
  readonly #lent = new Map<RigidBody, number>();

  want(pair: Pair): void {
    for (const { parent } of pair) if (parent?.awake && canMove(parent)) this.#wanted.add(parent);
  }

  lend({ scene }: Mirror, dt: number): void {
    for (const { body, index, colliders } of this.#wanted) {
      const travel = lengthAt(scene.floats, scene.row(index) + Row.VELOCITY) * dt * 1.1;
      const own = body.softCcdPrediction();
      if (!(travel > own)) continue;
      this.#lent.set(body, own);
      body.setSoftCcdPrediction(travel);
      // The broad phase widens a collider's box only once the collider counts as moved.
      for (const { collider } of colliders) collider.setTranslation(collider.translation());
    }
    this.#wanted.clear();
  }

  takeBack(): void {
    for (const [body, own] of this.#lent) body.setSoftCcdPrediction(own);
    this.#lent.clear();
  }
}
