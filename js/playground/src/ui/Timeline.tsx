import { depthOf, type Run } from "../state/run.ts";
import { bars, line } from "./chart.ts";
import type { Props } from "./props.ts";
import { counted, rounded } from "./words.ts";

/** The least that the full height stands for, so that a millimetre or a second step does not look grave. */
const LEAST_DEPTH = 0.1;
const LEAST_STEPS = 16;
const LEAST_WORK = 8;

/** What a tick costs a side: its counted work beside one plain step, and the time that it took in this browser. */
function Cost({ run }: { run: Run }) {
  const ticks = run.reached.value;
  if (run.work === 0) return null;
  const [work, time] = [run.work / ticks, run.milliseconds / ticks];
  const worst = `The dearest tick was ${rounded(run.mostWork, 2)} plain steps of work, and the slowest took ${rounded(run.slowest, 2)} ms.`;
  return (
    <span class="cost" title={`The mean of a tick. ${worst}`} data-reading="cost">
      {work.toFixed(1)} × plain, {rounded(time, 2)} ms
    </span>
  );
}

/** Steps, cost and overlap in each tick, with a lane for each side. Both lanes have the same scales. */
export function Timeline({ playground, shown }: Props) {
  const depth = Math.max(LEAST_DEPTH, ...shown.runs.map((run) => run.worstDepth));
  const steps = Math.max(LEAST_STEPS, ...shown.runs.map((run) => run.mostSteps));
  const work = Math.max(LEAST_WORK, ...shown.runs.map((run) => run.mostWork));
  return (
    <div class="timeline">
      {shown.runs.map((run, index) => (
        <div key={index} class="lane">
          <p>
            <b>{run.policy}</b> {counted(run.cutTicks, "cut tick")} <Cost run={run} />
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
            {run.work > 0 && (
              <path
                class="cost"
                d={line(run, ({ cost }) => 0.15 + (0.8 * Math.log(Math.max(cost ?? 1, 1))) / Math.log(work))}
              />
            )}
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
        // At either end, a key changes nothing and so gives no input.
        onKeyDown={({ key }) => /^(Home|End|Arrow|Page)/.test(key) && playground.player.pauseAt(tick)}
        onInput={(event) => playground.player.pauseAt(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
