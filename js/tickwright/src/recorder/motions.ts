// How the bodies move: what each tick leaves, and what the game has changed of that since.

import { BODY, ENTRY } from "./file/tags.js";
import type { Writer } from "./file/writer.js";
import type { BodyEntry } from "../mirror/entries.js";
import type { Mirror } from "../mirror/mirror.js";
import { DRIVEN } from "../rapier/types.js";
import * as Row from "../wasm/row.js";

/** A body's state is the start of its row, and then these flags. */
export const FLAGS = Row.STATE_LENGTH;
export const [ASLEEP, ENABLED] = [1, 2];
export const LENGTH = FLAGS + 1;

/** Some bodies, and their states end to end. */
export interface States {
  readonly handles: Float64Array;
  readonly numbers: Float32Array;
}

/** What `writeMotion` writes. */
const [POSE, SLEEP, VELOCITY, SPIN, TARGET] = [1, 2, 4, 8, 16];
export const WHOLE_STATE = POSE | SLEEP | VELOCITY | SPIN;

/** An entry with the `fields` of the state at `at`. A target is read from a body's row. */
export function writeMotion(
  out: Writer,
  handle: number,
  numbers: Float32Array,
  at: number,
  fields: number,
): void {
  const pose = (from: number) => out.floats(numbers, from, 3).rotation(numbers, from + Row.ROTATION);
  out.entry(ENTRY.body, () => {
    out.id(handle).count([POSE, SLEEP, VELOCITY, SPIN, TARGET].filter((field) => fields & field).length);
    if (fields & POSE) {
      out.byte(BODY.pose);
      pose(at);
    }
    if (fields & SLEEP)
      out
        .byte(BODY.sleep)
        .byte(numbers[at + FLAGS] & ASLEEP)
        .float(0);
    if (fields & VELOCITY) out.byte(BODY.velocity).floats(numbers, at + Row.VELOCITY, 3);
    if (fields & SPIN) out.byte(BODY.spin).floats(numbers, at + Row.SPIN, 3);
    if (fields & TARGET) {
      out.byte(BODY.target).byte(true);
      pose(at + Row.TARGET);
    }
  });
}

export class Motions {
  /** By the index in a body's handle. Not a number, for a body that is to be written whole. */
  #known = new Float32Array(0);
  /** Whether a body was awake when it was last read, or has been edited since. */
  #stirred = new Uint8Array(0);
  readonly #now = new Float32Array(LENGTH);

  constructor(private readonly mirror: Mirror) {}

  /** Has a body looked at in the next tick. If it is `unknown`, all of its state is written. */
  stir(index: number, unknown: boolean): void {
    if (index >= this.#stirred.length) {
      const [known, stirred] = [new Float32Array(2 * (index + 1) * LENGTH), new Uint8Array(2 * (index + 1))];
      known.set(this.#known);
      stirred.set(this.#stirred);
      [this.#known, this.#stirred] = [known, stirred];
    }
    this.#stirred[index] = 1;
    if (unknown) this.#known.fill(NaN, index * LENGTH, (index + 1) * LENGTH);
  }

  /** Before a tick. The mirror has just read the velocities and targets of the bodies that are awake. */
  writeChanges(out: Writer): void {
    const { bodies, scene } = this.mirror;
    const [rows, known, now] = [scene.module.floats, this.#known, this.#now];
    for (const entry of bodies) {
      if (!entry || !(entry.awake || this.#stirred[entry.index])) continue;
      const [row, at] = [scene.row(entry.index), entry.index * LENGTH];
      if (entry.awake) {
        for (let place = 0; place < FLAGS; place++) now[place] = rows[row + place];
        now[FLAGS] = ENABLED;
      } else {
        this.#read(entry, now, 0);
      }
      let fields = 0;
      for (let place = 0; place < LENGTH; place++) {
        if (known[at + place] === now[place]) continue;
        known[at + place] = now[place];
        fields |= place < Row.VELOCITY ? POSE : place < Row.SPIN ? VELOCITY : place < FLAGS ? SPIN : SLEEP;
      }
      if (fields) writeMotion(out, entry.body.handle, known, at, fields);
      if (entry.awake && entry.kind === DRIVEN) writeMotion(out, entry.body.handle, rows, row, TARGET);
      this.#stirred[entry.index] = 1;
    }
  }

  /** After a tick: the states of the bodies that it may have moved. */
  update(): States {
    const moved: BodyEntry[] = [];
    for (const entry of this.mirror.bodies) {
      if (!entry) continue;
      const { index } = entry;
      if (
        !this.#stirred[index] &&
        this.mirror.scene.module.floats[this.mirror.scene.row(index) + Row.AWAKE] === 0
      )
        continue;
      this.#read(entry, this.#known, index * LENGTH);
      this.#stirred[index] = 0;
      moved.push(entry);
    }
    return this.states(moved);
  }

  /** As they were last read. */
  states(entries: readonly BodyEntry[]): States {
    const [handles, numbers] = [new Float64Array(entries.length), new Float32Array(entries.length * LENGTH)];
    entries.forEach(({ body, index }, place) => {
      handles[place] = body.handle;
      for (let at = 0; at < LENGTH; at++) numbers[place * LENGTH + at] = this.#known[index * LENGTH + at];
    });
    return { handles, numbers };
  }

  #read({ body, index, enabled }: BodyEntry, out: Float32Array, at: number): void {
    const { space, scene } = this.mirror;
    const [rows, row] = [scene.module.floats, scene.row(index)];
    for (let place = 0; place < Row.POSE_LENGTH; place++) out[at + place] = rows[row + place];
    out.fill(0, at + Row.VELOCITY, at + FLAGS);
    space.readVelocities(body, out, at);
    out[at + FLAGS] = (body.isSleeping() ? ASLEEP : 0) | (enabled ? ENABLED : 0);
  }
}
