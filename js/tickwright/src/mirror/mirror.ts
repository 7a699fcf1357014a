import { type Space } from "../rapier/space.js";
import { type Collider, FIXED, indexOf, type Rapier, type RigidBody, type World } from "../rapier/types.js";
import { EDITED, FORCED, MOVED, RESHAPED, REVIVED, type Watch } from "../rapier/watch.js";
import type { Ccd } from "../settings.js";
import * as Row from "../wasm/row.js";
import type { Scene } from "../wasm/scene.js";
import { canMove, readBody, revive } from "./body-rows.js";
import { readTraits } from "./collider-traits.js";
import type { BodyEntry, ColliderEntry, Pair } from "./entries.js";
import { excusedPairs } from "./joints.js";
import { shapeParts } from "./shapes.js";

/** For a side world: the mirror that it was copied from, and each collider's original by the copy's index. */
export interface Origin {
  readonly mirror: Mirror;
  readonly colliders: readonly ColliderEntry[];
}

/** Keeps the planner's scene the same as a world. Entries go by the index in their handle. */
export class Mirror {
  readonly bodies: (BodyEntry | undefined)[] = [];
  readonly colliders: (ColliderEntry | undefined)[] = [];
  readonly ccd = new WeakMap<RigidBody, Ccd>();
  readonly #name = Symbol();
  #reads = 0;
  #gravity = [0, 0, 0];
  #joints = 0;

  constructor(
    readonly rapier: Rapier,
    readonly space: Space,
    readonly world: World,
    readonly scene: Scene,
    readonly watch: Watch,
    readonly origin?: Origin,
  ) {}

  /** Whether every step of the world was this mirror's to see. */
  get isCurrent(): boolean {
    return this.watch.reader === this.#name;
  }

  /** The pair whose ids are at a place in one of the scene's lists. */
  pair(list: Float32Array, at: number): Pair {
    return [this.collider(list[at]), this.collider(list[at + 1])];
  }

  collider(index: number): ColliderEntry {
    const entry = this.colliders[index];
    if (!entry) throw new Error(`the planner named collider ${index}, which is not in the world`);
    return entry;
  }

  /** Brings the scene up to date with the world. */
  read(): void {
    const everything = !this.isCurrent;
    this.watch.reader = this.#name;
    this.#reads++;
    this.#listBodies(everything);
    const edited = this.#listColliders(everything);
    this.#readBodies(edited);
    if (edited.size > 0) this.#readColliders(edited);
    const joints = this.world.impulseJoints.len() + this.world.multibodyJoints.len();
    if (everything || this.watch.joints || joints !== this.#joints)
      this.scene.setExcused(excusedPairs(this.world));
    this.watch.joints = false;
    this.#joints = joints;
  }

  /** Reads where a step that this mirror's ticker took has left the bodies. */
  afterStep(): void {
    const { space, scene, watch } = this;
    const rows = scene.floats;
    watch.reader = this.#name;
    for (const entry of this.bodies) {
      if (!entry || !(entry.awake || mayHaveMoved(entry))) continue;
      const at = scene.row(entry.index);
      space.readPose(entry.body, rows, at);
      rows[at + Row.CHANGED] = 1;
      // What is marked from here on is the game's doing.
      entry.marks |= watch.bodies.take(entry.index);
      // Rapier disables a body whose numbers are not finite.
      const sum = rows[at] + rows[at + Row.VELOCITY] + rows[at + Row.SPIN] + rows[at + Row.ACCELERATION];
      if (!Number.isFinite(sum + rows[at + Row.VELOCITY + 1] + rows[at + Row.VELOCITY + 2]))
        entry.marks |= EDITED;
    }
  }

  #listBodies(everything: boolean): void {
    const { bodies, watch } = this;
    const gravity = [0, 0, 0];
    this.space.putVector(gravity, 0, this.world.gravity);
    const turned = gravity.some((part, axis) => part !== this.#gravity[axis]);
    const all = everything ? MOVED | EDITED : turned ? FORCED : 0;
    this.#gravity = gravity;
    this.world.bodies.forEach((body) => {
      const index = indexOf(body.handle);
      while (bodies.length <= index) bodies.push(undefined);
      let entry = bodies[index];
      if (entry?.body !== body) entry = bodies[index] = newBody(body, index);
      entry.marks |= all | watch.bodies.take(index);
      entry.seen = this.#reads;
    });
    this.scene.reserve(bodies.length);
  }

  /** Gives the colliders to be read. */
  #listColliders(everything: boolean): Set<ColliderEntry> {
    const { colliders, watch } = this;
    const edited = new Set<ColliderEntry>();
    this.world.colliders.forEach((collider) => {
      const index = indexOf(collider.handle);
      while (colliders.length <= index) colliders.push(undefined);
      let entry = colliders[index];
      const marks = watch.colliders.take(index);
      if (entry?.collider !== collider) {
        if (entry) this.#drop(entry);
        entry = colliders[index] = this.#newCollider(collider, index);
      }
      entry.seen = this.#reads;
      entry.reshaped ||= (marks & RESHAPED) !== 0;
      entry.marks |= marks | (everything ? EDITED | (entry.reshaped || watch.shared ? RESHAPED : 0) : 0);
      entry.active = entry.marks !== 0;
      if (!entry.active) return;
      edited.add(entry);
      if (entry.parent) entry.parent.marks |= EDITED;
    });
    for (const entry of colliders) if (entry && entry.seen !== this.#reads) this.#drop(entry);
    return edited;
  }

  #drop(entry: ColliderEntry): void {
    this.scene.remove(entry.index);
    this.colliders[entry.index] = undefined;
    if (!entry.parent) return;
    entry.parent.marks |= EDITED;
    entry.parent.colliders = entry.parent.colliders.filter((other) => other !== entry);
  }

  #readBodies(edited: Set<ColliderEntry>): void {
    const { bodies, space, scene } = this;
    const [rows, gravity] = [scene.floats, this.world.gravity];
    for (let index = 0; index < bodies.length; index++) {
      const entry = bodies[index];
      if (!entry) continue;
      if (entry.seen !== this.#reads) {
        bodies[index] = undefined;
        rows[scene.row(index) + Row.AWAKE] = 0;
        continue;
      }
      const { marks, later } = entry;
      entry.marks |= later;
      entry.later = this.origin ? 0 : marks & EDITED;
      if (marks & REVIVED) revive(entry);
      readBody(space, gravity, entry, rows, scene.row(index));
      if (marks & EDITED || (marks & MOVED && entry.kind === FIXED)) {
        for (const collider of entry.colliders) edited.add(collider);
      } else if (later & EDITED) {
        // A body that was enabled unseen has had its colliders enabled by the step since.
        for (const collider of entry.colliders) if (!collider.enabled) edited.add(collider);
      }
      entry.marks = 0;
    }
  }

  #readColliders(edited: Set<ColliderEntry>): void {
    const { rapier, space, world, scene, origin } = this;
    if (!origin) world.propagateModifiedBodyPositionsToColliders();
    for (const entry of edited) {
      const original = origin?.colliders[entry.index];
      if (origin && original) {
        scene.shareShape(entry.index, origin.mirror.scene, original.index);
      } else if (entry.marks & RESHAPED && !entry.collider.isDeformable()) {
        const shape = rapier.Shape.fromRaw(world.colliders.raw, entry.collider.handle);
        scene.setShape(entry.index, shapeParts(rapier, space, shape));
      }
      entry.ccd = original?.ccd ?? (entry.parent && this.ccd.get(entry.parent.body)) ?? "all";
      scene.setTraits(entry.index, readTraits(space, entry));
      entry.marks = 0;
    }
  }

  #newCollider(collider: Collider, index: number): ColliderEntry {
    const body = collider.parent();
    const parent = body ? this.bodies[indexOf(body.handle)] : undefined;
    const original = this.origin?.colliders[index];
    const entry: ColliderEntry = {
      collider,
      index,
      parent,
      party: original?.party ?? { body: body ?? null, collider },
      id: original?.index ?? index,
      owner: original?.owner ?? (parent ? parent.index * 2 : index * 2 + 1),
      enabled: false,
      sensor: false,
      hooked: false,
      ccd: "all",
      active: true,
      reshaped: false,
      marks: RESHAPED | EDITED,
      seen: 0,
    };
    if (parent) {
      // They are kept in order, so that nothing depends on when each was first seen.
      let place = parent.colliders.length;
      while (place > 0 && parent.colliders[place - 1].index > index) place--;
      parent.colliders.splice(place, 0, entry);
    }
    return entry;
  }
}

function mayHaveMoved(entry: BodyEntry): boolean {
  return canMove(entry) ? !entry.body.isSleeping() : entry.wasFree && entry.kind === FIXED;
}

function newBody(body: RigidBody, index: number): BodyEntry {
  return {
    body,
    index,
    kind: FIXED,
    wasFree: false,
    enabled: false,
    awake: false,
    active: true,
    marks: MOVED | EDITED,
    later: 0,
    colliders: [],
    seen: 0,
  };
}
