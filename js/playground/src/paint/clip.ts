/** The part of one body's surface that is inside another. */

import { type Matrix4, Vector3 } from "three";
import type { Look, Piece } from "../engine/look.ts";

export interface Placed {
  look: Look;
  pose: Matrix4;
}

/** Counts down the tests of a polygon or a ball that are left. */
export interface Allowance {
  left: number;
}

/** Sutherland and Hodgman's step: what is behind one plane. A polygon that lies in it, within `slack`, is kept. */
function behind(polygon: Vector3[], [x = 0, y = 0, z = 0, distance = 0]: number[], slack: number): Vector3[] {
  const height = (point: Vector3) => point.x * x + point.y * y + point.z * z - distance - slack;
  if (polygon.every((point) => height(point) <= 0)) return polygon;
  return polygon.flatMap((point, index) => {
    const next = polygon[(index + 1) % polygon.length] ?? point;
    const [here, there] = [height(point), height(next)];
    const kept = here <= 0 ? [point] : [];
    return here <= 0 === there <= 0 ? kept : [...kept, point.clone().lerp(next, here / (here - there))];
  });
}

function* polygons(look: Look, piece: Piece, into: Matrix4): Generator<Vector3[]> {
  for (let at = piece.start; at < piece.end; at += 9) {
    yield [0, 3, 6].map((offset) => new Vector3().fromArray(look.positions, at + offset).applyMatrix4(into));
  }
}

/** Adds to `triangles`, in the world's axes, the surface of `inner` that is within the convex pieces of `outer`. */
export function surfaceInside(inner: Placed, outer: Placed, triangles: number[], allowance: Allowance): void {
  const into = outer.pose.clone().invert().multiply(inner.pose);
  const [middle, otherMiddle] = [new Vector3(), new Vector3()];
  for (const piece of inner.look.pieces) {
    middle.fromArray(piece.middle).applyMatrix4(into);
    for (const { planes, middle: centre, radius } of outer.look.pieces) {
      if (allowance.left-- <= 0) return;
      if (!planes || middle.distanceTo(otherMiddle.fromArray(centre)) > piece.radius + radius) continue;
      const slack = 1e-3 * Math.min(piece.radius, radius);
      for (let polygon of polygons(inner.look, piece, into)) {
        for (const plane of planes) {
          if (allowance.left-- <= 0) return;
          polygon = behind(polygon, plane, slack);
          if (!polygon.length) break;
        }
        const [first = [], ...rest] = polygon.map((point) => point.applyMatrix4(outer.pose).toArray());
        rest.slice(1).forEach((next, index) => {
          const previous = rest[index] ?? next;
          triangles.push(...first, ...previous, ...next);
          if (!piece.planes) triangles.push(...first, ...next, ...previous);
        });
      }
    }
  }
}
