// Inside the package, every build of rapier.js goes by the types of the 3D one. `Space` covers what differs.

import type * as Module from "@dimforge/rapier3d-compat";
import type * as Public from "../types.js";

export type Rapier = typeof Module;
export type {
  Collider,
  ColliderDesc,
  EventQueue,
  IntegrationParameters,
  PhysicsHooks,
  RigidBody,
  RigidBodyDesc,
  Rotation,
  Shape,
  Vector,
  World,
} from "@dimforge/rapier3d-compat";

export type Party = Public.Party<Module.World>;
export type Report = Public.Report<Module.World>;
export type Touch = Public.Touch<Module.World>;
export type TickEvent = Public.TickEvent<Module.World>;

/** Values of `RigidBodyType`. */
export const DYNAMIC = 0;
export const FIXED = 1;
export const DRIVEN = 2;
export const SOFT_FRAME = 4;

/** A kind from the kernel, which numbers them as rapier.js does. */
export function bodyType(kind: unknown): Module.RigidBodyType {
  return kind as Module.RigidBodyType;
}

const handleBits = new Float64Array(1);
const handleWords = new Uint32Array(handleBits.buffer);

/** A handle is a float whose bits are an index and a generation. */
export function indexOf(handle: number): number {
  handleBits[0] = handle;
  return handleWords[0];
}

export function generationOf(handle: number): number {
  handleBits[0] = handle;
  return handleWords[1];
}

export function handleOf(index: number, generation: number): number {
  handleWords[0] = index;
  handleWords[1] = generation;
  return handleBits[0];
}

/** The kernel's id of a body or a collider. */
export function idParts({ handle }: { handle: number }): number[] {
  return [indexOf(handle), generationOf(handle)];
}
