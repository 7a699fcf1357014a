import type { Build } from "../rapier/build.js";
import type { Callbacks } from "../rapier/checks.js";
import { hasInnerSeams, hideInnerSeams, isFlagged } from "../rapier/inner-seams.js";
import type { JointSnapshot } from "../rapier/joints.js";
import type { OwnParameters } from "../rapier/parameters.js";
import type { Space } from "../rapier/space.js";
import {
  type Collider,
  DYNAMIC,
  FIXED,
  generationOf,
  indexOf,
  type RigidBody,
  type World,
} from "../rapier/types.js";
import { EDITED, MOVED, RESHAPED, REVIVED, TUNED, type Watch } from "../rapier/watch.js";
import type { BodySettings } from "../settings.js";
import * as Row from "../wasm/row.js";
import { Scene } from "../wasm/scene.js";
import { canMove, readBody, revive } from "./body-rows.js";
import { readTraits } from "./collider-traits.js";
import type { BodyEntry, ColliderEntry } from "./entries.js";
import { multibodyParts } from "./multibodies.js";
import { Parties } from "./parties.js";
import { shapeParts } from "./shapes.js";

/** Keeps the kernel's copy of a world the same as the world. Entries go by the index in their handle. */
export class Mirror {
  readonly scene: Scene;
  readonly space: Space;
  readonly bodies: (BodyEntry | undefined)[] = [];
  readonly colliders: (ColliderEntry | undefined)[] = [];
  readonly parties = new Parties(this.bodies, this.colliders);
  /** Of the bodies that have been given any. */
  bodySettings = new Map<RigidBody, BodySettings>();
  /** A client's proxies, each with the type that it has when it is simulated. Whoever wakes one must `unpark` it. */
  readonly proxies = new Map<RigidBody, number>();
  /** As of the last reading. There are no joints in a world that has never had any. */
  parameters: OwnParameters;
  joints: JointSnapshot | undefined;
  /** Hears of each body and collider that is read anew, while it still has its marks. */
  onEdit: ((entry: BodyEntry | ColliderEntry) => void) | undefined;
  readonly #name = Symbol();
  /** The level's colliders that may have seams within their shapes. */
  readonly #seamed = new Set<ColliderEntry>();
  #reads = 0;
  /** How often all bodies have been listed, and how many there were. */
  #listings = 0;
  #bodyCount = 0;
  #colliderCount = 0;
  #jointCount = 0;

  constructor(
    readonly build: Build,
    readonly world: World,
    readonly watch: Watch,
  ) {
    this.space = build.space;
    this.parameters = build.parameters.of(world);
    this.scene = new Scene(build.space.dimensions);
  }

  /** Whether every step of the world was this mirror's to see. */
  get isCurrent(): boolean {
    return this.watch.reader === this.#name;
  }

  body(index: number): BodyEntry {
    return named(this.bodies[index]);
  }

  collider(index: number): ColliderEntry {
    return named(this.colliders[index]);
  }

  unpark(index: number): void {
    const entry = this.bodies[index];
    if (entry) entry.isParked = false;
  }

  /** What rapier.js gives a hook for two colliders. Its types leave out that a body may be `null`. */
  hookArguments(a: number, b: number): [number, number, number, number] {
    const [first, second] = [this.collider(a).party, this.collider(b).party];
    const bodies = [first.body?.handle ?? null, second.body?.handle ?? null] as [number, number];
    return [first.collider.handle, second.collider.handle, ...bodies];
  }

  /**
   * Brings the copy up to date with the world.
   *
   * @param wakesJointed whether to wake the bodies of edited joints now, and not leave that to the next step.
   */
  read({ queue, hooks }: Callbacks = {}, wakesJointed = false): void {
    const { build, world, scene } = this;
    const everything = !this.isCurrent;
    this.watch.reader = this.#name;
    this.#reads++;
    this.#listBodies(everything);
    const edited = this.#listColliders(everything);
    this.#readJoints(everything, wakesJointed);
    this.#readBodies(edited);
    if (edited.size > 0) this.#readColliders(edited);

    const gravity = [0, 0, 0];
    build.space.putVector(gravity, 0, world.gravity);
    this.parameters = build.parameters.of(world);
    scene.module.send([
      gravity,
      this.parameters.numbers,
      +!!hooks,
      +!!queue,
      world.softBodies.len(),
      +everything,
    ]);
    scene.call.refresh(scene.address);
  }

  /** Hides the seams within the level's new shapes, and says whether the world must be read again. */
  hideInnerSeams(): boolean {
    const { build, world, watch } = this;
    const seamed = [...this.#seamed].filter((entry) => entry.parent?.kind !== DYNAMIC);
    this.#seamed.clear();
    for (const entry of seamed) {
      if (isFlagged(build, world, entry.collider)) continue;
      entry.hasInnerSeams = hideInnerSeams(build, world, entry.collider);
      // A flag leaves a mesh's triangles as they are, so the copy stays good.
      const isCompound = entry.collider.shapeType() === build.rapier.ShapeType.Compound;
      if (!isCompound && isFlagged(build, world, entry.collider)) watch.colliders.take(entry.index);
    }
    return seamed.some((entry) => watch.colliders.peek(entry.index) !== 0);
  }

  /** Reads where a step of the kernel's has left the bodies. */
  afterStep(velocities: boolean): void {
    const { space, scene } = this;
    const rows = scene.module.floats;
    for (const entry of this.bodies) {
      if (!entry) continue;
      entry.marks |= entry.later;
      entry.later = 0;
      if (entry.isParked || !(entry.awake || mayHaveMoved(entry))) continue;
      const at = scene.row(entry.index);
      const [x, y] = [rows[at], rows[at + 1]];
      space.readPose(entry.body, rows, at);
      // Rapier disables a body whose numbers are not finite, and puts it back where it was.
      if (x === rows[at] && y === rows[at + 1] && entry.kind === DYNAMIC && !entry.body.isEnabled()) {
        [entry.enabled, entry.awake, rows[at + Row.ENABLED]] = [false, false, 0];
        entry.marks |= EDITED;
      }
      rows[at + Row.CHANGED] = 1;
      rows[at + Row.AWAKE] = +canMove(entry);
      if (velocities) space.readVelocities(entry.body, rows, at);
    }
  }

  #listBodies(everything: boolean): void {
    const { bodies, watch, scene } = this;
    const [all, count] = [everything ? MOVED | EDITED | TUNED : 0, this.world.bodies.len()];
    if (
      !everything &&
      !watch.bodies.hasNew &&
      count === this.#bodyCount &&
      this.world.softBodies.len() === 0
    ) {
      for (const index of watch.bodies.marked()) {
        const [entry, marks] = [bodies[index], watch.bodies.take(index)];
        if (entry) entry.marks |= marks;
      }
      return;
    }
    [watch.bodies.hasNew, this.#bodyCount] = [false, count];
    this.#listings++;
    this.world.bodies.forEach((body) => {
      const index = indexOf(body.handle);
      while (bodies.length <= index) bodies.push(undefined);
      let entry = bodies[index];
      if (entry?.body !== body) {
        if (entry) this.bodySettings.delete(entry.body);
        entry = bodies[index] = newBody(body, index);
        scene.reserve(index);
        scene.call.setBody(scene.address, index, generationOf(body.handle), 1);
      }
      entry.marks |= all | watch.bodies.take(index);
      entry.seen = this.#listings;
    });
  }

  /** Gives the colliders to be read. */
  #listColliders(everything: boolean): Set<ColliderEntry> {
    const { colliders, watch } = this;
    const [edited, count] = [new Set<ColliderEntry>(), this.world.colliders.len()];
    // A removal leaves no mark but changes the count, and a soft body makes its colliders unseen.
    const isAsItWas =
      !watch.colliders.isAny && count === this.#colliderCount && this.world.softBodies.len() === 0;
    if (isAsItWas && !everything) return edited;
    [watch.colliders.isAny, this.#colliderCount] = [false, count];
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
      if (entry.marks === 0) return;
      edited.add(entry);
      if (entry.parent) entry.parent.marks |= EDITED;
    });
    for (const entry of colliders) if (entry && entry.seen !== this.#reads) this.#drop(entry);
    return edited;
  }

  #drop(entry: ColliderEntry): void {
    const { scene, parties } = this;
    scene.call.removeCollider(scene.address, entry.index);
    this.colliders[entry.index] = undefined;
    this.#seamed.delete(entry);
    if (!parties.departed.has(entry.collider.handle))
      parties.departed.set(entry.collider.handle, entry.party);
    if (!entry.parent) return;
    entry.parent.marks |= EDITED;
    entry.parent.colliders = entry.parent.colliders.filter((other) => other !== entry);
  }

  #readJoints(everything: boolean, wakesJointed: boolean): void {
    const { build, world, watch, scene } = this;
    const count = world.impulseJoints.len() + world.multibodyJoints.len();
    // Removing a body removes its joints unseen.
    watch.hasUnseenJoints ||= !everything && count !== this.#jointCount;
    if ((everything || watch.hasEditedJoints || count !== this.#jointCount) && count + this.#jointCount > 0) {
      this.joints = build.joints.of(world);
      scene.module.send([...build.joints.parts(this.joints), ...multibodyParts(world)]);
      scene.call.setJoints(scene.address);
      for (const entry of build.joints.toWakeUp(this.joints).map((index) => this.bodies[index])) {
        if (wakesJointed && entry?.seen === this.#listings && entry.body.isSleeping()) entry.body.wakeUp();
      }
    }
    watch.hasEditedJoints &&= !wakesJointed;
    this.#jointCount = count;
  }

  #readBodies(edited: Set<ColliderEntry>): void {
    const { bodies, scene, bodySettings } = this;
    const [{ space }, rows] = [this.build, scene.module.floats];
    for (let index = 0; index < bodies.length; index++) {
      const entry = bodies[index];
      if (!entry) continue;
      if (entry.seen !== this.#listings) {
        bodies[index] = undefined;
        bodySettings.delete(entry.body);
        scene.call.setBody(scene.address, index, 0, 0);
        continue;
      }
      const { marks } = entry;
      if (entry.isParked && marks === 0) continue;
      if (marks & REVIVED) revive(entry);
      readBody(space, entry, bodySettings, rows, scene.row(index));
      if (marks & EDITED || (marks & MOVED && entry.kind === FIXED)) {
        for (const collider of entry.colliders) edited.add(collider);
      } else if (marks !== 0) {
        // A body that was enabled unseen has had its colliders enabled by the step since.
        for (const collider of entry.colliders) if (!collider.enabled) edited.add(collider);
      }
      if (marks !== 0) this.onEdit?.(entry);
      entry.marks = 0;
      entry.isParked = !entry.awake && this.proxies.has(entry.body);
    }
  }

  #readColliders(edited: Set<ColliderEntry>): void {
    const [{ rapier, space }, { world, scene }] = [this.build, this];
    world.propagateModifiedBodyPositionsToColliders();
    for (const entry of edited) {
      const { collider, index } = entry;
      if (entry.marks & RESHAPED && !collider.isDeformable()) {
        const shape = rapier.Shape.fromRaw(world.colliders.raw, collider.handle);
        entry.hasInnerSeams = hasInnerSeams(rapier, shape);
        scene.module.send(shapeParts(rapier, space, shape));
        scene.call.setShape(scene.address, index, generationOf(collider.handle));
      }
      scene.module.send(readTraits(space, entry));
      scene.call.setTraits(scene.address, index);
      if (entry.hasInnerSeams && entry.parent?.kind !== DYNAMIC) this.#seamed.add(entry);
      this.onEdit?.(entry);
      entry.marks = 0;
    }
  }

  #newCollider(collider: Collider, index: number): ColliderEntry {
    // In a world from `restoreSnapshot`, `parent` gives the first body for a collider that has none.
    const body = this.world.colliders.raw.coParent(collider.handle) === undefined ? null : collider.parent();
    const parent = body ? this.bodies[indexOf(body.handle)] : undefined;
    const party = { body, collider };
    const entry = {
      collider,
      index,
      parent,
      party,
      enabled: false,
      hooks: 0,
      reshaped: false,
      hasInnerSeams: false,
      marks: RESHAPED | EDITED,
      seen: 0,
    };
    parent?.colliders.push(entry);
    return entry;
  }
}

function named<T>(entry: T | undefined): T {
  if (!entry) throw new Error("the kernel named a body or a collider that is not in the world");
  return entry;
}

function mayHaveMoved(entry: BodyEntry): boolean {
  return canMove(entry) ? !entry.body.isSleeping() : entry.wasFree && entry.kind === FIXED;
}

function newBody(body: RigidBody, index: number): BodyEntry {
  const marks = MOVED | EDITED | TUNED;
  return {
    body,
    index,
    kind: FIXED,
    wasFree: false,
    enabled: false,
    awake: false,
    isParked: false,
    marks,
    later: 0,
    colliders: [],
    seen: 0,
  };
}
