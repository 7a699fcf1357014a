import { type Finding, RECORDED } from "../engine/protocol.ts";
import type { Comparison } from "../state/comparison.ts";
import { withFixes } from "../state/fixes.ts";
import type { Props } from "./props.ts";
import { Prose } from "./Prose.tsx";
import { counted } from "./words.ts";

const SEVERITIES = ["error", "warning", "note"];

/** A finding, and the policies that it was found under, the right side's first. */
interface Found {
  finding: Finding;
  policies: string[];
}

function gravestFirst(shown: Comparison): Found[] {
  const found = new Map<string, Found>();
  for (const run of shown.runs.toReversed()) {
    for (const finding of run.findings.value ?? []) {
      const entry = found.get(finding.message) ?? { finding, policies: [] };
      found.set(finding.message, entry);
      if (!entry.policies.includes(run.policy)) entry.policies.push(run.policy);
    }
  }
  return SEVERITIES.flatMap((severity) =>
    [...found.values()].filter(({ finding }) => finding.severity === severity),
  );
}

/** The findings under both policies, and what the loader had to leave out. Of several, each takes a line until it is opened. */
export function Doctor({ playground, shown }: Props) {
  const [found, { warnings }, fixes] = [gravestFirst(shown), shown.opened, shown.options.fixes ?? []];
  const examined = shown.runs.filter((run) => run.policy !== RECORDED);
  const clean = new Set(examined.filter((run) => run.findings.value?.length === 0).map((run) => run.policy));
  const isWaiting = shown.runs.some((run) => !run.findings.value && !run.failure.value);
  return (
    <section class="doctor" aria-label="Doctor">
      <h2>Doctor {found.length > 0 && <span>{counted(found.length, "finding")}</span>}</h2>
      {isWaiting && <p class="status waiting">Watching…</p>}
      {clean.size > 0 && <p class="status clean">Nothing found under {[...clean].join(" or ")}.</p>}
      {fixes.length > 0 && (
        <p class="status">
          The right side has {counted(fixes.length, "fix", "fixes")}.{" "}
          <button class="link" onClick={() => playground.change({ fixes: undefined })}>
            Undo
          </button>
        </p>
      )}
      <ul aria-label="Findings">
        {found.map((one) => (
          <Item
            key={one.finding.message}
            playground={playground}
            shown={shown}
            found={one}
            isOpen={found.length === 1}
          />
        ))}
        {warnings.length > 0 && (
          <li class="note">
            <details open>
              <summary>
                <b>loading</b> <span>{counted(warnings.length, "note")}</span>
              </summary>
              {warnings.map((warning, index) => (
                <p key={index}>
                  <Prose text={warning} />
                </p>
              ))}
            </details>
          </li>
        )}
      </ul>
    </section>
  );
}

function Item({ playground, shown, found, isOpen }: Props & { found: Found; isOpen: boolean }) {
  const { severity, rule, message, fix, proof, bodies } = found.finding;
  const mended = proof && withFixes(shown, found.policies[0] ?? "", proof.fixes);
  return (
    <li class={severity}>
      <details open={isOpen}>
        <summary>
          <b>{rule}</b>{" "}
          <span>
            {severity} under {found.policies.toReversed().join(" and ")}
          </span>
        </summary>
        <p>
          <Prose text={message} />
        </p>
        <p class="fix">
          {proof ? "Proved fix" : "Fix, not proved"}: <Prose text={fix} />.{" "}
          {bodies.length > 0 && (
            <button class="link" onClick={() => (playground.follow.value = bodies)}>
              Follow
            </button>
          )}
        </p>
      </details>
      {mended && (
        <button
          class="apply"
          title={`On the right side: ${fix.replaceAll("`", "")}`}
          onClick={() => playground.change(mended)}
        >
          Apply fix
        </button>
      )}
    </li>
  );
}
