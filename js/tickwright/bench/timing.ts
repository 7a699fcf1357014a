import { deepestOverlap } from "./overlap.js";
import type { Running, Solid } from "./solids.js";

export interface Run extends Running {
  /** The game's own work before each tick, which is not timed. */
  play?(): void;
}

export interface Cost {
  /** Each tick's least time over the rounds, in milliseconds. */
  readonly times: number[];
  readonly steps: number[];
  readonly wholeWorld: boolean[];
  /** The deepest after any tick, if the trial measures it. */
  overlap: number;
}

export interface Trial {
  readonly ticks: number;
  readonly rounds: number;
  /** The runs' solids, if their overlap is to be measured after each tick of the first round. */
  readonly judged?: readonly Solid[];
}

/**
 * Starts a run of each contender and takes a tick of each in turn, so that whatever else the machine does falls on
 * all alike. Every round does the same work, so a tick's least time is the one that was disturbed least.
 */
export function costs(starts: readonly (() => Run)[], { ticks, rounds, judged }: Trial): Cost[] {
  const found = starts.map((): Cost => ({
    times: new Array<number>(ticks).fill(Infinity),
    steps: [],
    wholeWorld: [],
    overlap: 0,
  }));
  for (let round = 0; round < rounds; round++) {
    const runs = starts.map((start) => start());
    for (let tick = 0; tick < ticks; tick++) {
      runs.forEach((run, index) => {
        const cost = found[index];
        run.play?.();
        const [used, start] = [process.cpuUsage(), performance.now()];
        cost.steps[tick] = run.tick();
        const [passed, { user, system }] = [performance.now() - start, process.cpuUsage(used)];
        // The clock also counts other processes, and the CPU time this one's other threads.
        cost.times[tick] = Math.min(cost.times[tick], passed, (user + system) / 1000);
        cost.wholeWorld[tick] = run.wholeWorld?.() ?? cost.steps[tick] > 1;
        if (judged && round === 0) cost.overlap = deepestOverlap(judged, run, cost.overlap);
      });
    }
    for (const run of runs) run.free();
  }
  return found;
}

/** Each engine meets every body and contact for the first time in these ticks, which are told apart. */
const LOADING = 2;

export function loading({ times }: Cost): number {
  return times.slice(0, LOADING).reduce((sum, time) => sum + time);
}

/** The mean of the times after loading, or of those of the `chosen` ticks. */
export function mean({ times }: Cost, chosen: (tick: number) => boolean = () => true): number {
  const kept = times.filter((_, tick) => tick >= LOADING && chosen(tick));
  return kept.reduce((sum, time) => sum + time, 0) / kept.length;
}

/** The longest time after loading. */
export function worst({ times }: Cost): number {
  return Math.max(...times.slice(LOADING));
}

export function ticksCut({ steps }: Cost): number {
  return steps.filter((taken) => taken > 1).length;
}
