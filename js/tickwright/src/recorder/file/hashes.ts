// The hashes that end a tick, as `crates/tickwright/src/physics/hash.rs` makes them.

import { generationOf, indexOf } from "../../rapier/types.js";
import { loaded } from "../../wasm/module.js";
import * as Row from "../../wasm/row.js";
import { FLAGS, LENGTH, type States } from "../motions.js";
import { ENTRY } from "./tags.js";
import type { Writer } from "./writer.js";

function hashOf(words: readonly Uint32Array[]): bigint {
  const module = loaded();
  module.send(words);
  return BigInt.asUintN(64, module.exports.exchange_hash());
}

export class Hashes {
  /** By the index in a body's handle. */
  readonly #bodies: ({ handle: number; words: Uint32Array; mark: number } | undefined)[] = [];

  constructor(private readonly out: Writer) {}

  remove(handle: number): void {
    if (this.#bodies[indexOf(handle)]?.handle === handle) this.#bodies[indexOf(handle)] = undefined;
  }

  /** Writes the entry that ends a tick, which has left some bodies in these states. */
  endTick({ handles, numbers }: States): void {
    const { out } = this;
    handles.forEach((handle, place) => {
      const words = this.#wordsOf(handle, numbers.subarray(place * LENGTH, (place + 1) * LENGTH));
      const mark = Number(BigInt.asUintN(64, hashOf([words]) * 0x9e37_79b9_7f4a_7c15n) >> 48n);
      this.#bodies[indexOf(handle)] = { handle, words, mark };
    });
    const all = this.#bodies.filter((body) => body !== undefined);
    out.entry(ENTRY.tick, () => {
      out.long(hashOf(all.map(({ words }) => words)));
      out.list(all, ({ mark }) => out.byte(mark & 255).byte(mark >> 8));
    });
  }

  #wordsOf(handle: number, state: Float32Array): Uint32Array {
    const [x, y, angle] = [state[0], state[1], state[Row.ROTATION]];
    const own =
      this.out.dimensions === 3
        ? state.subarray(0, FLAGS)
        : [
            x,
            y,
            Math.cos(angle),
            Math.sin(angle),
            state[Row.VELOCITY],
            state[Row.VELOCITY + 1],
            state[Row.SPIN],
          ];
    const words = new Uint32Array(3 + own.length);
    words.set([indexOf(handle), generationOf(handle), state[FLAGS]]);
    // Adding zero drops the sign of a zero.
    const floats = new Float32Array(words.buffer, 12);
    for (let at = 0; at < own.length; at++) floats[at] = own[at] + 0;
    return words;
  }
}
