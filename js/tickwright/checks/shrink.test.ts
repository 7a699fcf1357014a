// The build's search for methods that nothing can call, on a module of one vtable.

import binaryen from "binaryen";
import assert from "node:assert/strict";
import { test } from "node:test";
import { codeOf } from "../scripts/wasm/code.js";
import { tableOf, unusedFunctions } from "../scripts/wasm/methods.js";
import { eraseLocations } from "../scripts/wasm/panics.js";

const words = (...all: number[]) => Buffer.from(Uint32Array.from(all).buffer);
const METHODS = ["first", "second", "third"];

/** The methods that are kept if the module's one export has this body. */
function kept(body: string): string[] {
  const names = METHODS.map((name) => `$parry3d5shape_${name}`);
  const module = binaryen.parseText(`(module
    (type $method (func (param i32)))
    (memory 1) (table 24 funcref) (elem (i32.const 21) ${names.join(" ")})
    ${names.map((name) => `(func ${name} (param i32))`).join(" ")}
    (func $forward (param $target i32) (call_indirect (type $method) (i32.const 0) (local.get $target)))
    (func $main (export "main") (param $vtable i32) ${body}))`);
  const table = tableOf(module);
  const code = codeOf(module, new Set(["main", ...table.values()]));
  const unused = unusedFunctions(code, ["main"], table, words(0, 12, 4, 21, 22, 23));
  return METHODS.filter((name) => !unused.includes(`parry3d5shape_${name}`));
}

for (const [target, expected] of [
  ["(i32.load offset=16 (local.get $vtable))", ["second"]],
  ["(i32.load (i32.add (local.get $vtable) (i32.const 20)))", ["third"]],
  ["(i32.const 21)", ["first"]],
  ["(i32.load (local.get $vtable))", METHODS],
  ["(local.get $vtable)", METHODS],
] as const) {
  test(`a call of ${target} keeps ${expected.join(", ")}, even through a parameter`, () => {
    assert.deepEqual(kept(`(call_indirect (type $method) (i32.const 0) ${target})`), expected);
    assert.deepEqual(kept(`(call $forward ${target})`), expected);
  });
}

test("a panic's location and its file's name are erased, and no other constant is", () => {
  const [name, other] = [Buffer.from("src/a.rs\0\0\0\0"), words(1000, 5, 7, 9)];
  const constants = Buffer.concat([name, words(1000, 8, 31, 5), other]);
  eraseLocations(constants, 1000);
  assert.deepEqual(constants, Buffer.concat([Buffer.alloc(28), other]));
});
