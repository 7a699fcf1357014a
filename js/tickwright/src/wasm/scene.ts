import type { SceneExports } from "./exports.js";
import { loaded, type Module } from "./module.js";
import * as Row from "./row.js";

/** A world's mirror and its kernel, in WebAssembly. */
export class Scene {
  readonly module: Module = loaded();
  readonly call: SceneExports;
  readonly address: number;
  /** Where the bodies' rows start in the module's `floats`. */
  rows = 0;
  #count = 0;

  constructor(dimensions: 2 | 3) {
    this.call = this.module.scenes(dimensions);
    this.address = this.call.create();
  }

  free(): void {
    this.call.free(this.address);
  }

  /** Makes sure that there is a row for a body's index. */
  reserve(index: number): void {
    if (index < this.#count) return;
    this.#count = index + 1 + (index >> 3);
    this.rows = this.call.rows(this.address, this.#count) >>> 2;
  }

  row(body: number): number {
    return this.rows + body * Row.LENGTH;
  }
}
