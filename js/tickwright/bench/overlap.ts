// One measure of overlap for all engines. It takes nothing from them but poses, and measures the scene's exact
// shapes, so corners that an engine rounds off count against it.

import { Vector3 } from "three";
import type { Simulation, State } from "../test/support/boxes.js";
import { roundSize, shapeOf, type Solid } from "./solids.js";

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

interface Placed extends State {
  readonly solid: Solid;
  readonly axes: readonly Vector3[];
}

/** How far a solid reaches from its centre along a unit direction. */
function reach({ solid, axes }: Placed, direction: Vector3): number {
  const [x, y, z] = axes.map((axis) => Math.abs(axis.dot(direction)));
  if (!solid.round) return (x * solid.box[0] + y * solid.box[1] + z * solid.box[2]) / 2;
  const { radius, half } = roundSize(solid);
  return half * y + radius * (solid.round === "cylinder" ? Math.hypot(x, z) : 1);
}

/** How far two solids must move along a unit direction to part. The least over all directions is their overlap. */
function depthAlong(a: Placed, b: Placed, direction: Vector3): number {
  const apart = Math.abs(b.position.dot(direction) - a.position.dot(direction));
  return reach(a, direction) + reach(b, direction) - apart;
}

/**
 * The larger of `known` and a pair's overlap. rapier.js's contact query can be metres out for a cylinder on a large
 * box, so it is held to the least depth along the solids' own axes.
 */
function deeper(known: number, a: Placed, b: Placed): number {
  const bound = Math.min(...[...a.axes, ...b.axes].map((axis) => depthAlong(a, b, axis)));
  if (bound <= known) return known;
  const contact = shapeOf(a.solid).contactShape(
    a.position,
    a.rotation,
    shapeOf(b.solid),
    b.position,
    b.rotation,
    0,
  );
  if (!contact) return known;
  return Math.max(known, Math.min(bound, -contact.distance));
}

/** The deepest that any two solids are in each other, or `known` if that is more. */
export function deepestOverlap(solids: readonly Solid[], simulation: Simulation, known = 0): number {
  const boxed = solids.map((solid, index) => {
    const state = simulation.state(index);
    if (!Number.isFinite(state.position.lengthSq())) throw new Error(`solid ${index} has no finite position`);
    const placed = {
      ...state,
      solid,
      axes: AXES.map((axis) => axis.clone().applyQuaternion(state.rotation)),
    };
    const extent = new Vector3(...AXES.map((axis) => reach(placed, axis)));
    return { placed, min: state.position.clone().sub(extent), max: state.position.clone().add(extent) };
  });
  boxed.sort((a, b) => a.min.x - b.min.x);
  let deepest = known;
  boxed.forEach((a, index) => {
    for (let next = index + 1; next < boxed.length && boxed[next].min.x <= a.max.x; next++) {
      const b = boxed[next];
      const isClear = a.min.y > b.max.y || b.min.y > a.max.y || a.min.z > b.max.z || b.min.z > a.max.z;
      if (isClear || (a.placed.solid.kind === "fixed" && b.placed.solid.kind === "fixed")) continue;
      deepest = deeper(deepest, a.placed, b.placed);
    }
  });
  return deepest;
}
