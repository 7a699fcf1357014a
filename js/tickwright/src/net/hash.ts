import { checkWorld } from "../rapier/checks.js";
import type { AnyWorld } from "../types.js";
import { loaded } from "../wasm/module.js";
import { stateWords } from "./words.js";

/**
 * A hash of every body's handle, pose, velocity and sleep, bit for bit, as 16 hex digits. Two machines that get
 * different hashes for a tick have diverged. It is no defence against cheating.
 */
export function stateHash(world: AnyWorld): string {
  const module = loaded();
  module.send([stateWords(checkWorld(world))]);
  const hash = module.exports.exchange_hash();
  return BigInt.asUintN(64, hash).toString(16).padStart(16, "0");
}
