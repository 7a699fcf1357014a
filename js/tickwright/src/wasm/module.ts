import { TickwrightError } from "../errors.js";
import type { Exports, SceneExports } from "./exports.js";

/** Numbers on their way in. An `Int32Array` or a `Uint32Array` goes as words, and any other list as floats. */
export type Numbers = ArrayLike<number>;

/** The one instance of the WebAssembly module, which all tickers share. */
export class Module {
  readonly exports: Exports;
  readonly scenes: Record<2 | 3, SceneExports>;
  readonly exchange: number;
  #floats = new Float32Array();
  #words = new Uint32Array();

  constructor(instance: WebAssembly.Instance) {
    const named = (prefix: string) => {
      const own = Object.entries(instance.exports).filter(([name]) => name.startsWith(prefix));
      return Object.fromEntries(own.map(([name, value]) => [name.slice(prefix.length), value])) as unknown;
    };
    this.exports = instance.exports as unknown as Exports;
    this.scenes = { 2: named("dim2_") as SceneExports, 3: named("dim3_") as SceneExports };
    this.exchange = this.exports.exchange_new();
  }

  /** All of the memory. Any call of the module may make it grow, which empties the views from before. */
  get floats(): Float32Array {
    if (this.#floats.length === 0) {
      this.#floats = new Float32Array(this.exports.memory.buffer);
      this.#words = new Uint32Array(this.exports.memory.buffer);
    }
    return this.#floats;
  }

  /** Makes the parts, end to end, the input of the next call. A number by itself is a word. */
  send(parts: readonly (number | Numbers)[]): number {
    const length = parts.reduce<number>((sum, part) => sum + (typeof part === "number" ? 1 : part.length), 0);
    let at = this.exports.exchange_input(this.exchange, length) >>> 2;
    const floats = this.floats;
    for (const part of parts) {
      if (typeof part === "number") {
        this.#words[at++] = part;
      } else {
        (part instanceof Uint32Array || part instanceof Int32Array ? this.#words : floats).set(part, at);
        at += part.length;
      }
    }
    return this.exchange;
  }

  /** The list that a call answered with. It lasts until the next call. */
  answer(address: number): Float32Array {
    const at = (address >>> 2) + 1;
    return this.floats.subarray(at, at + this.floats[at - 1]);
  }
}

let instance: Module | undefined;

export function install(module: Module): void {
  instance = module;
}

export function loaded(): Module {
  if (!instance)
    throw new TickwrightError('tickwright is not loaded yet: call `await init()` from "tickwright" first');
  return instance;
}
