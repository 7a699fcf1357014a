// Prints the tables of docs/javascript.md.

import { parseArgs } from "node:util";
import { CONTENDERS, ON_RAPIER } from "./contenders.js";
import { printPrediction } from "./prediction/index.js";
import { printCity, printGrid, printHeap, printTiles, printTown } from "./tables.js";

interface Table {
  readonly print: (names: readonly string[], rounds?: number) => void | Promise<void>;
  /** Its contenders if none is named. */
  readonly usual: readonly string[];
}

const UNRECORDED = CONTENDERS.filter((name) => name !== "recorded");

const TABLES: Record<string, Table> = {
  grid: { print: printGrid, usual: UNRECORDED },
  town: { print: printTown, usual: UNRECORDED },
  heap: { print: printHeap, usual: ["step", "local", "jolt", "jolt-cast-4", "havok", "havok-4"] },
  city: { print: printCity, usual: Object.keys(ON_RAPIER) },
  tiles: { print: printTiles, usual: ["step", "local", "local-no-events"] },
  prediction: { print: (_, rounds) => printPrediction(rounds), usual: [] },
};

const USAGE = `usage: npm run bench -- [--only ${Object.keys(TABLES).join("|")}] [--rounds N] [CONTENDER...]
contenders: ${CONTENDERS.join(", ")}`;

function options(): { names: string[]; only: string | undefined; rounds: number | undefined } {
  try {
    const { values, positionals: names } = parseArgs({
      allowPositionals: true,
      options: { only: { type: "string" }, rounds: { type: "string" } },
    });
    const [only, rounds] = [values.only, values.rounds === undefined ? undefined : Number(values.rounds)];
    const unknown = names.find((name) => !CONTENDERS.includes(name));
    if (unknown !== undefined) throw new Error(`there is no contender "${unknown}"`);
    if (only !== undefined && !Object.hasOwn(TABLES, only)) throw new Error(`there is no table "${only}"`);
    const rival = names.find((name) => !(name in ON_RAPIER));
    if ((only === "city" || only === "tiles") && rival !== undefined)
      throw new Error(`the table "${only}" runs only on rapier.js, and not on "${rival}"`);
    if (rounds !== undefined && !(Number.isInteger(rounds) && rounds >= 1))
      throw new Error("--rounds takes a whole number above zero");
    return { names, only, rounds };
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    process.exit(2);
  }
}

const { names, only, rounds } = options();
for (const { print, usual } of only === undefined ? Object.values(TABLES) : [TABLES[only]]) {
  await print(names.length > 0 ? names : usual, rounds);
}
