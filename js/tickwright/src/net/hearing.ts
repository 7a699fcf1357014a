import type { Core } from "../core.js";
import { Sensors } from "../events/sensors.js";
import { Timeline } from "../events/timeline.js";
import { pairKey } from "../mirror/entries.js";
import { indexOf, type TickEvent } from "../rapier/types.js";
import { takeTick } from "../stepping/tick.js";

/** The seconds by which a correction may move a crash, and it still be the one that was heard. */
const SAME_CRASH = 0.25;

const ownersOf = ({ a, b }: TickEvent) =>
  [a, b].map(({ body, collider }) =>
    body ? indexOf(body.handle) * 2 : indexOf(collider.handle) * 2 + 1,
  ) as [number, number];
const keyOf = (event: TickEvent) => pairKey(...ownersOf(event));
const isContact = ({ kind }: TickEvent) => kind.startsWith("contact");

/** Tells the game of the touches that only a replay has, and not again of those that it has heard. */
export class Hearing {
  /** For each pair, the last tick that told of it. */
  readonly #heard = new Map<number, number>();

  constructor(readonly core: Core) {}

  /** Notes the last tick's events, and forgets those from before the `unconfirmed` ticks. */
  listen(unconfirmed: number): void {
    const { lastReport, ticks, mirror } = this.core;
    const oldest = ticks - unconfirmed - SAME_CRASH / mirror.world.timestep;
    for (const [key, tick] of this.#heard) if (tick < oldest) this.#heard.delete(key);
    for (const event of lastReport?.events.filter(isContact) ?? []) this.#heard.set(keyOf(event), ticks);
  }

  /** Gives `play` a way to run ticks that are not counted. What is new in them goes to the next report. */
  replay(play: (tick: () => void) => void): void {
    const { core } = this;
    const touches = core.touches.copy();
    const missed: TickEvent[] = [];
    play(() => {
      const timeline = new Timeline(core.ticks + 1);
      takeTick(core.mirror, core.rules(), { touches, sensors: new Sensors(), timeline });
      for (const event of timeline.inOrder())
        if (isContact(event) && !this.#heard.has(keyOf(event))) missed.push(event);
    });
    if (missed.length === 0) return;
    core.touches = core.touches.withPairsOf(touches, missed.map(ownersOf));
    core.late = missed;
  }
}
