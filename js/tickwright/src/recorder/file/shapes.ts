import type { Convex, Form } from "../world/shapes.js";
import { CONVEX, SHAPE } from "./tags.js";
import type { Writer } from "./writer.js";

export function writeShape(out: Writer, form: Form): void {
  if ("border" in form) {
    writeConvex(out.byte(SHAPE.convex), form);
    return;
  }
  out.byte(SHAPE[form.kind]);
  switch (form.kind) {
    case "HalfSpace":
      out.floats(form.normal);
      break;
    case "Compound":
      out.list(form.parts, ([pose, part]) => writeConvex(out.pose(pose), part)).byte(false);
      break;
    case "TriMesh":
    case "Polyline":
      out.points(form.points).list(form.indices, (item) => item.forEach((index) => out.count(index)));
      out.count(form.flags);
      break;
    case "HeightField": {
      const { rows, heights, scale, flags } = form;
      const cells = new Uint8Array(Math.max(rows - 1, 1) * (heights.length / rows - 1));
      out.count(rows).count(heights.length).floats(heights).floats(scale);
      out.count(cells.length).raw(cells).count(flags);
      break;
    }
    case "Voxels":
      out.floats(form.size).list(form.filled, (voxel) => voxel.forEach((place) => out.signed(place)));
  }
}

function writeConvex(out: Writer, form: Convex): void {
  out.byte(form.kind === "Hull" && out.dimensions === 2 ? CONVEX.polygon : CONVEX[form.kind]);
  switch (form.kind) {
    case "Ball":
      out.float(form.radius);
      break;
    case "Cuboid":
      out.floats(form.half);
      break;
    case "Capsule":
      out.floats([0, -form.halfHeight, 0, 0, form.halfHeight, 0, form.radius]);
      break;
    case "Cylinder":
    case "Cone":
      out.floats([form.halfHeight, form.radius]);
      break;
    case "Segment":
    case "Triangle":
      out.floats(form.points.flat());
      break;
    case "Hull":
      out.points(form.points);
  }
  out.byte(form.border > 0);
  if (form.border > 0) out.float(form.border);
}
