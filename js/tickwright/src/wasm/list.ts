import { handleOf } from "../rapier/types.js";

/** Reads a list that the module has written, in order. It lasts until the module is next called. */
export class List {
  readonly #words: Uint32Array;
  readonly #floats: Float32Array;
  readonly #end: number;
  #at: number;

  constructor(words: Uint32Array, floats: Float32Array, address: number) {
    this.#words = words;
    this.#floats = floats;
    this.#at = (address >>> 2) + 1;
    this.#end = this.#at + words[this.#at - 1];
  }

  get isDone(): boolean {
    return this.#at >= this.#end;
  }

  word(): number {
    return this.#words[this.#at++];
  }

  flag(): boolean {
    return this.word() !== 0;
  }

  number(): number {
    return this.#floats[this.#at++];
  }

  /** A copy of so many numbers, or of all that are left. */
  numbers(count = this.#end - this.#at): Float32Array {
    return this.#floats.slice(this.#at, (this.#at += count));
  }

  /** A copy of all the words that are left. */
  words(): Uint32Array {
    return this.#words.slice(this.#at, (this.#at = this.#end));
  }

  /** An index and a generation, as rapier.js's handle. */
  handle(): number {
    return handleOf(this.word(), this.word());
  }

  /** So many items, or as many as are left. */
  items<T>(read: () => T, count = Infinity): T[] {
    const items: T[] = [];
    while (items.length < count && !this.isDone) items.push(read());
    return items;
  }
}
