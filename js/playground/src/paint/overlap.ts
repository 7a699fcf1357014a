import { BufferGeometry, Float32BufferAttribute, type Matrix4, Mesh, MeshLambertMaterial } from "three";
import type { Cast } from "../engine/job.ts";
import { sizeOf } from "../engine/look.ts";
import { type Pair, VISIBLE_DEPTH } from "../engine/protocol.ts";
import { type Placed, surfaceInside } from "./clip.ts";

import { PALETTE } from "./palette.ts";

/** The work of one frame.  */
const ALLOWANCE = 250_000;
/** A body under this share of the camera's distance is only some pixels across. */
const TINY = 0.02;

/** The space that two bodies both take, in red, seen through whatever is before it. */
export class Overlap extends Mesh<BufferGeometry, MeshLambertMaterial> {
  constructor() {
    const glow = { color: PALETTE.overlap, emissive: PALETTE.overlap, emissiveIntensity: 0.3 };
    super(
      new BufferGeometry(),
      new MeshLambertMaterial({
        ...glow,
        flatShading: true,
        depthTest: false,
        transparent: true,
        opacity: 0.92,
        fog: false,
      }),
    );
    this.renderOrder = 1;
    this.frustumCulled = false;
  }

  /** Gives the moving bodies whose overlap is too much work to draw, or too small to see from `distance`. */
  show(pairs: Pair[], cast: Cast, poses: (Matrix4 | undefined)[], distance: number): Set<number> {
    const placed = (body: number): Placed | undefined => {
      const [look, pose] = [cast.looks[cast.figures[body]?.solid ?? -1], poses[body]];
      return look && pose && { look, pose };
    };
    const triangles: number[] = [];
    const allowance = { left: ALLOWANCE };
    const undrawn: number[] = [];
    for (const pair of pairs.filter(({ value }) => value > VISIBLE_DEPTH)) {
      const [a, b] = [placed(pair.a), placed(pair.b)];
      if (!a || !b) continue;
      surfaceInside(a, b, triangles, allowance);
      surfaceInside(b, a, triangles, allowance);
      const tiny = Math.min(sizeOf(a.look).length(), sizeOf(b.look).length()) < TINY * distance;
      if (tiny || allowance.left <= 0) undrawn.push(pair.a, pair.b);
    }
    this.visible = triangles.length > 0;
    this.geometry.dispose();
    this.geometry = new BufferGeometry().setAttribute("position", new Float32BufferAttribute(triangles, 3));
    return new Set(undrawn.filter((body) => !cast.figures[body]?.fixed));
  }
}
