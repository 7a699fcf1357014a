import { depthOf, type Run } from "../state/run.ts";
import { bars } from "./chart.ts";
import type { Props } from "./props.ts";
import { counted } from "./words.ts";

/** The least that the full height stands for, so that a millimetre or a second step does not look grave. */
const LEAST_DEPTH = 0.1;
const LEAST_STEPS = 16;

function pace({ milliseconds, slowest, reached }: Run): string {
  const mean = milliseconds / Math.max(reached.value, 1);
  return `Here a tick took ${mean.toFixed(2)} ms to run and to measure, and ${slowest.toFixed(0)} ms at most.`;
}

/** Steps and overlap in each tick, with a lane for each side. Both lanes have the same scales. */
export function Timeline({ playground, shown }: Props) {
  const depth = Math.max(LEAST_DEPTH, ...shown.runs.map((run) => run.worstDepth));
  const steps = Math.max(LEAST_STEPS, ...shown.runs.map((run) => run.mostSteps));
  return (
    <div class="timeline">
      {shown.runs.map((run, index) => (
        <div key={index} class="lane">
          <p title={pace(run)}>
            <b>{run.policy}</b> {counted(run.cutTicks, "cut tick")}
          </p>
          <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
            <rect class="due" x={(run.reached.value + 1) / (run.last + 1)} width={1} height={1} />
            <path class="calm" d={bars(run, (tick) => (tick.steps === 1 ? 0.08 : 0), 0.55)} />
            <path class="overlap" d={bars(run, (tick) => depthOf(tick) / depth, 0.85)} />
            <path
              class="steps"
              d={bars(
                run,
                (tick) => (tick.steps > 1 ? 0.08 + (0.92 * Math.log(tick.steps)) / Math.log(steps) : 0),
                0.6,
              )}
            />
          </svg>
        </div>
      ))}
      <Scrubber playground={playground} shown={shown} />
    </div>
  );
}

function Scrubber({ playground, shown }: Props) {
  const tick = playground.tick.value;
  return (
    <div class="scrubber" style={{ "--ticks": shown.last + 1, "--tick": tick }}>
      <input
        type="range"
        aria-label="Tick"
        min={0}
        max={shown.last}
        value={tick}
        onPointerDown={() => playground.player.pauseAt(tick)}
        onInput={(event) => playground.player.pauseAt(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
