import type { Pair } from "../mirror/entries.js";
import type { Mirror } from "../mirror/mirror.js";
import type { Vector } from "../rapier/types.js";

export interface Sighting {
  /** Whether it is enough to begin a touch. */
  readonly touching: boolean;
  readonly impulse: number;
  /** The centre of pressure. */
  readonly point: Vector;
  /** From the pair's first collider towards its second. */
  readonly normal: Vector;
}

/** What the narrow phase has of a pair after a step, if it has any contact. */
export function sight({ world, space }: Mirror, [a, b]: Pair, prediction: number): Sighting | undefined {
  const [sum, normal, point] = [0, 0, 0].map(() => [0, 0, 0]);
  let [impulse, weights, strongest, gap] = [0, 0, -1, Infinity];
  world.narrowPhase.contactPair(a.collider.handle, b.collider.handle, world.bodies, (manifold, flipped) => {
    const [points, solved] = [manifold.numContacts(), manifold.numSolverContacts()];
    if (solved === 0) return;
    const impulses: number[] = [];
    for (let i = 0; i < points; i++) {
      // A point that the solver did not see keeps its impulse from some earlier step.
      if (solved === points || manifold.contactDist(i) < prediction)
        impulses.push(manifold.contactImpulse(i));
    }
    const own = impulses.reduce((total, one) => total + one, 0);
    for (let i = 0; i < solved; i++) {
      const weight = (impulses.length === solved ? impulses[i] : own / solved) + 1e-9;
      space.putVector(point, 0, manifold.solverContactPoint(i, space.scratch) ?? space.scratch);
      point.forEach((part, axis) => (sum[axis] += part * weight));
      weights += weight;
      gap = Math.min(gap, manifold.solverContactDist(i));
    }
    impulse += own;
    if (own <= strongest) return;
    strongest = own;
    space.putVector(normal, 0, manifold.normal(space.scratch));
    if (flipped) normal.forEach((part, axis) => (normal[axis] = 0 - part));
  });
  if (weights === 0) return undefined;
  const centre = sum.map((part) => part / weights);
  return {
    touching: impulse > 0 || gap <= 0,
    impulse,
    point: space.vector(centre, 0),
    normal: space.vector(normal, 0),
  };
}
