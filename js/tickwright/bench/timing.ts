import type { Box, Engine } from "../test/support/boxes.js";
import { TOWN_TICKS } from "../test/support/traffic.js";

export interface Cost {
  /** Each tick's least time over the rounds, in milliseconds. */
  readonly times: number[];
  readonly steps: number[];
}

/**
 * Runs the same town on each engine, a tick of each in turn, so that whatever else the machine does falls on all
 * alike. Every round does the same work, so a tick's least time is the one that was disturbed least.
 */
export function costs(engines: readonly Engine[], boxes: readonly Box[], rounds: number): Cost[] {
  const found = engines.map(() => ({
    times: new Array<number>(TOWN_TICKS).fill(Infinity),
    steps: [] as number[],
  }));
  for (let round = 0; round < rounds; round++) {
    const simulations = engines.map((engine) => engine(boxes));
    for (let tick = 0; tick < TOWN_TICKS; tick++) {
      simulations.forEach((simulation, index) => {
        const [used, start] = [process.cpuUsage(), performance.now()];
        found[index].steps[tick] = simulation.tick();
        const [passed, { user, system }] = [performance.now() - start, process.cpuUsage(used)];
        // The clock also counts other processes, and the CPU time this one's other threads.
        found[index].times[tick] = Math.min(found[index].times[tick], passed, (user + system) / 1000);
      });
    }
    for (const simulation of simulations) simulation.free();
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
