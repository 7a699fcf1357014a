// Writes a shape as `wasm/src/scene/shapes/read.rs` reads it: a kind, a border, and then the kind's own numbers.

import type { Space } from "../rapier/space.js";
import type { Rapier, Rotation, Shape, Vector } from "../rapier/types.js";
import type { Numbers } from "../wasm/module.js";

/** The fields of all of rapier.js's shapes. */
export interface Fields {
  radius: number;
  halfHeight: number;
  borderRadius?: number;
  halfExtents: Vector;
  normal: Vector;
  a: Vector;
  b: Vector;
  c: Vector;
  vertices: Float32Array;
  indices?: Uint32Array;
  shapes: Shape[];
  positions: Vector[];
  rotations: Rotation[];
  data: Int32Array;
  voxelSize: Vector & { free?: () => void };
  heights: Float32Array;
  nrows?: number;
  scale: Vector;
  flags?: number;
}

const KINDS = [
  "Ball",
  "Cuboid",
  "Capsule",
  "Segment",
  "Triangle",
  "HalfSpace",
  "Polyline",
  "TriMesh",
  "Compound",
  "Voxels",
  "HeightField",
  "Hull",
  "Cylinder",
  "Cone",
] as const;

export function kindOf(rapier: Rapier, shape: Shape): (typeof KINDS)[number] {
  return rapier.ShapeType[shape.type]
    .replace(/^Round/, "")
    .replace(/^Convex.*/, "Hull") as (typeof KINDS)[number];
}

export function shapeParts(rapier: Rapier, space: Space, shape: Shape): (number | Numbers)[] {
  const fields = shape as unknown as Fields;
  const kind = KINDS.indexOf(kindOf(rapier, shape));
  return [
    kind,
    [fields.borderRadius ?? 0],
    ...(kind < 0 ? [] : ownParts(rapier, space, KINDS[kind], fields)),
  ];
}

function ownParts(
  rapier: Rapier,
  space: Space,
  kind: (typeof KINDS)[number],
  shape: Fields,
): (number | Numbers)[] {
  const vector = (value: Vector) => {
    const numbers: number[] = [];
    space.putVector(numbers, 0, value);
    return numbers;
  };
  const list = (items: Numbers | undefined, each: number) => (items ? [items.length / each, items] : [0]);
  switch (kind) {
    case "Ball":
      return [[shape.radius]];
    case "Cuboid":
      return [vector(shape.halfExtents)];
    case "Capsule":
    case "Cylinder":
    case "Cone":
      return [[shape.halfHeight, shape.radius]];
    case "Segment":
      return [shape.a, shape.b].map(vector);
    case "Triangle":
      return [shape.a, shape.b, shape.c].map(vector);
    case "HalfSpace":
      return [vector(shape.normal)];
    case "Polyline":
    case "TriMesh":
    case "Hull":
      return [...list(shape.vertices, space.dimensions), ...list(shape.indices, kind === "Polyline" ? 2 : 3)];
    case "HeightField":
      return [vector(shape.scale), (shape.nrows ?? 0) + 1, ...list(shape.heights, 1)];
    case "Voxels": {
      const size = vector(shape.voxelSize);
      // rapier.js hands this one over still in its own memory.
      shape.voxelSize.free?.();
      return [size, ...list(shape.data, space.dimensions)];
    }
    case "Compound": {
      const parts = shape.shapes.flatMap((part, index) => {
        const pose = vector(shape.positions[index]);
        space.putRotation(pose, pose.length, shape.rotations[index]);
        return [pose, ...shapeParts(rapier, space, part)];
      });
      return [shape.shapes.length, ...parts];
    }
  }
}
