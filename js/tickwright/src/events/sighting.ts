import { dynamicParent, type Pair } from "../mirror/entries.js";
import type { Mirror } from "../mirror/mirror.js";
import type { Vector } from "../rapier/types.js";
import * as Row from "../wasm/row.js";

export interface Sighting {
  /** Whether it is enough to begin a touch. */
  readonly touching: boolean;
  readonly impulse: number;
  /** The centre of pressure. */
  readonly point: Vector;
  /** From the pair's first collider towards its second. */
  readonly normal: Vector;
}

/** The step that has just been taken. */
export interface Taken {
  readonly mirror: Mirror;
  readonly dt: number;
  readonly prediction: number;
}

/**
 * What the narrow phase has of a pair after a step, if it has any contact.
 *
 * @param likely whether the pair is close now, or was expected to be struck.
 */
export function sight(taken: Taken, pair: Pair, likely: boolean): Sighting | undefined {
  const { world, space, scene } = taken.mirror;
  const [a, b] = pair;
  const [sum, normal, point] = [
    [0, 0, 0],
    [0, 0, 0],
    [0, 0, 0],
  ];
  const found = { impulse: 0, weights: 0, rank: -Infinity, gap: Infinity, solved: false };
  world.narrowPhase.contactPair(a.collider.handle, b.collider.handle, world.bodies, (manifold, flipped) => {
    const [points, solved] = [manifold.numContacts(), manifold.numSolverContacts()];
    const first = flipped ? b : a;
    const skins = solved === points ? 0 : a.collider.contactSkin() + b.collider.contactSkin();
    for (let i = 0, seen = 0; i < points; i++) {
      const gap = solved === points ? manifold.solverContactDist(i) : manifold.contactDist(i) - skins;
      // A point that the solver did not see keeps its impulse from some earlier step.
      if (solved < points && gap >= taken.prediction) continue;
      const impulse = solved > 0 ? manifold.contactImpulse(i) : 0;
      const inWorld = seen < solved ? manifold.solverContactPoint(seen++, space.scratch) : null;
      space.putVector(point, 0, inWorld ?? manifold.localContactPoint1(i, space.scratch) ?? space.scratch);
      if (!inWorld) scene.toWorld(first.index, point);
      for (let axis = 0; axis < 3; axis++) sum[axis] += point[axis] * (impulse + 1e-9);
      found.weights += impulse + 1e-9;
      found.impulse += impulse;
      found.gap = Math.min(found.gap, gap);
      found.solved ||= solved > 0;
      // The normal is that of the hardest push, or else of the nearest point.
      const rank = impulse > 0 ? impulse : -1 - gap / taken.prediction / 1e3;
      if (rank <= found.rank) continue;
      found.rank = rank;
      space.putVector(normal, 0, manifold.normal(space.scratch));
      for (let axis = 0; flipped && axis < 3; axis++) normal[axis] = 0 - normal[axis];
    }
  });
  if (found.weights === 0) return undefined;
  const impulse = found.solved || !likely ? found.impulse : momentumGiven(taken, pair, normal);
  const centre = [sum[0] / found.weights, sum[1] / found.weights, sum[2] / found.weights];
  return {
    touching: impulse > 0 || found.gap <= 0,
    impulse,
    point: space.vector(centre, 0),
    normal: space.vector(normal, 0),
  };
}

/**
 * Where a pair touches on several triangles or parts, Rapier solves merged contacts that rapier.js does not show.
 * The impulse is then taken from the change in the bodies' momentum along the normal.
 */
function momentumGiven(
  { mirror: { scene, space }, dt }: Taken,
  pair: Pair,
  normal: readonly number[],
): number {
  const changes = pair.flatMap((collider, side) => {
    const entry = dynamicParent(collider);
    if (!entry) return [];
    const [row, now] = [scene.read(entry.index, 0, Row.LENGTH), [0, 0, 0]];
    space.putVector(now, 0, entry.body.linvel(space.scratch));
    const unpushed = (axis: number) =>
      entry.awake ? row[Row.VELOCITY + axis] + row[Row.ACCELERATION + axis] * dt : 0;
    const along = normal.reduce((total, part, axis) => total + part * (now[axis] - unpushed(axis)), 0);
    return Math.max(side === 0 ? -along : along, 0) * entry.body.mass();
  });
  // Of two bodies, one may be held by something else, and its momentum tells nothing.
  return Math.max(0, ...changes);
}
