// Reads a pair's contacts from the narrow phase. It uses rapier.js's raw objects, since it runs for many pairs in a step.

import type { Collider, World } from "../rapier/types.js";

/** Where each number is in `Contacts` of `wasm/src/layout.rs`. */
const [IMPULSE, GAP, NORMAL, POINT, IS_HIDDEN, LENGTH] = [0, 1, 2, 5, 8, 9];

/** A point with no impulse weighs this much in the centre of pressure, which so has a value for any contact. */
const LEAST_WEIGHT = 1e-9;

const found = new Float64Array(LENGTH);
const vector = new Float32Array(3);

/** Gives the numbers of a pair's contacts in its last step, until the next call, or nothing if it had none. */
export function readContacts(
  world: World,
  a: Collider,
  b: Collider,
  prediction: number,
): Float64Array | undefined {
  const pair = world.narrowPhase.raw.contact_pair(a.handle, b.handle);
  if (!pair) return undefined;
  const isFlipped = pair.collider1() !== a.handle;
  let weights = 0;
  let best = -Infinity;
  found.fill(0);
  found[GAP] = Infinity;
  found[IS_HIDDEN] = 1;
  vector[2] = 0;
  for (let index = 0, manifolds = pair.numContactManifolds(); index < manifolds; index++) {
    const manifold = pair.contactManifold(index);
    if (!manifold) continue;
    const [points, solved] = [manifold.num_contacts(), manifold.num_solver_contacts()];
    const skins = solved === points ? 0 : a.contactSkin() + b.contactSkin();
    let rank = -Infinity;
    for (let point = 0, seen = 0; point < points; point++) {
      const gap =
        solved === points ? manifold.solver_contact_dist(point) : manifold.contact_dist(point) - skins;
      // A point that the solver did not see keeps its impulse from some earlier step.
      if (solved < points && gap >= prediction && (seen > 0 || solved === 0 || point < points - 1)) continue;
      const impulse = solved > 0 ? manifold.contact_impulse(point) : 0;
      if (solved > 0) manifold.solver_contact_point(world.bodies.raw, Math.min(seen++, solved - 1), vector);
      else if (isFlipped) manifold.contact_local_p2(point, vector);
      else manifold.contact_local_p1(point, vector);
      for (let axis = 0; axis < 3; axis++) found[POINT + axis] += vector[axis] * (impulse + LEAST_WEIGHT);
      weights += impulse + LEAST_WEIGHT;
      found[IMPULSE] += impulse;
      found[GAP] = Math.min(found[GAP], gap);
      if (solved > 0) found[IS_HIDDEN] = 0;
      // The normal is that of the hardest push, or else of the nearest point.
      rank = Math.max(rank, impulse > 0 ? impulse : -1 - gap / prediction / 1e3);
    }
    if (rank > best) {
      best = rank;
      manifold.normal(vector);
      for (let axis = 0; axis < 3; axis++) found[NORMAL + axis] = isFlipped ? 0 - vector[axis] : vector[axis];
    }
    manifold.free();
  }
  pair.free();
  for (let axis = 0; axis < 3; axis++) found[POINT + axis] /= weights;
  return weights > 0 ? found : undefined;
}
