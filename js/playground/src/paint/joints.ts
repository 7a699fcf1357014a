import {
  BufferGeometry,
  Float32BufferAttribute,
  Group,
  LineBasicMaterial,
  LineSegments,
  type Matrix4,
  Points,
  PointsMaterial,
  Vector3,
} from "three";
import type { Cast } from "../engine/job.ts";
import type { JointEnd } from "../engine/protocol.ts";
import { PALETTE } from "./palette.ts";

/** Seen through whatever is before it. */
const LOOK = { color: PALETTE.joint, depthTest: false, transparent: true, fog: false };

/** Each joint as a dot at either anchor, and a line from one body's centre through the anchors to the other's. */
export class Joints extends Group {
  private readonly lines = new LineSegments(new BufferGeometry(), new LineBasicMaterial(LOOK));
  private readonly dots = new Points(
    new BufferGeometry(),
    new PointsMaterial({ ...LOOK, size: 5, sizeAttenuation: false }),
  );

  constructor() {
    super();
    this.lines.frustumCulled = this.dots.frustumCulled = false;
    this.add(this.lines, this.dots);
  }

  show(joints: [JointEnd, JointEnd][], cast: Cast, poses: (Matrix4 | undefined)[]): void {
    const [lines, dots]: [number[], number[]] = [[], []];
    const place = ({ body, anchor }: JointEnd) => {
      const [point, figure, pose] = [
        new Vector3().fromArray(anchor),
        cast.figures[body ?? -1],
        poses[body ?? -1],
      ];
      if (!figure) return { anchor: point, centre: point };
      if (!pose) return undefined;
      point.applyMatrix4(pose);
      // The centre of a piece of the level may be far away.
      return {
        anchor: point,
        centre: figure.fixed ? point : new Vector3(...figure.centre).applyMatrix4(pose),
      };
    };
    for (const [a, b] of joints.map((ends) => ends.map(place))) {
      if (!a || !b) continue;
      lines.push(...a.centre, ...a.anchor, ...a.anchor, ...b.anchor, ...b.anchor, ...b.centre);
      dots.push(...a.anchor, ...b.anchor);
    }
    this.visible = dots.length > 0;
    for (const [drawn, numbers] of [
      [this.lines, lines],
      [this.dots, dots],
    ] as const) {
      drawn.geometry.dispose();
      drawn.geometry = new BufferGeometry().setAttribute("position", new Float32BufferAttribute(numbers, 3));
    }
  }
}
