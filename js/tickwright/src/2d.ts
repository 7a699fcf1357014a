import { loadOnce, type Source } from "./wasm/load.js";

export * from "./api.js";

/**
 * Loads tickwright's WebAssembly for 2D worlds alone. Await it once in each thread, before anything else; more calls do
 * nothing.
 *
 * @param source where `tickwright/planner2d.wasm` is, or its contents, for a bundler that does not copy it.
 */
export function init(source: Source = new URL("./wasm/planner2d.wasm", import.meta.url)): Promise<void> {
  return loadOnce(source, "planner2d.wasm");
}
