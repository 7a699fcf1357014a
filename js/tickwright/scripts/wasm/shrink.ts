// Makes a module that the compiler wrote as small as it can be, with the same results.

import binaryen from "binaryen";
import { codeOf, replaceWithTrap } from "./code.js";
import { tableOf, unusedFunctions } from "./methods.js";
import { orderByLikeness } from "./order.js";
import { eraseLocations, trapOnPanic } from "./panics.js";

/** The module's read-only data, as a view of its bytes, and the address of that. */
function constantsOf(bytes: Buffer): { constants: Buffer; start: number } {
  // Binaryen's types have this method under its former name.
  const module = binaryen.readBinary(bytes) as binaryen.Module & {
    getDataSegmentInfo(segment: number): binaryen.MemorySegmentInfo;
  };
  const { data, offset } = module.getDataSegmentInfo(module.getDataSegment(".rodata"));
  const at = bytes.indexOf(Buffer.from(data));
  module.dispose();
  if (at < 0) throw new Error("the module's constants were not found");
  return { constants: bytes.subarray(at, at + data.byteLength), start: offset };
}

function exportedFunctions(module: binaryen.Module): string[] {
  return Array.from({ length: module.getNumExports() }, (_, index) =>
    binaryen.getExportInfo(module.getExportByIndex(index)),
  ).flatMap(({ kind, value }) => (kind === binaryen.ExternalFunction ? value : []));
}

export function shrunk(compiled: Buffer): Uint8Array {
  const bytes = Buffer.from(compiled);
  const { constants, start } = constantsOf(bytes);
  eraseLocations(constants, start);
  const module = binaryen.readBinary(bytes);
  trapOnPanic(module);
  const [exported, table] = [exportedFunctions(module), tableOf(module)];
  const code = codeOf(module, new Set([...exported, ...table.values()]));
  for (const name of unusedFunctions(code, exported, table, constants)) replaceWithTrap(module, name);

  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  // Functions that stay whole are alike in 2D and 3D, and compress better side by side.
  binaryen.setOneCallerInlineMaxSize(40);
  module.optimize();
  module.runPasses(["strip-debug", "strip-dwarf", "strip-producers", "strip-target-features"]);
  orderByLikeness(module);
  if (!module.validate()) throw new Error("the optimized module is not valid");
  return module.emitBinary();
}
