import type { Core } from "../core.js";
import { ownerOf, pairKey } from "../mirror/entries.js";
import type { TickEvent } from "../rapier/types.js";

/** The seconds by which a correction may move a crash, and it still be the one that the game has had. */
const SAME_CRASH = 0.25;

const keyOf = ({ a, b }: TickEvent) => pairKey(ownerOf(a), ownerOf(b));
const isContact = ({ kind }: TickEvent) => kind.startsWith("contact");

/** Gives the game the contact events that only a replay has, and not again those that it has had. */
export class ReplayEvents {
  /** For each pair, the last tick that had an event of it. */
  readonly #reported = new Map<number, number>();

  constructor(readonly core: Core) {}

  /** Notes the last tick's events, and forgets those from before the `unconfirmed` ticks. */
  noteLastTick(unconfirmed: number): void {
    const { lastReport, ticks, mirror } = this.core;
    const oldest = ticks - unconfirmed - SAME_CRASH / mirror.world.timestep;
    for (const [key, tick] of this.#reported) if (tick < oldest) this.#reported.delete(key);
    for (const event of lastReport?.events.filter(isContact) ?? []) this.#reported.set(keyOf(event), ticks);
  }

  /** Gives `play` a way to run ticks that are not counted. What is new in them goes to the next report. */
  replay(play: (tick: () => void) => void): void {
    const { core } = this;
    const memory = core.memory();
    const missed: TickEvent[] = [];
    try {
      const isNew = (event: TickEvent) => isContact(event) && !this.#reported.has(keyOf(event));
      core.replaying(() => play(() => missed.push(...core.replayTick().filter(isNew))));
    } finally {
      core.setMemory(memory, missed);
      core.late = missed;
    }
  }
}
