// A panic on this target prints nothing and then traps. So its message and its place in the source are left out.

import binaryen from "binaryen";
import { replaceWithTrap } from "./code.js";

/** The standard library's functions that only panic, by their mangled names. */
const PANICS =
  /^_(ZN|R\w*_)(4core|5alloc|3std)\w*(9panicking\d+(panic|assert_failed)|13(unwrap|expect|assert)_failed|16slice_index_fail|17len_mismatch_fail|17capacity_overflow|7raw_vec12handle_error|18handle_alloc_error|18panic_access_error|22panic_on_ord_violation)/;

/** Has each panic trap at once. The check that leads to it stays. */
export function trapOnPanic(module: binaryen.Module): void {
  const names = Array.from(
    { length: module.getNumFunctions() },
    (_, index) => binaryen.getFunctionInfo(module.getFunctionByIndex(index)).name,
  ).filter((name) => PANICS.test(name));
  if (names.length === 0) throw new Error("the module names no function that panics");
  for (const name of names) replaceWithTrap(module, name);
}

/** Zeroes each `core::panic::Location`, and its file's name, in the constants that start at address `start`. */
export function eraseLocations(constants: Buffer, start: number): void {
  const original = Buffer.from(constants);
  for (let at = 0; at + 16 <= original.length; at += 4) {
    const [file, length] = [original.readUInt32LE(at) - start, original.readUInt32LE(at + 4)];
    if (file < 0 || file + length >= original.length) continue;
    if (!/^[!-~]+\.rs\0$/.test(original.toString("latin1", file, file + length + 1))) continue;
    constants.fill(0, file, file + length).fill(0, at, at + 16);
  }
}
