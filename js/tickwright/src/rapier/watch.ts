// rapier.js can't list what the game has changed, and reading every body and collider anew would cost more than
// the step. So the setters of one world's sets are wrapped, to leave a mark and otherwise do as before.

import { indexOf, type World } from "./types.js";

/** Marks on a body. */
export const MOVED = 1;
export const FORCED = 2;
/** It was disabled, and has been enabled. */
export const REVIVED = 32;
/** Its damping, its dominance or its CCD was set. */
export const TUNED = 64;
/** A step has been taken since it was edited, and has worked out its mass. */
export const WEIGHED = 128;
/** On a body or a collider. */
export const EDITED = 4;
/** On a collider. */
export const RESHAPED = 8;
export const OFFSET = 16;
/** No mark on anything: a body or a collider has been made. */
const MADE = 256;

type Marks = readonly (readonly [setters: RegExp, mark: number])[];

const BODY_MARKS: Marks = [
  [/^rbSet(Translation|Rotation)$/, MOVED],
  [/^rb(AddForce|AddTorque|Reset|SetGravityScale)/, FORCED],
  [/^rb(Set\w+Damping|SetDominance|SetSoftCcd|EnableCcd)/, TUNED],
  [/^rb(SetBodyType|SetEnabled|Lock|SetAdditionalMass|Recompute)/, EDITED],
  [/^create/, MADE],
];
const COLLIDER_MARKS: Marks = [
  [/^coSet(Shape|Half|Radius|RoundRadius|Voxel)/, RESHAPED | EDITED],
  [/^coSet\w+WrtParent$/, OFFSET | EDITED],
  [/^coSet/, EDITED],
  [/^create/, MADE],
];
const JOINT_MARKS: Marks = [
  [/^(createJoint|remove)$/, RESHAPED],
  [/^joint(Set|Configure)/, EDITED],
];
const STEP_MARKS: Marks = [[/^step/, MOVED]];

const LISTENER = Symbol("tickwright");
type Listener = (handle: number, mark: number) => void;
type Method = (this: Watched, ...parameters: unknown[]) => unknown;
interface Watched {
  [LISTENER]: Listener;
}

/** One wrapped prototype serves all worlds, which keeps rapier.js's own calls fast. */
const prototypes = new WeakMap<object, object>();

function wrapped(prototype: Record<string, Method>, marks: Marks): object {
  const child = Object.create(prototype) as Record<string, Method>;
  for (const name of Object.getOwnPropertyNames(prototype)) {
    const mark = marks.find(([setters]) => setters.test(name))?.[1];
    if (mark === undefined) continue;
    const [original, enables] = [prototype[name], name === "rbSetEnabled"];
    child[name] = function (...parameters) {
      const revived = enables && parameters[1] && !prototype.rbIsEnabled.call(this, parameters[0]);
      const result = original.apply(this, parameters);
      this[LISTENER](parameters[0] as number, revived ? mark | REVIVED : mark);
      return result;
    };
  }
  prototypes.set(prototype, child);
  return child;
}

function listen(raw: object, marks: Marks, listener: Listener): void {
  const prototype = Object.getPrototypeOf(raw) as Record<string, Method>;
  Object.setPrototypeOf(raw, prototypes.get(prototype) ?? wrapped(prototype, marks));
  (raw as Watched)[LISTENER] = listener;
}

/** Marks by the index in a handle. */
export class MarkList {
  #marks = new Uint8Array(64);
  /** Whether anything was marked, and whether anything was made, since the reader last cleared these. */
  isAny = true;
  hasNew = true;

  add(handle: number, mark: number): void {
    this.isAny = true;
    this.hasNew ||= mark === MADE;
    if (mark === MADE) return;
    const index = indexOf(handle);
    if (index >= this.#marks.length) {
      const grown = new Uint8Array(index * 2);
      grown.set(this.#marks);
      this.#marks = grown;
    }
    this.#marks[index] |= mark;
  }

  peek(index: number): number {
    return index < this.#marks.length ? this.#marks[index] : 0;
  }

  /** The indices that have a mark. */
  marked(): number[] {
    const [marks, indices] = [this.#marks, [] as number[]];
    for (let index = 0; index < marks.length; index++) if (marks[index] !== 0) indices.push(index);
    return indices;
  }

  take(index: number): number {
    const mark = this.peek(index);
    if (mark !== 0) this.#marks[index] = 0;
    return mark;
  }
}

/** What has changed in a world since it was last read. */
export class Watch {
  static readonly #known = new WeakMap<object, Watch>();

  readonly bodies = new MarkList();
  readonly colliders = new MarkList();
  hasEditedJoints = true;
  /** Whether joints have been added or removed since the last step. */
  hasUnseenJoints = true;
  /** While a tick runs, what changes is the kernel's doing, and leaves no mark. */
  isPaused = false;
  /** Whether the world has had more than one ticker, so that another may have taken the marks. */
  shared = false;
  /** Who has taken the marks and seen each step. Anyone else has to read everything. */
  reader: symbol | undefined;

  static of(world: World): Watch {
    const known = Watch.#known.get(world.bodies);
    if (known) return Object.assign(known, { shared: true });
    const watch = new Watch();
    const unlessPaused = (raw: object, marks: Marks, listener: Listener) => {
      listen(raw, marks, (handle, mark) => {
        if (!watch.isPaused) listener(handle, mark);
      });
    };
    unlessPaused(world.bodies.raw, BODY_MARKS, watch.bodies.add.bind(watch.bodies));
    unlessPaused(world.colliders.raw, COLLIDER_MARKS, watch.colliders.add.bind(watch.colliders));
    for (const joints of [world.impulseJoints, world.multibodyJoints]) {
      unlessPaused(joints.raw, JOINT_MARKS, (_, mark) => {
        watch.hasEditedJoints = true;
        watch.hasUnseenJoints ||= mark === RESHAPED;
      });
    }
    unlessPaused(world.physicsPipeline.raw, STEP_MARKS, () => (watch.reader = undefined));
    Watch.#known.set(world.bodies, watch);
    return watch;
  }
}
