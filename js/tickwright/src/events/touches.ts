import { type ColliderEntry, type Pair, pairKey } from "../mirror/entries.js";
import type { Mirror } from "../mirror/mirror.js";
import { isSame, isSettled } from "./presence.js";
import { sight } from "./sighting.js";
import type { Meeting, OpenEvent, Timeline } from "./timeline.js";

interface Touch extends Meeting {
  /** The lower first. */
  readonly owners: readonly [number, number];
  /** The event that began it, while its tick lasts. */
  began: OpenEvent | undefined;
  seen: boolean;
}

/** What the ledger is told of a step. */
export interface Step {
  readonly mirror: Mirror;
  readonly start: number;
  readonly end: number;
  /** The gap over which a touch ends. Without it, a body at rest would flicker. */
  readonly slop: number;
  readonly prediction: number;
  /** Pairs that may have been struck and be far apart again. */
  readonly fast: readonly Pair[];
  /** The owners that took this tick in a side world. */
  readonly elsewhere?: ReadonlySet<number>;
}

/** The ledger of what touches what. */
export class Touches {
  readonly #touches = new Map<number, Touch>();
  #begun: Touch[] = [];

  has(a: number, b: number): Touch | undefined {
    return this.#touches.get(pairKey(a, b));
  }

  /** A ledger of its own with the touches of some owners, or with all. */
  copy(owners?: ReadonlySet<number>): Touches {
    const copy = new Touches();
    this.#touches.forEach((touch, key) => {
      if (!owners || involves(touch, owners)) copy.#touches.set(key, { ...touch, began: undefined });
    });
    return copy;
  }

  /** Takes the touches of some owners from the ledgers of their side worlds. */
  absorb(owners: ReadonlySet<number>, ledgers: readonly Touches[]): void {
    this.#touches.forEach((touch, key) => involves(touch, owners) && this.#touches.delete(key));
    for (const ledger of ledgers) {
      ledger.endTick();
      ledger.#touches.forEach((touch, key) => this.#touches.set(key, touch));
    }
  }

  endTick(): void {
    for (const touch of this.#begun) touch.began = undefined;
    this.#begun = [];
  }

  afterStep(step: Step, timeline: Timeline): void {
    const { mirror, elsewhere } = step;
    const near = mirror.scene.nearPairs(step.slop);
    const fast = new Map(step.fast.map((pair) => [pairKey(pair[0].index, pair[1].index), pair]));
    for (let at = 0; at < near.length; at += 3) {
      const a = mirror.collider(near[at]);
      const b = mirror.collider(near[at + 1]);
      if (fast.size > 0) fast.delete(pairKey(a.index, b.index));
      if (elsewhere?.has(a.owner) || elsewhere?.has(b.owner)) continue;
      this.#see(step, a, b, near[at + 2] !== 0, timeline);
    }
    for (const [a, b] of fast.values()) this.#see(step, a, b, false, timeline);
    this.#endUnseen(step, timeline);
  }

  #see(step: Step, first: ColliderEntry, second: ColliderEntry, close: boolean, timeline: Timeline): void {
    const a = first.owner < second.owner ? first : second;
    const b = a === first ? second : first;
    const key = pairKey(a.owner, b.owner);
    let touch = this.#touches.get(key);
    if (touch && !(isSame(touch.a, a.party) && isSame(touch.b, b.party))) {
      timeline.add(step.start, "contact_ended", touch);
      this.#touches.delete(key);
      touch = undefined;
    }
    if (touch && close) touch.seen = true;
    if (touch?.seen && !touch.began) return;
    const sighting = sight(step.mirror, [a, b], step.prediction);
    if (touch) {
      touch.seen ||= (sighting?.impulse ?? 0) > 0;
      if (touch.began) touch.began.impulse += sighting?.impulse ?? 0;
    } else if (sighting?.touching) {
      const meeting = { a: a.party, b: b.party, point: sighting.point, normal: sighting.normal };
      const began = timeline.add(step.start, "contact_began", meeting, sighting.impulse);
      touch = { ...meeting, owners: [a.owner, b.owner], began, seen: true };
      this.#touches.set(key, touch);
      this.#begun.push(touch);
    }
  }

  #endUnseen({ mirror, elsewhere, end }: Step, timeline: Timeline): void {
    const ended: [number, Touch][] = [];
    const sleepsOn = ({ owners, a, b }: Touch) =>
      !mirror.origin && isSettled(mirror, owners[0], a) && isSettled(mirror, owners[1], b);
    this.#touches.forEach((touch, key) => {
      if (touch.seen) touch.seen = false;
      else if (!(elsewhere && involves(touch, elsewhere)) && !sleepsOn(touch)) ended.push([key, touch]);
    });
    for (const [key, touch] of ended.sort((a, b) => a[0] - b[0])) {
      this.#touches.delete(key);
      timeline.add(end, "contact_ended", touch);
    }
  }
}

function involves(touch: Touch, owners: ReadonlySet<number>): boolean {
  return owners.has(touch.owners[0]) || owners.has(touch.owners[1]);
}
