import type { Party, TickEvent, Vector } from "../rapier/types.js";
import type { EventKind } from "../types.js";

/** An event whose impulse may yet grow. */
export type OpenEvent = Omit<TickEvent, "impulse"> & { impulse: number };

/** What an event that ends a touch repeats from the one that began it. */
export interface Meeting {
  readonly a: Party;
  readonly b: Party;
  readonly point: Vector;
  readonly normal: Vector;
}

/** A tick's events, each with its time in the tick. */
export class Timeline {
  readonly #events: { time: number; event: OpenEvent }[] = [];

  constructor(readonly tick: number) {}

  add(time: number, kind: EventKind, { a, b, point, normal }: Meeting, impulse = 0): OpenEvent {
    const event = { kind, a, b, tick: this.tick, point, normal, impulse };
    this.#events.push({ time, event });
    return event;
  }

  absorb(other: Timeline): void {
    for (const entry of other.#events) this.#events.push(entry);
  }

  inOrder(): TickEvent[] {
    return this.#events.sort((a, b) => a.time - b.time).map(({ event }) => event);
  }
}
