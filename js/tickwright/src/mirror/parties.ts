import { handleOf, indexOf, type Party } from "../rapier/types.js";
import type { List } from "../wasm/list.js";
import type { BodyEntry, ColliderEntry } from "./entries.js";

/** Turns the kernel's ids into the game's own objects, which may have been removed since the last tick. */
export class Parties {
  /** Those, by their colliders' handles. */
  readonly departed = new Map<number, Party>();
  /** How many of those outlast their tick, since a replay's events may name them again. */
  kept = 0;

  constructor(
    readonly bodies: readonly (BodyEntry | undefined)[],
    readonly colliders: readonly (ColliderEntry | undefined)[],
  ) {}

  endTick(): void {
    for (const handle of this.departed.keys())
      if (this.departed.size > this.kept) this.departed.delete(handle);
      else break;
  }

  /** Reads a collider's id and its body's, as `Output::party` in `wasm/src/exchange.rs` writes them. */
  read(list: List): Party {
    const handle = list.handle();
    const [bodyIndex, bodyGeneration] = [list.word(), list.word()];
    const known = this.colliders[indexOf(handle)]?.party;
    const party = known?.collider.handle === handle ? known : this.departed.get(handle);
    if (party) return party;
    // A body can stay in a sensor long after the collider that it came in with has been replaced.
    const body = handleOf(bodyIndex, bodyGeneration);
    const others = [
      ...(this.bodies[bodyIndex]?.colliders.map((entry) => entry.party) ?? []),
      ...this.departed.values(),
    ];
    const other = others.find((one) => one.body?.handle === body);
    if (!other) throw new Error(`the kernel named collider ${indexOf(handle)}, which was never in the world`);
    return other;
  }
}
