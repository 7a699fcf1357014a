// Values as the `postcard` crate encodes them, which is how a recording holds them.

import { generationOf, indexOf } from "../../rapier/types.js";
import type { Numbers, Pose } from "../world/values.js";

export type Bytes = Uint8Array<ArrayBuffer>;

export class Writer {
  /** Whether a float was written that is not finite. */
  hasNonFinite = false;
  #bytes = new Uint8Array(1024);
  #view = new DataView(this.#bytes.buffer);
  #length = 0;

  constructor(readonly dimensions: 2 | 3) {}

  /** What has been written since the last call. */
  take(): Bytes {
    const bytes = this.#bytes.slice(0, this.#length);
    [this.#length, this.hasNonFinite] = [0, false];
    return bytes;
  }

  /** A byte, a flag, or a tag of an enum or an option. */
  byte(value: number | boolean): this {
    this.#reserve(1);
    this.#bytes[this.#length++] = Number(value);
    return this;
  }

  /** A whole number from zero up, or the length of a list. */
  count(value: number): this {
    for (; value >= 128; value = Math.floor(value / 128)) this.byte((value % 128) + 128);
    return this.byte(value);
  }

  signed(value: number): this {
    return this.count(value < 0 ? -2 * value - 1 : 2 * value);
  }

  long(value: bigint): this {
    for (; value >= 128n; value >>= 7n) this.byte(Number(value & 127n) + 128);
    return this.byte(Number(value));
  }

  float(value: number): this {
    this.#reserve(4);
    this.#view.setFloat32((this.#length += 4) - 4, value, true);
    this.hasNonFinite ||= !Number.isFinite(value);
    return this;
  }

  floats(values: ArrayLike<number>, from = 0, count = values.length): this {
    for (let at = from; at < from + count; at++) this.float(values[at]);
    return this;
  }

  raw(bytes: Uint8Array): this {
    this.#reserve(bytes.length);
    this.#bytes.set(bytes, this.#length);
    this.#length += bytes.length;
    return this;
  }

  text(text: string): this {
    const bytes = new TextEncoder().encode(text);
    return this.count(bytes.length).raw(bytes);
  }

  id(handle: number): this {
    return this.count(indexOf(handle)).count(generationOf(handle));
  }

  /** In 2D, a file has the cosine and sine of the angle. */
  rotation(numbers: ArrayLike<number>, from = 0): this {
    if (this.dimensions === 3) return this.floats(numbers, from, 4);
    return this.floats([Math.cos(numbers[from]), Math.sin(numbers[from]), 0, 0]);
  }

  pose({ position, rotation }: Pose): this {
    return this.floats(position).rotation(rotation);
  }

  list<T>(items: readonly T[], write: (item: T) => void): this {
    this.count(items.length);
    for (const item of items) write(item);
    return this;
  }

  points(points: readonly Numbers[]): this {
    return this.list(points, (point) => this.floats(point));
  }

  /** One entry of a recording, after its length. */
  entry(tag: number, write?: () => void): this {
    const start = this.#length;
    this.float(0).byte(tag);
    write?.();
    this.#view.setUint32(start, this.#length - start - 4, true);
    return this;
  }

  #reserve(more: number): void {
    if (this.#length + more <= this.#bytes.length) return;
    const grown = new Uint8Array(2 * (this.#length + more));
    grown.set(this.#bytes);
    [this.#bytes, this.#view] = [grown, new DataView(grown.buffer)];
  }
}

export function isSame(a: Bytes | undefined, b: Bytes): boolean {
  return a?.length === b.length && a.every((byte, at) => byte === b[at]);
}
