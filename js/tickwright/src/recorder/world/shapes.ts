import { type Fields, kindOf } from "../../mirror/shapes.js";
import type { Build } from "../../rapier/build.js";
import type { Collider, Shape, World } from "../../rapier/types.js";
import { type Numbers, type Pose, poseOf, vectorOf } from "./values.js";

export type Convex = { readonly border: number } & (
  | { readonly kind: "Ball"; readonly radius: number }
  | { readonly kind: "Cuboid"; readonly half: Numbers }
  | { readonly kind: "Capsule" | "Cylinder" | "Cone"; readonly halfHeight: number; readonly radius: number }
  | { readonly kind: "Segment" | "Triangle" | "Hull"; readonly points: readonly Numbers[] }
);

/** A shape of rapier.js, as plain numbers. */
export type Form =
  | Convex
  | { readonly kind: "HalfSpace"; readonly normal: Numbers }
  | { readonly kind: "Compound"; readonly parts: readonly (readonly [Pose, Convex])[] }
  | {
      readonly kind: "TriMesh" | "Polyline";
      readonly points: readonly Numbers[];
      readonly indices: readonly Numbers[];
      readonly flags: number;
    }
  | {
      readonly kind: "HeightField";
      readonly rows: number;
      /** Column by column. */
      readonly heights: Numbers;
      readonly scale: Numbers;
      readonly flags: number;
    }
  | { readonly kind: "Voxels"; readonly size: Numbers; readonly filled: readonly Numbers[] };

/** Cuts a flat list into items of `each` numbers, and pads those with zeros to `length`. */
function items(flat: ArrayLike<number> | undefined, each: number, length = each): number[][] {
  const item = (_: unknown, place: number) =>
    Array.from({ length }, (_, at) => (flat && at < each ? flat[place * each + at] : 0));
  return Array.from({ length: (flat?.length ?? 0) / each }, item);
}

/** None for a soft body's collider, and for a shape that has no plain form. */
export function formOf(build: Build, world: World, collider: Collider): Form | undefined {
  if (collider.isDeformable()) return undefined;
  return describe(build, build.rapier.Shape.fromRaw(world.colliders.raw, collider.handle));
}

function describe(build: Build, shape: Shape): Form | undefined {
  const own = shape as unknown as Fields;
  const [{ space }, kind] = [build, kindOf(build.rapier, shape)];
  const [border, flags] = [own.borderRadius ?? 0, own.flags ?? 0];
  const points = () => items(own.vertices, space.dimensions, 3);
  switch (kind) {
    case "Ball":
      return { kind, border, radius: own.radius };
    case "Cuboid":
      return { kind, border, half: vectorOf(space, own.halfExtents) };
    case "Capsule":
    case "Cylinder":
    case "Cone":
      return { kind, border, halfHeight: own.halfHeight, radius: own.radius };
    case "Segment":
    case "Triangle": {
      const corners = kind === "Segment" ? [own.a, own.b] : [own.a, own.b, own.c];
      return { kind, border, points: corners.map((corner) => vectorOf(space, corner)) };
    }
    case "Hull":
      return { kind, border, points: points() };
    case "HalfSpace":
      return { kind, normal: vectorOf(space, own.normal) };
    case "Polyline":
    case "TriMesh":
      return { kind, points: points(), indices: items(own.indices, kind === "Polyline" ? 2 : 3), flags };
    case "HeightField": {
      const rows = (own.nrows ?? 0) + 1;
      return { kind, rows, heights: Array.from(own.heights), scale: vectorOf(space, own.scale), flags };
    }
    case "Voxels": {
      const size = vectorOf(space, own.voxelSize);
      own.voxelSize.free?.();
      return { kind, size, filled: items(own.data, space.dimensions, 3) };
    }
    case "Compound": {
      const parts = own.shapes.flatMap((part, at) => {
        const form = describe(build, part);
        const pose = poseOf(space, own.positions[at], own.rotations[at]);
        return form && "border" in form ? [[pose, form] as const] : [];
      });
      return parts.length === own.shapes.length ? { kind, parts } : undefined;
    }
    default:
      return undefined;
  }
}

/** On its body, or in the world if it has none. */
export function offsetOf({ space }: Build, collider: Collider, hasBody: boolean): Pose {
  const [shift, turn] = [collider.translationWrtParent(), collider.rotationWrtParent()];
  if (hasBody && shift && turn !== null) return poseOf(space, shift, turn);
  return poseOf(space, collider.translation(), collider.rotation());
}
