// Reads the list of cases, and expands its sweeps, loops and parts into plain scenes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Scope, sorted, type Table } from "./formula.js";
import type { Scene } from "./scene.js";

const FORMAT = 1;
/** The keys that say what an item of a scene is. */
const KINDS = ["body", "joint", "action", "driven", "expect", "laws"];

/** A string is a remark. */
type Item = Table | string;
type Parts = Partial<Record<string, Item[]>>;

interface Entry {
  name: string;
  needs?: string[];
  sweep: Table[];
  scene: Item[];
}

export function allCases(): { name: string; needs: string[]; expand: () => Scene }[] {
  const parts = read("parts") as Parts;
  return (read("cases") as Entry[]).flatMap(({ name, needs = [], sweep, scene }) =>
    sweep.flatMap(combinations).map((swept) => ({
      name: [`${name}:`, ...sorted(swept).map(([key, value]) => `${key}=${String(value)}`)].join(" "),
      needs,
      expand: () => expand(scene, swept, parts),
    })),
  );
}

/** What `NAME.json` holds under the key `NAME`. */
function read(name: string): unknown {
  const path = new URL(`../../../../conformance/${name}.json`, import.meta.url);
  const file = JSON.parse(readFileSync(path, "utf8")) as Table;
  assert.equal(file.format, FORMAT, `${name}.json is of another format`);
  return file[name];
}

/** Each way to give every key one of its values. A number N stands for the values from 0 to N - 1. */
function combinations(table: Table): Table[] {
  let rows: Table[] = [{}];
  for (const [key, given] of sorted(table)) {
    const values = typeof given === "number" ? [...Array(given).keys()] : (given as unknown[]);
    rows = rows.flatMap((row) => values.map((value) => ({ ...row, [key]: value })));
  }
  return rows;
}

function expand(items: Item[], swept: Table, parts: Parts): Scene {
  const variables: Table = { dimensions: 3, hz: 60, gravity: 9.81, heading: 0, ...swept };
  const scope = new Scope(variables, Number(swept.seed ?? 0));
  const lists = Object.fromEntries([...KINDS, "use"].map((kind) => [kind, [] as unknown[]]));
  const add = (item: Item) => {
    if (typeof item === "string") return;
    const kind = KINDS.find((key) => key in item);
    if ("let" in item) Object.assign(variables, scope.evaluate(item.let));
    if ("for" in item) {
      for (const values of combinations(scope.evaluate(item.for) as Table)) {
        Object.assign(variables, values);
        (item.do as Item[]).forEach(add);
      }
    } else if ("if" in item) {
      if (scope.evaluate(item.if) !== 0) (item.do as Item[]).forEach(add);
    } else if ("use" in item) {
      const name = scope.evaluate(item.use) as string;
      lists.use.push(name);
      (parts[name] ?? assert.fail(`there is no part "${name}"`)).forEach(add);
    } else if (kind) {
      const plain = scope.evaluate(item) as Table;
      const index = lists[kind].push(plain) - 1;
      if (kind === "body") variables[plain.body as string] = index;
    } else {
      assert.ok("let" in item, `${JSON.stringify(item)} is of no known kind`);
    }
  };
  items.forEach(add);
  return { ...lists, settings: variables } as unknown as Scene;
}
