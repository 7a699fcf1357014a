import type { ColliderEntry } from "../mirror/entries.js";
import type { Mirror } from "../mirror/mirror.js";
import type { PhysicsHooks } from "../rapier/types.js";
import { isSame, isSettled } from "./presence.js";
import type { Meeting, Timeline } from "./timeline.js";

const FILTER_INTERSECTION_PAIRS = 2;

/** A body that is in a sensor. */
interface Visit extends Meeting {
  readonly sensor: number;
  readonly owners: readonly [number, number];
}

interface Passage {
  readonly pair: readonly [sensor: ColliderEntry, other: ColliderEntry];
  time: number;
  inside: boolean;
}

/** The ledger of what is in which sensor. A sensor sees a body of several colliders as one. */
export class Sensors {
  #visits = new Map<string, Visit>();

  copy(): Sensors {
    const copy = new Sensors();
    copy.#visits = new Map(this.#visits);
    return copy;
  }

  afterStep(
    mirror: Mirror,
    start: number,
    end: number,
    hooks: PhysicsHooks | undefined,
    timeline: Timeline,
  ): void {
    const passages = passagesOf(mirror, hooks);
    const left: [string, Visit, number][] = [];
    this.#visits.forEach((visit, key) => {
      const pair = passages.get(key)?.pair;
      const there = mirror.colliders[visit.sensor]?.collider === visit.a.collider;
      const settled =
        isSettled(mirror, visit.owners[0], visit.a) && isSettled(mirror, visit.owners[1], visit.b);
      if (!there || (pair ? !isSame(pair[1].party, visit.b) : !settled)) left.push([key, visit, start]);
    });
    for (const [key, visit, time] of left.sort((a, b) => (a[0] < b[0] ? -1 : 1))) {
      this.#visits.delete(key);
      timeline.add(time, "sensor_left", visit);
    }
    passages.forEach(({ pair: [a, b], time, inside }, key) => {
      let visit = this.#visits.get(key);
      if (!visit) {
        const [point, normal] = [b.collider.translation(), mirror.space.vector([0, 0, 0], 0)];
        visit = { a: a.party, b: b.party, point, normal, sensor: a.index, owners: [a.owner, b.owner] };
        this.#visits.set(key, visit);
        timeline.add(Math.min(start + time, end), "sensor_entered", visit);
      }
      if (inside) return;
      this.#visits.delete(key);
      timeline.add(end, "sensor_left", visit);
    });
  }
}

function passagesOf(mirror: Mirror, hooks: PhysicsHooks | undefined): Map<string, Passage> {
  const passages = new Map<string, Passage>();
  const list = mirror.scene.sensedPairs().slice();
  for (let at = 0; at < list.length; at += 4) {
    const [first, second] = mirror.pair(list, at);
    if (hooks && !hookSees(hooks, first, second)) continue;
    const pair = first.sensor ? ([first, second] as const) : ([second, first] as const);
    const key = `${pair[0].index} ${pair[1].owner}`;
    const passage = passages.get(key) ?? { pair, time: Infinity, inside: false };
    passage.time = Math.min(passage.time, list[at + 2]);
    passage.inside ||= list[at + 3] !== 0;
    passages.set(key, passage);
  }
  return passages;
}

function hookSees(hooks: PhysicsHooks, a: ColliderEntry, b: ColliderEntry): boolean {
  if (((a.collider.activeHooks() | b.collider.activeHooks()) & FILTER_INTERSECTION_PAIRS) === 0) return true;
  const bodies = [a.parent?.body.handle, b.parent?.body.handle] as [number, number];
  return hooks.filterIntersectionPair(a.collider.handle, b.collider.handle, ...bodies);
}
