// Prints the tables of docs/javascript.md.

import { parseArgs } from "node:util";
import type { Engine } from "../test/support/boxes.js";
import { judgeAll, rebound, type Row } from "../test/support/judge.js";
import { bare } from "../test/support/rapier.js";
import { grid, town } from "../test/support/traffic.js";
import { CONTENDERS } from "./contenders.js";
import { costs, loading, mean } from "./timing.js";

const USAGE = `usage: npm run bench -- [--only grid|town] [--rounds N] [CONTENDER...]
contenders: ${Object.keys(CONTENDERS).join(", ")}`;

function options(): { names: string[]; only: string | undefined; rounds: number } {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: { only: { type: "string" }, rounds: { type: "string", default: "5" } },
    });
    const [only, rounds] = [values.only, Number(values.rounds)];
    const unknown = positionals.find((name) => !Object.hasOwn(CONTENDERS, name));
    if (unknown !== undefined) throw new Error(`there is no contender "${unknown}"`);
    if (only !== undefined && only !== "grid" && only !== "town")
      throw new Error(`there is no table "${only}"`);
    if (!Number.isInteger(rounds) || rounds < 1) throw new Error("--rounds takes a whole number above zero");
    return { names: positionals.length > 0 ? positionals : Object.keys(CONTENDERS), only, rounds };
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    process.exit(2);
  }
}

const printRow = (...cells: (string | number)[]) => console.log(`| ${cells.join(" | ")} |`);

function printHead(...titles: string[]): void {
  console.log();
  printRow(...titles);
  printRow(...titles.map(() => "---"));
}

function printGrid(engines: ReadonlyMap<string, Engine>): void {
  const total = (rows: Row[], field: "wrong" | "unphysical") =>
    rows.reduce((sum, row) => sum + row[field], 0);
  const depths = (rows: Row[]) => rows.map(({ overlap }) => (overlap * 100).toFixed(1)).join(" / ");
  printHead("contender", "cars, cm", "people, cm", "ghosts", "missed", "unphysical", "rebound, m/s");
  for (const [name, engine] of engines) {
    const rows = judgeAll(engine, grid());
    const [cars, people, misses] = ["car", "person", "miss"].map((kind) =>
      rows.filter((row) => row.group === kind),
    );
    const crashes = [...cars, ...people];
    const ghosts = misses.map(({ wrong }) => wrong).join(" / ");
    const faults = [total(crashes, "wrong"), total(crashes, "unphysical")];
    printRow(name, depths(cars), depths(people), ghosts, ...faults, rebound(engine).toFixed(3));
  }
}

function printTown(engines: ReadonlyMap<string, Engine>, rounds: number): void {
  const others = [...engines].filter(([, engine]) => engine !== bare);
  const all = [bare, ...others.map(([, engine]) => engine)];
  const [calm, crashing] = [0, 20].map((crashes) => costs(all, town(1000, crashes), rounds));
  printHead(
    "contender",
    "calm, ms",
    "ratio",
    "20 crashes, ms",
    "ratio",
    "ticks cut",
    "their ratio",
    "loading, ms",
  );
  ["step", ...others.map(([name]) => name)].forEach((name, index) => {
    const cells = [calm, crashing].flatMap((run) => [mean(run[index]), mean(run[index]) / mean(run[0])]);
    const isCut = (tick: number) => crashing[index].steps[tick] > 1;
    const cut = crashing[index].steps.filter((steps) => steps > 1).length;
    const ratio = cut > 0 ? (mean(crashing[index], isCut) / mean(crashing[0], isCut)).toFixed(2) : "";
    printRow(name, ...cells.map((cell) => cell.toFixed(2)), cut, ratio, loading(calm[index]).toFixed(0));
  });
}

const { names, only, rounds } = options();
const engines = new Map<string, Engine>();
for (const name of names) engines.set(name, await CONTENDERS[name]());
if (only !== "town") printGrid(engines);
if (only !== "grid") printTown(engines, rounds);
