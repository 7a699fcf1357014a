// Each table runs its scene on the contenders that are named, and prints a row for each.

import { judgeAll, rebound, type Row } from "../test/support/judge.js";
import { grid, town, TOWN_TICKS } from "../test/support/traffic.js";
import { cityPlan } from "./city-plan.js";
import { city, CITY_TICKS } from "./city.js";
import { engineOf, ON_RAPIER } from "./contenders.js";
import { heap, HEAP_TICKS } from "./heap.js";
import type { Solid } from "./solids.js";
import { tiles, TILES_TICKS } from "./tiles.js";
import { type Cost, costs, loading, mean, type Run, ticksCut, worst } from "./timing.js";

const printRow = (...cells: (string | number)[]) => console.log(`| ${cells.join(" | ")} |`);

function printHead(scene: string, ...titles: string[]): void {
  console.log(`\n${scene}\n`);
  printRow("contender", ...titles);
  printRow("---", ...titles.map(() => "---"));
}

/** Ratios are to `step`, so it runs whether it is named or not. */
const stepFirst = (names: readonly string[]) => [...new Set(["step", ...names])];

async function startsOf(names: readonly string[], solids: readonly Solid[]): Promise<(() => Run)[]> {
  return (await Promise.all(names.map(engineOf))).map((engine) => () => engine(solids));
}

export async function printGrid(names: readonly string[]): Promise<void> {
  const total = (rows: Row[], field: "wrong" | "unphysical") =>
    rows.reduce((sum, row) => sum + row[field], 0);
  const depths = (rows: Row[]) => rows.map(({ overlap }) => (overlap * 100).toFixed(1)).join(" / ");
  printHead("The grid", "cars, cm", "people, cm", "ghosts", "missed", "unphysical", "rebound, m/s");
  for (const name of names) {
    const engine = await engineOf(name);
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

export async function printTown(named: readonly string[], rounds = 5): Promise<void> {
  const names = stepFirst(named);
  const measure = async (crashes: number) =>
    costs(await startsOf(names, town(1000, crashes)), { ticks: TOWN_TICKS, rounds });
  const [calm, crashing] = [await measure(0), await measure(20)];
  printHead(
    "The town",
    "calm, ms",
    "ratio",
    "20 crashes, ms",
    "ratio",
    "ticks cut",
    "their ratio",
    "loading, ms",
  );
  names.forEach((name, index) => {
    const cells = [calm, crashing].flatMap((run) => [mean(run[index]), mean(run[index]) / mean(run[0])]);
    const isCut = (tick: number) => crashing[index].steps[tick] > 1;
    const cut = ticksCut(crashing[index]);
    const ratio = cut > 0 ? (mean(crashing[index], isCut) / mean(crashing[0], isCut)).toFixed(2) : "";
    printRow(name, ...cells.map((cell) => cell.toFixed(2)), cut, ratio, loading(calm[index]).toFixed(0));
  });
}

/** The worst tick's ratio is to the worst of `step`, which need not be the same tick. */
function printCosts(scene: string, names: readonly string[], found: readonly Cost[]): void {
  printHead(scene, "mean, ms", "ratio", "worst, ms", "ratio", "ticks cut", "whole world", "overlap, cm");
  found.forEach((cost, index) => {
    const times = [mean, worst].flatMap((measure) => [measure(cost), measure(cost) / measure(found[0])]);
    const counts = [ticksCut(cost), cost.wholeWorld.filter(Boolean).length];
    printRow(
      names[index],
      ...times.map((cell) => cell.toFixed(2)),
      ...counts,
      (cost.overlap * 100).toFixed(1),
    );
  });
}

export async function printHeap(named: readonly string[], rounds = 2): Promise<void> {
  const [names, solids] = [stepFirst(named), heap()];
  const found = costs(await startsOf(names, solids), { ticks: HEAP_TICKS, rounds, judged: solids });
  printCosts(`The heap, over ${HEAP_TICKS} ticks`, names, found);
}

/** Its vehicles are rapier.js's own, so the rivals are left out. */
export function printCity(named: readonly string[], rounds = 3): void {
  const [names, plan] = [stepFirst(named).filter((name) => name in ON_RAPIER), cityPlan()];
  const starts = names.map((name) => () => city(ON_RAPIER[name], plan));
  printCosts(
    `The city, over ${CITY_TICKS} ticks`,
    names,
    costs(starts, { ticks: CITY_TICKS, rounds, judged: plan.solids }),
  );
}

export function printTiles(named: readonly string[], rounds = 3): void {
  const names = stepFirst(named).filter((name) => name in ON_RAPIER);
  const starts = names.map((name) => () => tiles(ON_RAPIER[name]));
  printCosts(`The tiles, over ${TILES_TICKS} ticks`, names, costs(starts, { ticks: TILES_TICKS, rounds }));
}
