import { RECORDED } from "../engine/protocol.ts";
import type { Playground } from "../state/playground.ts";
import { depthOf, type Run } from "../state/run.ts";
import { counted, length } from "./words.ts";

const POLICIES = ["plain", "fixed:2", "fixed:4", "fixed:8", "uniform", "adaptive", "local"];
const ABOUT: Record<string, string> = {
  recorded: "As it happened in the game",
  plain: "Rapier alone: one step a tick",
  fixed: "Equal steps, in every tick",
  uniform: "Equal steps, when a pair is fast",
  adaptive: "Planned steps, for the whole world",
  local: "Extra steps, for crashes alone",
};
/** Past the default tolerance by enough to be seen, in metres. */
const SUNK = 0.02;

/** The words over one side's picture. */
export function Pane({
  playground,
  side,
  run,
}: {
  playground: Playground;
  side: "left" | "right";
  run: Run;
}) {
  const policies = run.opened.recording?.hasMotion ? [RECORDED, ...POLICIES] : POLICIES;
  const chosen = playground.options.value[side];
  const policy = chosen === RECORDED && !policies.includes(chosen) ? run.policy : (chosen ?? run.policy);
  return (
    <>
      <div class="policy">
        <select
          aria-label={`Policy on the ${side}`}
          value={policy}
          onChange={(event) => playground.change({ [side]: event.currentTarget.value })}
        >
          {[...new Set([...policies, policy])].map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
        <span>{ABOUT[policy.replace(/:.*/, "")]}</span>
      </div>
      <Readings playground={playground} run={run} />
    </>
  );
}

function Readings({ playground, run }: { playground: Playground; run: Run }) {
  const tick = run.at(playground.tick.value);
  const [depth, soFar] = [depthOf(tick), run.finished ? "" : " so far"];
  return (
    <dl class="readings">
      <div class={depth > SUNK ? "sunk" : ""}>
        <dt>overlap</dt>
        <dd data-reading="overlap">{length(depth)}</dd>
      </div>
      <div class={tick.steps > 1 ? "cut" : ""}>
        <dt>this tick</dt>
        <dd data-reading="steps">{counted(tick.steps, "step")}</dd>
      </div>
      <div class={run.worstDepth > SUNK ? "worst sunk" : "worst"}>
        <dt>worst{soFar}</dt>
        <dd data-reading="worst">{length(run.worstDepth)}</dd>
      </div>
    </dl>
  );
}
