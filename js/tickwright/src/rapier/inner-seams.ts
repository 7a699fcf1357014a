// A hook of rapier.js can't reach the seams within one shape. Rapier's own flags can, so the level's shapes are given them.

import type { Build } from "./build.js";
import type { Collider, Rapier, Shape, Vector, World } from "./types.js";

/** `FIX_INTERNAL_EDGES` for a height field or a compound. For a mesh: that flag, and the two-sided one. */
const [FIXED_EDGES, MESH_FIXED_EDGES, MESH_TWO_SIDED] = [1, 128, 656];
/** Metres: the least length and width of an open surface that is taken for ground, whose rim nothing hits from outside. */
const GROUND = [8, 4];
/** Metres: the largest box of a compound that is made a hull. Contacts with a larger hull are less exact. */
const HULL = 20;
/** Radians. A line that turns less at a point is straight there. */
const STRAIGHT = 1e-5;

/** The fields of the shapes that have parts. */
interface Fields {
  flags?: number;
  vertices: Float32Array;
  indices: Uint32Array;
  scale: Vector;
  shapes: Shape[];
}

/** Whether a shape may have seams within it that no flag hides. */
export function hasInnerSeams({ ShapeType }: Rapier, shape: Shape): boolean {
  const flags = (shape as unknown as Fields).flags ?? 0;
  if (shape.type === ShapeType.TriMesh) return (flags & MESH_FIXED_EDGES) === 0;
  return [ShapeType.HeightField, ShapeType.Compound, ShapeType.Polyline].includes(shape.type) && flags === 0;
}

/** Whether a collider's shape has such a flag. This is quick, whatever its size. */
export function isFlagged({ space }: Build, { colliders: { raw } }: World, { handle }: Collider): boolean {
  const field = space.dimensions === 3 ? raw.coHeightFieldFlags(handle) : 0;
  return !!((raw.coTriMeshFlags(handle) ?? 0) & MESH_FIXED_EDGES || raw.coCompoundFlags(handle) || field);
}

/**
 * Gives a collider the same surface with no inner seams, and says whether it did. With a flag, the open rim of a mesh or a
 * height field pushes only along its face, so unless `always` it is given only where that does no harm.
 */
export function hideInnerSeams(
  { rapier, space }: Build,
  world: World,
  collider: Collider,
  always = false,
): boolean {
  const shape = rapier.Shape.fromRaw(world.colliders.raw, collider.handle);
  const fields = shape as unknown as Fields;
  const isGround = (sizes: number[]) =>
    always || GROUND.every((least, place) => sizes[place] >= least * world.lengthUnit);
  if (!hasInnerSeams(rapier, shape)) return false;
  if (shape.type === rapier.ShapeType.Polyline) {
    const { indices } = fields;
    fields.indices = joined(fields.vertices, indices, space.dimensions);
    if (fields.indices.length === indices.length) return false;
  } else if (shape.type === rapier.ShapeType.HeightField) {
    const { x, z } = fields.scale;
    if (fields.flags === undefined || !isGround([Math.max(x, z), Math.min(x, z)])) return false;
  } else if (shape.type === rapier.ShapeType.TriMesh && space.dimensions === 2) {
    return false;
  } else if (shape.type === rapier.ShapeType.Compound) {
    fields.shapes = fields.shapes.map((part) =>
      asHull(rapier, space.dimensions, part, always ? Infinity : HULL * world.lengthUnit),
    );
  }
  const isMesh = shape.type === rapier.ShapeType.TriMesh;
  if (shape.type !== rapier.ShapeType.Polyline)
    fields.flags = isMesh ? (fields.flags ?? 0) | MESH_TWO_SIDED : FIXED_EDGES;
  const raw = shape.intoRaw();
  // The flag has merged the vertices that are in one place.
  const isHarmless = !isMesh || always || isClosedOrGround(raw.vertices(), raw.indices(), isGround);
  if (isHarmless) world.colliders.raw.coSetShape(collider.handle, raw);
  raw.free();
  return isHarmless;
}

/** Parry heeds no flag between two boxes, so a box of at most this size is made a hull with the same corners. */
function asHull(rapier: Rapier, dimensions: number, part: Shape, largest: number): Shape {
  if (part.type !== rapier.ShapeType.Cuboid) return part;
  const {
    x,
    y,
    z = 0,
  } = (part as unknown as { halfExtents: Omit<Vector, "z"> & { z?: number } }).halfExtents;
  const square = [
    [x, y],
    [-x, y],
    [-x, -y],
    [x, -y],
  ];
  const corners = dimensions === 2 ? square : square.flatMap((corner) => [...corner, z, ...corner, -z]);
  const isSound = 2 * Math.max(x, y, z) <= largest && Math.min(x, y, dimensions === 2 ? x : z) > 0;
  return (
    (isSound ? rapier.ColliderDesc.convexHull(new Float32Array(corners.flat()))?.shape : undefined) ?? part
  );
}

/** Whether each edge of a mesh joins two triangles that face the same way, or is at the far side of wide ground. */
function isClosedOrGround(
  vertices: Float32Array = new Float32Array(),
  indices: Uint32Array = new Uint32Array(),
  isGround: (sizes: number[]) => boolean,
): boolean {
  const count = vertices.length / 3;
  const edges = Float64Array.from(indices, (from, at) => {
    const to = indices[at % 3 === 2 ? at - 2 : at + 1];
    return from < to ? 2 * (from * count + to) : 2 * (to * count + from) + 1;
  }).sort();
  const spans = [0, 1, 2].map((axis) => {
    const along = vertices.filter((_, at) => at % 3 === axis);
    const [low, high] = [Math.min, Math.max].map((pick) => along.reduce((a, b) => pick(a, b), along[0]));
    return { along, low, high };
  });
  const sides = spans.sort((a, b) => b.high - b.low - (a.high - a.low)).slice(0, 2);
  const mayBeOpen = isGround(sides.map(({ low, high }) => high - low));
  return edges.every((edge, at) => {
    if (edges[at + 1] === edge) return false;
    if (edge % 2 === 0 ? edges[at + 1] === edge + 1 : edges[at - 1] === edge - 1) return true;
    const ends = [Math.floor(edge / 2 / count), Math.floor(edge / 2) % count];
    const isAt = (along: Float32Array, side: number) => ends.every((end) => along[end] === side);
    return mayBeOpen && sides.some(({ along, low, high }) => isAt(along, low) || isAt(along, high));
  });
}

/** A line's segments, with each that goes straight on from the one before joined to it. */
export function joined(vertices: Float32Array, indices: Uint32Array, dimensions: number): Uint32Array {
  const way = (from: number, to: number) =>
    [0, 1, 2].map((axis) =>
      axis < dimensions ? vertices[to * dimensions + axis] - vertices[from * dimensions + axis] : 0,
    );
  const size = ([x, y, z]: number[]) => Math.sqrt(x * x + y * y + z * z);
  const kept: number[] = [];
  for (let at = 0; at < indices.length; at += 2) {
    const [start, middle, from, to] = [...kept.slice(-2), indices[at], indices[at + 1]];
    const [before, after] = [way(start, middle), way(from, to)];
    const turn = size(before.map((part, axis) => part / size(before) - after[axis] / size(after)));
    if (at > 0 && size(way(middle, from)) === 0 && turn < STRAIGHT) kept[kept.length - 1] = to;
    else kept.push(indices[at], indices[at + 1]);
  }
  return Uint32Array.from(kept);
}
