// `World.restoreSnapshot` makes a new world, which would leave the game holding bodies, colliders, joints and
// controllers of the old one. So the restored contents are moved into the game's own world instead.

import type { Rapier, World } from "./types.js";

/** The sets that keep a JavaScript object for each handle. */
const SETS = ["bodies", "colliders", "impulseJoints", "multibodyJoints", "softBodies"] as const;
const PARTS = [
  ...SETS,
  "integrationParameters",
  "islands",
  "broadPhase",
  "narrowPhase",
  "ccdSolver",
  "physicsPipeline",
] as const;

/** What wasm-bindgen makes of a Rust value. */
interface Raw {
  __wbg_ptr: number;
  __destroy_into_raw(): number;
}

interface Objects {
  data: unknown[];
  size: number;
}

export interface SavedWorld {
  readonly bytes: Uint8Array;
  readonly objects: readonly Objects[];
}

function objectsOf(set: object): Objects {
  return (set as { map: Objects }).map;
}

const copy = ({ data, size }: Objects): Objects => ({ data: data.slice(), size });

/** Exchanges the Rust values of two objects of one class. */
function swap(first: object, second: object): void {
  const [own, other] = [first, second] as Raw[];
  // This call also stops the garbage collector from freeing what the object held before.
  [own.__wbg_ptr, other.__wbg_ptr] = [other.__destroy_into_raw(), own.__destroy_into_raw()];
}

/** Puts the contents of a set of joints from a snapshot into a world's `own`, and frees what that held. */
export function replaceJoints(rapier: Rapier, world: World, own: object, joints: { free(): void }): void {
  // The pipeline's caches go by a counter in the set, which starts again in one from a snapshot.
  const pipeline = new rapier.PhysicsPipeline();
  swap(own, joints);
  swap(world.physicsPipeline.raw, pipeline.raw);
  joints.free();
  pipeline.free();
}

export function saveWorld(world: World): SavedWorld {
  return { bytes: world.takeSnapshot(), objects: SETS.map((set) => copy(objectsOf(world[set]))) };
}

/** False, with the world as it was, if rapier.js can't read the bytes. */
export function rewindWorld(rapier: Rapier, world: World, saved: SavedWorld): boolean {
  const contents = world.serializationPipeline.raw.deserializeAll(saved.bytes);
  if (!contents) return false;
  const restored = rapier.World.fromRaw(contents);
  contents.free();
  for (const part of PARTS) swap(world[part].raw, restored[part].raw);
  SETS.forEach((set, index) => Object.assign(objectsOf(world[set]), copy(saved.objects[index])));
  world.gravity = restored.gravity;
  restored.free();
  return true;
}
