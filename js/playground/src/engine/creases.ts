import { Triangle, Vector3 } from "three";

/** Faces that meet at over 35° have a sharp edge between them. */
const SMOOTH = Math.cos((35 * Math.PI) / 180);
/** At the hub of a larger fan, only this many faces are looked at. */
const MAX_FAN = 64;

interface Face {
  normal: Vector3;
  /** For each of its corners, all the faces that have a corner there. */
  fans: Face[][];
}

/**
 * Writes normals that are smooth except across sharp edges, and marks those edges: a corner's own mark is zero
 * all along the side that faces it. three.js has each half, but welds at a fixed size and gives edges as lines,
 * which can't be batched with the faces.
 */
export function creases(
  corners: Float32Array,
  radius: number,
  normals: Float32Array,
  marks: Uint8Array,
): void {
  const fans = new Map<string, Face[]>();
  const triangle = new Triangle();
  const snap = (part: number) => Math.round((part / radius) * 1e5);
  const faces = Array.from({ length: corners.length / 9 }, (_, index) => {
    const points = [triangle.a, triangle.b, triangle.c].map((point, corner) =>
      point.fromArray(corners, index * 9 + corner * 3),
    );
    const face: Face = { normal: triangle.getNormal(new Vector3()), fans: [] };
    for (const { x, y, z } of points) {
      const key = `${snap(x)} ${snap(y)} ${snap(z)}`;
      const fan = fans.get(key) ?? [];
      if (fan.length < MAX_FAN) fan.push(face);
      fans.set(key, fan);
      face.fans.push(fan);
    }
    return face;
  });

  const sum = new Vector3();
  faces.forEach((face, index) => {
    face.fans.forEach((fan, corner) => {
      const next = face.fans[(corner + 1) % 3] ?? [];
      let sharp = fan.length < MAX_FAN;
      sum.copy(face.normal);
      for (const other of fan) {
        if (other === face || other.normal.dot(face.normal) < SMOOTH) continue;
        sum.add(other.normal);
        if (other.fans.includes(next)) sharp = false;
      }
      sum.normalize().toArray(normals, index * 9 + corner * 3);
      if (sharp)
        for (const end of [corner, (corner + 1) % 3]) marks[(index * 3 + end) * 4 + ((corner + 2) % 3)] = 0;
    });
  });
}
