import { pairKey } from "../mirror/entries.js";
import type { Meeting, OpenEvent } from "./timeline.js";

export interface Touch extends Meeting {
  /** The event that began it, while its tick lasts. */
  began: OpenEvent | undefined;
}

const NOBODY = -1;

/**
 * Touches by their two owners. Each has a slot, and what each step looks at is kept in lists of plain numbers,
 * since a walk over a thousand objects would cost a tenth of the step.
 */
export class Ledger {
  readonly touches: (Touch | undefined)[] = [];
  /** The lower owner and the higher one, by slot. */
  readonly lows: number[] = [];
  readonly highs: number[] = [];
  readonly #slots = new Map<number, number>();
  readonly #vacant: number[] = [];

  slotOf(a: number, b: number): number | undefined {
    return this.#slots.get(pairKey(a, b));
  }

  key(slot: number): number {
    return pairKey(this.lows[slot], this.highs[slot]);
  }

  isTaken(slot: number): boolean {
    return slot >= 0 && this.lows[slot] !== NOBODY;
  }

  add(low: number, high: number, touch: Touch): number {
    const slot = this.#vacant.pop() ?? this.touches.length;
    [this.touches[slot], this.lows[slot], this.highs[slot]] = [touch, low, high];
    this.#slots.set(pairKey(low, high), slot);
    return slot;
  }

  remove(slot: number): void {
    this.#slots.delete(this.key(slot));
    [this.touches[slot], this.lows[slot], this.highs[slot]] = [undefined, NOBODY, NOBODY];
    this.#vacant.push(slot);
  }

  /** The slots of some owners' touches, or of all. */
  slotsOf(owners?: ReadonlySet<number>): number[] {
    const slots: number[] = [];
    for (let slot = 0; slot < this.lows.length; slot++) {
      if (owners ? owners.has(this.lows[slot]) || owners.has(this.highs[slot]) : this.isTaken(slot))
        slots.push(slot);
    }
    return slots;
  }

  /** Adds copies of another ledger's touches: those of some owners, or all. */
  addFrom(other: Ledger, owners?: ReadonlySet<number>): void {
    for (const slot of other.slotsOf(owners)) {
      const touch = other.touches[slot];
      if (touch) this.add(other.lows[slot], other.highs[slot], newTouch(touch));
    }
  }
}

export function newTouch({ a, b, point, normal }: Meeting, began?: OpenEvent): Touch {
  return { a, b, point, normal, began };
}
