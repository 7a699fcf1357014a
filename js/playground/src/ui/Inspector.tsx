import type { Tick } from "../engine/job.ts";
import { FLAG, type Pair, RECORDED, VISIBLE_DEPTH } from "../engine/protocol.ts";
import type { Run } from "../state/run.ts";

import { flagsOf } from "../view/poses.ts";
import { type Props, SIDES } from "./props.ts";
import { Name, Prose } from "./Prose.tsx";
import { counted, length, rounded } from "./words.ts";

const LISTED = 8;

function verdict(tick: Tick, { opened: { bodies }, policy }: Run): string {
  if (tick.steps === 0) return "The start.";
  const capped = tick.capped ? " A cap held back more." : "";
  if (tick.steps === 1) return `Calm: one step.${capped}`;
  if (policy === RECORDED) return `Cut: up to ${tick.steps} steps.`;
  let cut = 0;
  for (let body = 0; body < bodies; body++) cut += Number((flagsOf(tick, body) & FLAG.cut) > 0);
  const who = tick.wholeWorld ? "the whole world" : counted(cut, "body", "bodies");
  const why = tick.cuts.count ? "" : " The policy or a min_steps asks for them.";
  return `Cut: ${tick.wholeWorld || cut <= 2 ? "" : "up to "}${tick.steps} steps for ${who}.${capped}${why}`;
}

/** What each side did in the tick that is shown, and why. */
export function Inspector(props: Props) {
  return (
    <div class="inspector">
      {props.shown.runs.map((run, index) => (
        <section key={index} aria-label={`This tick on the ${SIDES[index] ?? ""}`}>
          <Facts {...props} run={run} />
        </section>
      ))}
    </div>
  );
}

function Facts({ playground, shown, run }: Props & { run: Run }) {
  const tick = run.at(playground.tick.value);
  const line = (kind: string, what: (value: number) => string) => (pair: Pair) => {
    const names = [shown.name(pair.a), shown.name(pair.b)];
    return (
      <li key={`${kind} ${pair.a} ${pair.b}`} class={kind}>
        <button
          class="link"
          title="Follow them with the camera"
          onClick={() => (playground.follow.value = names)}
        >
          <Name text={shown.name(pair.a)} /> and <Name text={shown.name(pair.b)} />
        </button>{" "}
        {what(pair.value)}
      </li>
    );
  };
  const sunk = tick.overlaps.worst.filter(({ value }) => value > VISIBLE_DEPTH);
  return (
    <>
      <h2>
        {run.policy} <span>{verdict(tick, run)}</span>
      </h2>
      <ul>
        {run.failure.value && (
          <li class="overlap">
            Stopped after tick {run.opened.first + run.reached.value}: <Prose text={run.failure.value} />
          </li>
        )}
        {tick.cuts.worst.slice(0, LISTED).map(line("steps", (speed) => `closed at ${rounded(speed)} m/s`))}
        {tick.cuts.count > LISTED && (
          <li class="steps">and {counted(tick.cuts.count - LISTED, "slower pair")}</li>
        )}
        {sunk.slice(0, LISTED).map(line("overlap", (depth) => `overlap by ${length(depth)}`))}
        {sunk.length > LISTED && <li class="overlap">and shallower pairs</li>}
      </ul>
      <p class="fine">
        hash <span data-reading="hash">{tick.hash}</span>
        {tick.verdict && (
          <>
            {" "}
            · <Prose text={tick.verdict} />
          </>
        )}
      </p>
    </>
  );
}
