// The WebAssembly of `tickwright/net`, and what is held in it.

import { Core } from "../core.js";
import { check, TickwrightError } from "../errors.js";
import { loader } from "../wasm/load.js";
import type { Module, Parts } from "../wasm/module.js";
import type { NetExports, NetImports } from "./exports.js";

let instance: Module<NetExports, NetImports> | undefined;

export const loadNet = loader<NetExports, NetImports>(
  "net.wasm",
  "newClient",
  (module) => (instance = module),
);

/** Frees what the game drops without calling `free`. */
const forgotten = new FinalizationRegistry<() => void>((free) => free());

/** Something in the module that belongs to a ticker. */
export class Held {
  readonly module: Module<NetExports, NetImports>;
  readonly call: NetExports;
  readonly #core: Core;
  readonly #address: number;
  #free: (() => void) | undefined;

  constructor(
    ticker: unknown,
    make: (call: NetExports) => number,
    free: `free${"Client" | "Connection" | "History"}`,
  ) {
    this.#core = Core.of(ticker);
    if (!instance) throw new TickwrightError('call `await initNet()` from "tickwright/net" first');
    const call = instance.scenes(this.#core.mirror.space.dimensions);
    [this.module, this.call, this.#address] = [instance, call, make(call)];
    this.#free = call[free].bind(undefined, this.#address);
    forgotten.register(this, this.#free, this);
  }

  get core(): Core {
    return this.#core.idle();
  }

  get address(): number {
    if (!this.#free) throw new TickwrightError("this has been freed: make a new one");
    return this.#address;
  }

  free(): void {
    forgotten.unregister(this);
    this.#free?.();
    this.#free = undefined;
  }

  /** A copy of the bytes that a call has listed. */
  bytes(address: number): Uint8Array | undefined {
    if (address === 0) return undefined;
    const list = this.module.list(address);
    const [length] = [list.word(), list.word()];
    return new Uint8Array(list.words().buffer).slice(0, length);
  }

  /** Gives a call some bytes from any sender, and throws the fault that it lists. */
  read(name: string, what: string, bytes: unknown, call: () => number): void {
    // The kernel refuses anything longer, and the module's memory never shrinks.
    this.module.send(byteParts(checkBytes(name, bytes, Infinity).subarray(0, 2 ** 16 + 1)));
    const fault = this.bytes(call());
    if (fault) throw new TickwrightError(`the ${what} can't be read: ${String.fromCharCode(...fault)}`);
  }
}

export function checkBytes(name: string, value: unknown, most: number): Uint8Array {
  const bytes = value instanceof ArrayBuffer ? new Uint8Array(value) : value;
  check(bytes instanceof Uint8Array, name, "a Uint8Array", value);
  check(bytes.length <= most, `the length of ${name}`, `at most ${most}`, bytes.length);
  return bytes;
}

export function byteParts(bytes: Uint8Array): Parts {
  const words = new Uint32Array(Math.ceil(bytes.length / 4));
  new Uint8Array(words.buffer).set(bytes);
  return [bytes.length, words.length, words];
}

export function checkId(name: string, id: unknown): asserts id is number {
  check(Number.isSafeInteger(id) && (id as number) >= 0, name, "a whole number, zero or more", id);
}
