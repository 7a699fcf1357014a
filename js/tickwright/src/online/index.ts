// The entry point `tickwright/net`. It works beside any of the others, and only a game that imports it downloads it.

import type { Source } from "../wasm/load.js";
import { loadNet } from "./module.js";

export { Client } from "./client.js";
export type { ClientFrame, ClientOptions, ClientTick } from "./client-types.js";
export { Connection, type ConnectionOptions, type Replica } from "./connection.js";
export { type Hit, PoseHistory } from "./pose-history.js";

/**
 * Loads the WebAssembly of `tickwright/net`, for both dimensions. Await it once in each thread, beside `init`.
 *
 * @param source where `tickwright/net.wasm` is, or its contents, for a bundler that does not copy it.
 */
export function initNet(source: Source = new URL("../wasm/net.wasm", import.meta.url)): Promise<void> {
  return loadNet(source);
}
