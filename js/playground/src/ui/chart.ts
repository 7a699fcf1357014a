/** A run's ticks as bars, in an SVG path one unit wide and high. */

import type { Tick } from "../engine/job.ts";
import type { Run } from "../state/run.ts";

/** A longer run puts several ticks in a bar, and shows the greatest. */
const MAX_BARS = 600;

/** `height` goes from 0 to 1. `width` is the share of its place that a bar fills. */
export function bars(run: Run, height: (tick: Tick) => number, width: number): string {
  const each = Math.ceil((run.last + 1) / MAX_BARS);
  const place = each / (run.last + 1);
  let path = "";
  for (let first = 0; first < run.ticks.length; first += each) {
    const tall = Math.min(Math.max(...run.ticks.slice(first, first + each).map(height)), 1);
    const left = (first / each + (1 - width) / 2) * place;
    if (tall > 0.005) path += `M${left} 1v${-tall}h${place * width}V1z`;
  }
  return path;
}
