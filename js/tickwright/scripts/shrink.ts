// Makes the WebAssembly small. The linker keeps every method of a shape that is used through `dyn Shape`, since
// all are in the function table; so those that the planner never calls are taken out of it. Anything that is
// called by name stays, and `test/shapes.test.ts` has the planner meet every pair of kinds of shape.

import binaryen from "binaryen";

const NEVER_CALLED = [
  /RayCast/,
  /\d(scale_dyn|clone_dyn|clone_box|mass_properties|compute_swept_aabb|compute_bounding_sphere)/,
  /PointQuery(?!.*(19project_local_point|35project_local_point_and_get_feature))/,
  /^(?=.*PointQuery).*(ConvexPoly|HeightField)/,
  /3fmt/,
];

/** With nowhere to print, a panic can only trap. */
const PANICS = /4core.*(9panicking|_fail)|3std.*(9panicking|rust_oom)/;

/** Parry's dispatcher names these, but the planner gives it convex pieces only. */
const NOT_REACHED =
  /contact_(heightfield_shape|shape_heightfield|composite_shape_shape|shape_composite_shape)|halfspace_(pfm|support_map)|voxels_intersecting/;

/** The compiler merges equal functions, so a very short one may stand for others under its name. */
const SHORT = 600;

/** Binaryen's own types leave this out. */
const { Function: Functions } = binaryen as typeof binaryen & {
  Function: { setBody(reference: binaryen.FunctionRef, body: binaryen.ExpressionRef): void };
};

/** Blanks each panic's file name, and the record that points at it: its address, its length, a line and a column. */
function withoutPanicPlaces(bytes: Buffer): Buffer {
  // Binaryen's own types have this method under an older name.
  const module = binaryen.readBinary(bytes) as binaryen.Module & {
    getDataSegmentInfo(segment: number): { offset: number; data: ArrayBuffer };
  };
  const { offset, data } = module.getDataSegmentInfo(module.getDataSegment(".rodata"));
  const constants = Buffer.from(data);
  const blanked = Buffer.from(bytes);
  const start = bytes.indexOf(constants);
  for (let at = 0; at + 16 <= constants.length; at += 4) {
    const [from, length] = [constants.readUint32LE(at) - offset, constants.readUint32LE(at + 4)];
    if (from < 0 || length > 300 || !/^[ -~]+\.rs$/.test(constants.toString("latin1", from, from + length)))
      continue;
    blanked.fill(0, start + from, start + from + length).fill(0, start + at, start + at + 16);
  }
  return blanked;
}

export function shrink(bytes: Buffer): Uint8Array {
  const module = binaryen.readBinary(withoutPanicPlaces(bytes));
  const functions = new Map<string, binaryen.FunctionInfo>();
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const reference = module.getFunctionByIndex(index);
    const info = binaryen.getFunctionInfo(reference);
    functions.set(info.name, info);
    if (PANICS.test(info.name) || NOT_REACHED.test(info.name))
      Functions.setBody(reference, module.unreachable());
  }
  const isDead = (name: string) =>
    NEVER_CALLED.some((pattern) => pattern.test(name)) &&
    binaryen.emitText(functions.get(name)?.body ?? 0).length > SHORT;

  const { name, table, offset, data } = binaryen.getElementSegmentInfo(module.getElementSegmentByIndex(0));
  module.addFunction("trap", binaryen.none, binaryen.none, [], module.unreachable());
  module.removeElementSegment(name);
  module.addActiveElementSegment(
    table,
    name,
    data.map((entry) => (isDead(entry) ? "trap" : entry)),
    offset,
  );

  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  // Functions that stay whole are alike in 2D and 3D, and compress better side by side.
  binaryen.setOneCallerInlineMaxSize(40);
  module.optimize();
  module.runPasses(["reorder-functions"]);
  module.runPasses(["strip-debug", "strip-dwarf", "strip-producers", "strip-target-features"]);
  if (!module.validate()) throw new Error("the shrunk module is not valid");
  return module.emitBinary();
}
