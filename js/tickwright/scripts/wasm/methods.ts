// Finds the methods that nothing can call. The compiler keeps every method in a vtable, and Parry's shapes each have some
// forty, for mass, scaling and ray casts that the kernel never asks for.
//
// A method is kept if code that can run has an indirect call of its signature, with a target that was loaded from its slot
// or from somewhere unknown. So a method that the kernel starts to use is kept without being listed here.

import binaryen from "binaryen";
import { type Code, FIRST_SLOT, type IndirectCall, LONGEST_VTABLE } from "./code.js";

/** Parry takes no pointer to a method, so these are in the table only for its vtables. */
const isParrys = (name: string) => /parry\dd\W+(shape|query)|parry\dd5(shape|query)/.test(name);

/** Only formatting calls these through the table. */
const isFormatting = (name: string) => /\D3fmt|core\.\.fmt\.\./.test(name);

/** The table's functions, by their place in it. */
export function tableOf(module: binaryen.Module): Map<number, string> {
  if (module.getNumElementSegments() !== 1) throw new Error("the table is not in one segment");
  const { offset, data } = binaryen.getElementSegmentInfo(module.getElementSegmentByIndex(0));
  const { value } = binaryen.getExpressionInfo(offset) as binaryen.ConstInfo;
  return new Map(data.map((name, index) => [Number(value) + index, name]));
}

/** The offsets at which each function may be in a vtable. What only looks like a vtable adds more, which does no harm. */
function slotsOf(table: ReadonlyMap<number, string>, constants: Buffer): Map<string, Set<number>> {
  const slots = new Map<string, Set<number>>();
  const word = (at: number) => (at + 4 <= constants.length ? constants.readUInt32LE(at) : NaN);
  const mayStart = (at: number) =>
    (word(at) === 0 || table.has(word(at))) &&
    [1, 2, 4, 8, 16].includes(word(at + 8)) &&
    word(at + 4) % word(at + 8) === 0;
  const starts = (at: number) => mayStart(at) && (table.get(word(at))?.includes("drop_in_place") ?? true);
  for (let start = 0; start < constants.length; start += 4) {
    if (!mayStart(start)) continue;
    for (let slot = FIRST_SLOT; slot < LONGEST_VTABLE && !starts(start + slot); slot += 4) {
      const name = table.get(word(start + slot));
      if (name !== undefined) slots.set(name, (slots.get(name) ?? new Set<number>()).add(slot));
    }
  }
  return slots;
}

/** The functions that can never run. */
export function unusedFunctions(
  code: ReadonlyMap<string, Code>,
  exported: readonly string[],
  table: ReadonlyMap<number, string>,
  constants: Buffer,
): string[] {
  const slots = slotsOf(table, constants);
  const mayReach = (call: IndirectCall, name: string) => {
    const own = isParrys(name) ? slots.get(name) : undefined;
    if (call.signature !== code.get(name)?.signature) return false;
    return call.origins.some((origin) => {
      if (!own || origin === "unknown") return true;
      return "slot" in origin ? own.has(origin.slot) : table.get(origin.entry) === name;
    });
  };
  // A set's loop also visits what is added during it.
  const used = new Set(exported);
  for (const name of used) {
    for (const callee of code.get(name)?.calls ?? []) used.add(callee);
    for (const call of code.get(name)?.indirectCalls ?? [])
      for (const callee of table.values()) if (mayReach(call, callee) && (isFormatting(name) || !isFormatting(callee))) used.add(callee);
  }
  return [...code.keys()].filter((name) => !used.has(name));
}
