// Reads and writes impulse joints, as a snapshot holds them.

import type { Parts } from "../wasm/module.js";
import { bytesOf, type PartialSnapshots } from "./partial-snapshots.js";
import { replaceJoints } from "./rewind.js";
import type { RigidBody, World } from "./types.js";

/** A world's joints at some moment. A joint goes by its place in Rapier's own list. */
export interface JointSnapshot {
  readonly snapshot: DataView;
  /** Where the first joint starts, and how many there are. */
  readonly first: number;
  readonly count: number;
}

/** The bytes of a handle, of a limit and of a motor. The impulse that each of the latter has is at `IMPULSE`. */
export const [HANDLE, LIMIT, MOTOR] = [8, 12, 28];
const IMPULSE = { limit: 8, motor: 20 };

export class Joints {
  readonly #snapshots: PartialSnapshots;
  /** Where the set of joints starts in a snapshot. */
  readonly #start: number;
  readonly #axes: number;
  /** Where each field is, from the start of a joint. */
  readonly at;

  /** Checks the layout on a world with two joints. */
  constructor(snapshots: PartialSnapshots) {
    this.#snapshots = snapshots;
    const { rapier, space, empty } = snapshots;
    // A pose is a rotation and a translation, and in 3D a word of padding.
    const [axes, rotation, pose] = space.dimensions === 3 ? [6, 16, 32] : [3, 8, 16];
    const [frames, limits] = [2 * HANDLE, 2 * HANDLE + 2 * pose + 4];
    const spring = limits + axes * (LIMIT + MOTOR);
    // After the spring come two flags and the user's data; then the impulses, a handle, a colour and the graph's links.
    const end = spring + 8 + 1 + 4 + 16;
    this.#axes = axes;
    this.at = {
      frames,
      limits,
      motors: limits + axes * LIMIT,
      spring,
      end,
      next: end + axes * 4 + HANDLE + 1 + 24,
    };

    const world = snapshots.newWorld();
    const [a, b] = [0, 1].map(() => world.createRigidBody(rapier.RigidBodyDesc.dynamic()));
    const anchor = space.vector([7, 8, 9], 0);
    world.createImpulseJoint(rapier.JointData.rope(1, anchor, anchor), a, b, false);
    world
      .createImpulseJoint(rapier.JointData.rope(2.5, anchor, anchor), a, b, true)
      .setContactsEnabled(false);
    const [none, two] = [empty, world].map((one) => snapshots.take(one, "impulseJoints"));
    this.#start = bytesOf(two).findIndex((byte, at) => byte !== none.getUint8(at));
    world.free();
    snapshots.check(() => {
      const joints = this.#locate(two);
      const float = (at: number) => two.getFloat32(this.startOf(joints, 1) + at, true);
      const found = [joints.count, float(frames + rotation), float(limits + 4), float(spring + 4)];
      const flags = [0, 1].map((place) => two.getUint8(this.startOf(joints, place) + spring + 8));
      return [...found, ...flags, this.toWakeUp(joints).length].join() === "2,7,2.5,1,1,0,2";
    });
  }

  of(world: World): JointSnapshot {
    return this.#locate(this.#snapshots.take(world, "impulseJoints"));
  }

  /** All joints, as `JointData::read` in `wasm/src/scene/mirror/joint.rs` takes them. */
  parts(joints: JointSnapshot): Parts {
    const words = [joints.count];
    for (let place = 0; place < joints.count; place++) {
      const start = this.startOf(joints, place);
      const copy = (from: number, bytes: number) => {
        for (let at = 0; at < bytes; at += 4) words.push(joints.snapshot.getUint32(start + from + at, true));
      };
      copy(0, this.at.limits);
      for (let axis = 0; axis < this.#axes; axis++) copy(this.at.limits + axis * LIMIT, 8);
      copy(this.at.spring, 8);
      words.push(joints.snapshot.getUint8(start + this.at.spring + 8));
    }
    return [Uint32Array.from(words)];
  }

  /** The indices of the bodies that the next step will wake, since the game has edited their joints. */
  toWakeUp(joints: JointSnapshot): number[] {
    const at = this.startOf(joints, joints.count);
    const index = (_: unknown, place: number) => joints.snapshot.getUint32(at + 8 + place * HANDLE, true);
    return Array.from({ length: joints.snapshot.getUint32(at, true) }, index);
  }

  /** Gives a world that has no joints copies of some, enabled and with no impulses, each between two of its bodies. */
  copy(
    from: JointSnapshot,
    copies: readonly (readonly [number, RigidBody, RigidBody])[],
    world: World,
  ): void {
    const { rapier, space } = this.#snapshots;
    const origin = space.vector([0, 0, 0], 0);
    for (const [, a, b] of copies)
      world.createImpulseJoint(rapier.JointData.rope(1, origin, origin), a, b, false);
    const joints = this.of(world);
    const { frames, limits, motors, spring } = this.at;
    copies.forEach(([original], place) => {
      const [source, start] = [this.startOf(from, original), this.startOf(joints, place)];
      bytesOf(joints.snapshot).set(
        bytesOf(from.snapshot).subarray(source + frames, source + spring + 9),
        start + frames,
      );
      for (let axis = 0; axis < this.#axes; axis++) {
        joints.snapshot.setFloat32(start + limits + axis * LIMIT + IMPULSE.limit, 0);
        joints.snapshot.setFloat32(start + motors + axis * MOTOR + IMPULSE.motor, 0);
      }
    });
    this.#put(joints, world);
  }

  /** Sets the damping ratios of some joints, by their places. */
  setDamping(world: World, ratios: ReadonlyMap<number, number>): void {
    const joints = this.of(world);
    let changed = false;
    for (const [place, ratio] of ratios) {
      const at = this.startOf(joints, place) + this.at.spring + 4;
      changed ||= joints.snapshot.getFloat32(at, true) !== ratio;
      joints.snapshot.setFloat32(at, ratio, true);
    }
    if (changed) this.#put(joints, world);
  }

  #put({ snapshot }: JointSnapshot, world: World): void {
    const raw = this.#snapshots.open(snapshot, (contents) => contents.takeImpulseJoints());
    replaceJoints(this.#snapshots.rapier, world, world.impulseJoints.raw, raw);
  }

  startOf({ first }: JointSnapshot, place: number): number {
    return first + place * this.at.next;
  }

  /** Before the joints come each body's node in their graph, an arena of their places, and the nodes. */
  #locate(snapshot: DataView): JointSnapshot {
    let at = this.#start;
    const count = () => snapshot.getUint32((at += 8) - 8, true);
    const skip = (bytes: number) => (at += bytes);
    const skipOption = () => skip(snapshot.getUint8(at) ? 5 : 1);
    skip(count() * 8);
    for (let left = count(); left > 0; left--) {
      if (snapshot.getUint32(skip(4) - 4, true)) skip(8);
      else skipOption();
    }
    skip(4);
    skipOption();
    skip(8);
    skip(count() * (HANDLE + 8));
    const joints = count();
    return { snapshot, first: at, count: joints };
  }
}
