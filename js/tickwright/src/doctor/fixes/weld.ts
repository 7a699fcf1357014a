import { check, isObject } from "../../errors.js";
import { buildOf } from "../../rapier/build.js";
import { checkRapier, checkWorld } from "../../rapier/checks.js";
import { hideInnerSeams, joined } from "../../rapier/inner-seams.js";
import { spaceOf } from "../../rapier/space.js";
import type { Vector } from "../../rapier/types.js";
import type { AnyWorld } from "../../types.js";

/**
 * Gives a mesh, a height field, a compound or a polyline the same surface with no seams, and says whether it changed
 * anything. The ticker does this for the level by itself, except where it could do harm: a mesh's open rim then pushes only
 * along its face, and a 2D height field becomes a polyline.
 */
export function weld(rapier: object, world: AnyWorld, collider: { readonly handle: number }): boolean {
  const module = checkRapier(rapier);
  const own = checkWorld(world, module);
  const piece =
    isObject(collider) && typeof collider.handle === "number" ? own.colliders.get(collider.handle) : null;
  check(piece !== null && piece === collider, "collider", "a collider of this world", collider);
  const build = buildOf(module, spaceOf(own));
  if (build.space.dimensions === 3 || piece.shapeType() !== module.ShapeType.HeightField) {
    const changed = hideInnerSeams(build, own, piece, true);
    piece.clearShapeCache();
    return changed;
  }
  const { heights, scale } = module.Shape.fromRaw(own.colliders.raw, piece.handle) as unknown as {
    heights: Float32Array;
    scale: Vector;
  };
  const cells = heights.length - 1;
  const points = Float32Array.from(
    [...heights].flatMap((height, at) => [(at / cells - 0.5) * scale.x, height * scale.y]),
  );
  const segments = Uint32Array.from({ length: 2 * cells }, (_, at) => (at + 1) >> 1);
  piece.setShape(new module.Polyline(points, joined(points, segments, 2)));
  return true;
}
