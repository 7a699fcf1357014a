/** The ways through the timeline, which buttons and keys share. */

import type { Comparison } from "../state/comparison.ts";
import type { Playground } from "../state/playground.ts";

export function step(playground: Playground, shown: Comparison, ticks: number): void {
  playground.player.pauseAt(Math.max(0, Math.min(playground.tick.value + ticks, shown.last)));
}

/** Pauses at the next tick that took either side more steps than its others, forwards or backwards, and round the end. */
export function goToCut(playground: Playground, shown: Comparison, direction: 1 | -1): void {
  const count = shown.reached.value + 1;
  for (let away = 1; away <= count; away++) {
    const tick = (playground.tick.value + direction * away + count) % count;
    if (shown.runs.some((run) => run.standsOut(tick))) {
      playground.player.pauseAt(tick);
      return;
    }
  }
}
