// The world as entries of a recording, and the entries that say what the game has changed since the last tick.

import type { BodyEntry, ColliderEntry } from "../mirror/entries.js";
import type { Mirror } from "../mirror/mirror.js";
import type { JointSnapshot } from "../rapier/joints.js";
import { FORCED, MOVED, RESHAPED } from "../rapier/watch.js";
import type { Settings } from "../settings.js";
import {
  bodyEntries,
  colliderEntry,
  colliderFields,
  forcesEntry,
  jointEntry,
  settingsEntry,
  worldEntry,
} from "./file/entries.js";
import { writeShape } from "./file/shapes.js";
import { ENTRY } from "./file/tags.js";
import { type Bytes, isSame, Writer } from "./file/writer.js";
import { Motions, type States } from "./motions.js";
import { jointsOf } from "./world/joints.js";
import { formOf } from "./world/shapes.js";

/** A block of a file can't hold a larger entry. */
const MAX_SHAPE = 62 * 2 ** 20;

interface KnownBody {
  readonly handle: number;
  traits?: Bytes;
  forces?: Bytes;
}

interface KnownCollider {
  readonly handle: number;
  readonly shape: Bytes | undefined;
  readonly fields: Bytes;
}

/** A whole world. It shares its bytes with the journal. */
export interface Keyframe {
  /** The settings, the bodies and the joints. */
  readonly entries: readonly Bytes[];
  readonly colliders: readonly KnownCollider[];
  readonly states: States;
}

export interface Changes {
  /** What was made, removed or edited. */
  readonly edits: Bytes[];
  readonly removed: number[];
  /** The poses, velocities and targets that the game set. */
  readonly motions: Bytes;
}

export class Journal {
  readonly motions: Motions;
  /** What the game has had that a recording can't hold. */
  readonly gaps = new Set<string>();
  readonly #out: Writer;
  /** By the index in their handles. */
  readonly #bodies: (KnownBody | undefined)[] = [];
  readonly #colliders: (KnownCollider | undefined)[] = [];
  #colliderCount = -1;
  #joints = new Map<number, Bytes>();
  #jointSnapshot: JointSnapshot | undefined;
  #world: Bytes | undefined;
  #settings: { live: Settings; entry: Bytes } | undefined;
  /** With their marks. */
  readonly #editedBodies = new Map<number, number>();
  readonly #editedColliders = new Map<number, number>();
  #edits: Bytes[] = [];

  constructor(private readonly mirror: Mirror) {
    this.#out = new Writer(mirror.space.dimensions);
    this.motions = new Motions(mirror);
    mirror.onEdit = (entry) => {
      const edited = "body" in entry ? this.#editedBodies : this.#editedColliders;
      edited.set(entry.index, entry.marks | (edited.get(entry.index) ?? 0));
    };
  }

  changes(settings: Settings): Changes {
    const { mirror } = this;
    const edits: Bytes[] = (this.#edits = []);
    this.#world = this.#ifChanged(this.#world, worldEntry(this.#out, mirror));
    if (this.#settings?.live !== settings) {
      this.#settings = { live: settings, entry: settingsEntry(this.#out, settings) };
      edits.push(this.#settings.entry);
    }
    const removed = this.#readBodies();
    this.#readColliders();
    if (mirror.joints && mirror.joints !== this.#jointSnapshot) this.#readJoints(mirror.joints);
    if (mirror.world.multibodyJoints.len() > 0)
      this.gaps.add("the game has multibodies, which a recording can't hold");
    if (mirror.world.softBodies.len() > 0)
      this.gaps.add("the game has soft bodies, which a recording can't hold");
    this.motions.writeChanges(this.#out);
    return { edits, removed, motions: this.#out.take() };
  }

  keyframe(): Keyframe {
    const bodies = this.#bodies.flatMap((body) => [body?.traits, body?.forces]);
    const entries = [this.#world, this.#settings?.entry, ...bodies, ...this.#joints.values()];
    return {
      entries: entries.filter((entry) => entry !== undefined),
      colliders: this.#colliders.filter((collider) => collider !== undefined),
      states: this.motions.states(this.mirror.bodies.filter((entry) => entry !== undefined)),
    };
  }

  #ifChanged(before: Bytes | undefined, now: Bytes): Bytes {
    if (before && isSame(before, now)) return before;
    this.#edits.push(now);
    return now;
  }

  #remove(tag: number, handle: number): void {
    const out = this.#out;
    out.entry(tag, () => (tag === ENTRY.removeJoint ? out.id(handle).byte(true) : out.id(handle)));
    this.#edits.push(out.take());
  }

  /** Gives the handles of those that were removed. */
  #readBodies(): number[] {
    const [{ bodies }, removed] = [this.mirror, [] as number[]];
    for (let index = 0; index < bodies.length; index++) {
      const [entry, known] = [bodies[index], this.#bodies[index]];
      if (known?.handle === entry?.body.handle) continue;
      if (known) removed.push(known.handle);
      this.#bodies[index] = entry && { handle: entry.body.handle };
      this.#editedBodies.set(index, -1);
      this.motions.stir(index, true);
    }
    for (const handle of removed) this.#remove(ENTRY.removeBody, handle);
    for (const [index, marks] of this.#editedBodies) {
      const [entry, known] = [bodies[index], this.#bodies[index]];
      if (entry && known) this.#readBody(entry, known, marks);
    }
    this.#editedBodies.clear();
    return removed;
  }

  #readBody({ body, index }: BodyEntry, known: KnownBody, marks: number): void {
    const { mirror } = this;
    if (marks & ~(MOVED | FORCED))
      known.traits = this.#ifChanged(known.traits, bodyEntries(this.#out, mirror, body));
    if (marks & ~MOVED) known.forces = this.#ifChanged(known.forces, forcesEntry(this.#out, mirror, body));
    this.motions.stir(index, false);
  }

  #readColliders(): void {
    const { colliders, world } = this.mirror;
    const [edited, count] = [this.#editedColliders, world.colliders.len()];
    const isNew = (index: number) => this.#colliders[index]?.handle !== colliders[index]?.collider.handle;
    if (count !== this.#colliderCount || [...edited.keys()].some(isNew)) {
      for (let index = 0; index < colliders.length; index++) {
        if (!isNew(index)) continue;
        const known = this.#colliders[index];
        if (known) this.#remove(ENTRY.removeCollider, known.handle);
        this.#colliders[index] = undefined;
        edited.set(index, RESHAPED);
      }
    }
    this.#colliderCount = count;
    for (const [index, marks] of edited) {
      const entry = colliders[index];
      if (entry) this.#readCollider(entry, marks);
    }
    edited.clear();
  }

  #readCollider(entry: ColliderEntry, marks: number): void {
    const [known, { handle }] = [this.#colliders[entry.index], entry.collider];
    const read = marks & RESHAPED ? this.#shapeOf(entry) : undefined;
    const shape = read && !isSame(known?.shape, read) ? read : undefined;
    const fields = colliderFields(this.#out, this.mirror, entry);
    if (!shape && isSame(known?.fields, fields)) return;
    this.#colliders[entry.index] = { handle, shape: shape ?? known?.shape, fields };
    this.#edits.push(colliderEntry(this.#out, handle, shape, fields));
  }

  #shapeOf({ collider }: ColliderEntry): Bytes | undefined {
    const [form, out] = [formOf(this.mirror.build, this.mirror.world, collider), this.#out];
    if (form) writeShape(out, form);
    const [isSound, bytes] = [form && !out.hasNonFinite, out.take()];
    if (isSound && bytes.length <= MAX_SHAPE) return bytes;
    this.gaps.add(
      "the game has a shape that is soft, malformed or over 62 MiB, which a recording can't hold",
    );
    return undefined;
  }

  #readJoints(snapshot: JointSnapshot): void {
    const [before, joints] = [this.#joints, jointsOf(this.mirror.build, snapshot)];
    const present = new Set(joints.map(({ handle }) => handle));
    for (const handle of before.keys()) if (!present.has(handle)) this.#remove(ENTRY.removeJoint, handle);
    this.#jointSnapshot = snapshot;
    this.#joints = new Map(
      joints.map((joint) => [
        joint.handle,
        this.#ifChanged(before.get(joint.handle), jointEntry(this.#out, joint)),
      ]),
    );
  }
}
