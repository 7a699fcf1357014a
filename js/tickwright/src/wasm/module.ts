import { TickwrightError } from "../errors.js";
import type { Exports, Imports, SceneExports } from "./exports.js";
import { List } from "./list.js";

/** Numbers on their way in. An `Int32Array` or a `Uint32Array` goes as words, and any other list as floats. */
export type Numbers = ArrayLike<number>;

/** A number by itself goes as a word. */
export type Parts = readonly (number | Numbers)[];

/** The one instance of a WebAssembly module, which all tickers share. It exports `S` for each dimension, and imports `I`. */
export class Module<S extends object = SceneExports, I extends object = Imports> {
  readonly exports: Exports;
  readonly #scenes: Record<2 | 3, S>;
  /** What answers the module's calls, while one of its own is running. */
  host: I | undefined;
  #floats = new Float32Array();
  #words = new Uint32Array();

  /** @param proof one of the names that it must export. */
  static async instantiate<S extends object, I extends object>(compiled: WebAssembly.Module, proof: keyof S): Promise<Module<S, I>> {
    const host: WebAssembly.ModuleImports = {};
    for (const { name } of WebAssembly.Module.imports(compiled)) {
      host[name] = (a: number, b: number, c: number, d: number) => (module.host as Record<string, (...numbers: number[]) => unknown> | undefined)?.[name](a, b, c, d);
    }
    const module: Module<S, I> = new Module(await WebAssembly.instantiate(compiled, { host }), proof);
    return module;
  }

  private constructor(instance: WebAssembly.Instance, proof: keyof S) {
    const named = (prefix: string) => {
      const own = Object.entries(instance.exports).filter(([name]) => name.startsWith(prefix));
      return Object.fromEntries(own.map(([name, value]) => [name.slice(prefix.length), value])) as unknown;
    };
    this.exports = instance.exports as unknown as Exports;
    this.#scenes = { 2: named("dim2_") as S, 3: named("dim3_") as S };
    if (!(proof in this.#scenes[2] || proof in this.#scenes[3])) throw new Error("it is not this version's");
  }

  scenes(dimensions: 2 | 3): S {
    const found = this.#scenes[dimensions];
    if (Object.keys(found).length > 0) return found;
    throw new TickwrightError(
      `this world is ${dimensions}D, and init was first called from "tickwright/${5 - dimensions}d": import from "tickwright/${dimensions}d", or from "tickwright" for both`,
    );
  }

  /** All of the memory. Any call of the module may make it grow, which empties the views from before. */
  get floats(): Float32Array {
    if (this.#floats.length === 0) {
      this.#floats = new Float32Array(this.exports.memory.buffer);
      this.#words = new Uint32Array(this.exports.memory.buffer);
    }
    return this.#floats;
  }

  /** Makes the parts, end to end, the module's input. */
  send(parts: Parts): void {
    const length = parts.reduce<number>((sum, part) => sum + (typeof part === "number" ? 1 : part.length), 0);
    let at = this.exports.exchange_input(length) >>> 2;
    const floats = this.floats;
    for (const part of parts) {
      if (typeof part === "number") {
        this.#words[at++] = part;
      } else {
        (part instanceof Uint32Array || part instanceof Int32Array ? this.#words : floats).set(part, at);
        at += part.length;
      }
    }
  }

  list(address: number): List {
    const { floats } = this;
    return new List(this.#words, floats, address);
  }

  /** Makes a call during which the module may ask things of `host`. */
  with<T>(host: I, call: () => T): T {
    const outer = this.host;
    this.host = host;
    try {
      return call();
    } finally {
      this.host = outer;
    }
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
