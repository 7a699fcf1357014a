// Level floors from -2 to 14 along x, of every kind of piece, in both dimensions.

import FLAT from "@dimforge/rapier2d-compat";
import { RAPIER } from "./rapier.js";

await FLAT.init();

export type Dimensions = 2 | 3;
type Desc = RAPIER.ColliderDesc;
type Place = RAPIER.Vector;

/** The 2D module takes the same calls, and drops each z. */
export const rapierOf = (dimensions: Dimensions) =>
  dimensions === 3 ? RAPIER : (FLAT as unknown as typeof RAPIER);

export function block(dimensions: Dimensions, half: number, { x, y, z }: Place = { x: 0, y: 0, z: 0 }): Desc {
  return rapierOf(dimensions).ColliderDesc.cuboid(half, half, half).setTranslation(x, y, z);
}

function places(dimensions: Dimensions): Place[] {
  const across = dimensions === 3 ? [-1.5, -0.5, 0.5, 1.5] : [0];
  return Array.from({ length: 16 }).flatMap((_, i) => across.map((z) => ({ x: i - 1.5, y: -0.5, z })));
}

export function sheet(dimensions: Dimensions, over = places(dimensions)): Desc {
  if (dimensions === 2) {
    const points = [over[0].x - 0.5, 0, ...over.flatMap(({ x }) => [x + 0.5, 0])];
    return rapierOf(2).ColliderDesc.polyline(new Float32Array(points));
  }
  const corners = [
    [-0.5, -0.5],
    [-0.5, 0.5],
    [0.5, 0.5],
    [0.5, -0.5],
  ];
  const points = over.flatMap(({ x, z }) => corners.flatMap(([dx, dz]) => [x + dx, 0, z + dz]));
  const triangles = over.flatMap((_, i) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * i + corner));
  return RAPIER.ColliderDesc.trimesh(new Float32Array(points), new Uint32Array(triangles));
}

export const FLOORS = {
  slab: (dimensions) => [block(dimensions, 20, { x: 0, y: -20, z: 0 })],
  tiles: (dimensions) => places(dimensions).map((place) => block(dimensions, 0.5, place)),
  compound: (dimensions) => {
    const [all, rapier] = [places(dimensions), rapierOf(dimensions)];
    const still = (dimensions === 3 ? { x: 0, y: 0, z: 0, w: 1 } : 0) as RAPIER.Rotation;
    const shapes = all.map(() => block(dimensions, 0.5).shape);
    return [
      new rapier.ColliderDesc(
        new rapier.Compound(
          shapes,
          all,
          all.map(() => still),
        ),
      ),
    ];
  },
  mesh: (dimensions) => [sheet(dimensions)],
  chunks: (dimensions) => {
    const all = places(dimensions);
    return [all.slice(0, all.length / 2), all.slice(all.length / 2)].map((half) => sheet(dimensions, half));
  },
  field: (dimensions) => [
    dimensions === 3
      ? RAPIER.ColliderDesc.heightfield(8, 28, new Float32Array(9 * 29), { x: 28, y: 1, z: 8 })
      : (FLAT.ColliderDesc.heightfield(new Float32Array(29), { x: 28, y: 1 }) as unknown as Desc),
  ],
} satisfies Record<string, (dimensions: Dimensions) => Desc[]>;
