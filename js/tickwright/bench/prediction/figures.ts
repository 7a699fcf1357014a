export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** The value that this share of them do not exceed. */
export function percentile(values: readonly number[], share: number): number {
  return [...values].sort((a, b) => a - b).at(Math.floor((values.length - 1) * share)) ?? 0;
}

/** Each round does the same work in each place, so the least time counts. */
export function least(rounds: readonly (readonly number[])[]): number[] {
  return rounds[0].map((_, at) => Math.min(...rounds.map((round) => round[at])));
}

/** Gives the milliseconds that some work took. */
export function timed(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}
