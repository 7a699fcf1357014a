/** A run's ticks as bars, in an SVG path one unit wide and high. */

import type { Tick } from "../engine/job.ts";
import type { Run } from "../state/run.ts";

/** A longer run puts several ticks in a bar, and shows the greatest. */
const MAX_BARS = 600;

/** Each bar's left edge and height, and the width of its place. `height` goes from 0 to 1. */
function columns(run: Run, height: (tick: Tick) => number): { left: number; tall: number; place: number }[] {
  const each = Math.ceil((run.last + 1) / MAX_BARS);
  const place = each / (run.last + 1);
  return Array.from({ length: Math.ceil(run.ticks.length / each) }, (_, bar) => {
    const tall = Math.min(Math.max(...run.ticks.slice(bar * each, (bar + 1) * each).map(height)), 1);
    return { left: bar * place, tall, place };
  });
}

/** `width` is the share of its place that a bar fills. */
export function bars(run: Run, height: (tick: Tick) => number, width: number): string {
  return columns(run, height)
    .filter(({ tall }) => tall > 0.005)
    .map(({ left, tall, place }) => `M${left + ((1 - width) / 2) * place} 1v${-tall}h${place * width}V1z`)
    .join("");
}

/** A line along the tops of such bars. */
export function line(run: Run, height: (tick: Tick) => number): string {
  return columns(run, height)
    .map(({ left, tall, place }) => `${left ? "L" : "M"}${left} ${1 - tall}h${place}`)
    .join("");
}
