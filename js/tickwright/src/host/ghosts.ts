// rapier.js has no hook that changes contacts. So a pair that has only ghosts is given none at all.

import { indexOf, type PhysicsHooks } from "../rapier/types.js";
import type { List } from "../wasm/list.js";
import type { Stage } from "./stage.js";

/** Of rapier.js's `ActiveHooks` and `SolverFlags`. */
const FILTER_CONTACT_PAIRS = 1;
const COMPUTE_IMPULSE = 1;

/** The colliders that are on a seam in one step, each with the colliders that give it only ghosts. */
export class Ghosts {
  readonly #stage: Stage;
  readonly #onSeams = new Map<number, number[]>();

  /** `list` starts with what `step` in `wasm/src/scene/engine/world.rs` writes. */
  constructor(stage: Stage, list: List) {
    this.#stage = stage;
    for (let count = list.word(); count > 0; count--) this.#onSeams.set(list.word(), []);
    for (let count = list.word(); count > 0; count--) this.#onSeams.get(list.word())?.push(list.word());
  }

  /** Runs a step with hooks that drop the ghosts and then ask the game's, or with the game's own if there is no seam. */
  around(step: (hooks: PhysicsHooks | undefined) => void): void {
    const [stage, onSeams, game] = [this.#stage, this.#onSeams, this.#stage.hooks];
    // The order of edits can reach the order of contacts, and that of the list depends on history.
    const hooked = Uint32Array.from(onSeams.keys()).sort();
    const asks = (index: number) => (stage.hooksOf(index) & FILTER_CONTACT_PAIRS) !== 0;
    const setHooks = (added: number) => {
      const { raw } = stage.world.colliders;
      for (const index of hooked)
        raw.coSetActiveHooks(stage.collider(index).handle, stage.hooksOf(index) | added);
    };
    setHooks(FILTER_CONTACT_PAIRS);
    const both: PhysicsHooks = {
      filterContactPair(first, second, firstBody, secondBody) {
        const [a, b] = [indexOf(first), indexOf(second)];
        if (onSeams.get(a)?.includes(b) ?? onSeams.get(b)?.includes(a)) return null;
        return game && (asks(a) || asks(b))
          ? game.filterContactPair(first, second, firstBody, secondBody)
          : COMPUTE_IMPULSE;
      },
      filterIntersectionPair: (...pair) => !game || game.filterIntersectionPair(...pair),
    };
    step(onSeams.size > 0 ? both : game);
    setHooks(0);
  }
}
