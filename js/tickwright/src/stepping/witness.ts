// Tells the ledgers of each step.

import type { Sensors } from "../events/sensors.js";
import type { Timeline } from "../events/timeline.js";
import type { Touches } from "../events/touches.js";
import type { Pair } from "../mirror/entries.js";
import type { Mirror } from "../mirror/mirror.js";
import type { Rules } from "./rules.js";
import type { Span } from "./run.js";

export interface Ledgers {
  readonly touches: Touches;
  readonly sensors: Sensors;
  readonly timeline: Timeline;
}

export function seeTouches(
  mirror: Mirror,
  rules: Rules,
  { touches, timeline }: Omit<Ledgers, "sensors">,
  { start, end }: Span,
  fast: readonly Pair[],
  elsewhere?: ReadonlySet<number>,
): void {
  if (!rules.settings.events) return;
  const slop = rules.own.normalizedAllowedLinearError * rules.unit;
  touches.afterStep(
    { mirror, start, end, dt: end - start, slop, prediction: rules.limits.prediction, fast, elsewhere },
    timeline,
  );
}

/** Only the main world has sensors. They see the bodies of side worlds along their trails. */
export function seeSensors(
  mirror: Mirror,
  rules: Rules,
  { sensors, timeline }: Ledgers,
  { start, end }: Span,
): void {
  if (rules.settings.events) sensors.afterStep(mirror, start, end, rules.callbacks.hooks, timeline);
}
