import type { Finding } from "../engine/protocol.ts";
import type { Props } from "./props.ts";
import { Prose } from "./Prose.tsx";

const SEVERITIES = ["error", "warning", "note"];

/** The findings under both policies, and what the loader had to leave out. */
export function Doctor({ playground, shown }: Props) {
  const found = new Map<string, { finding: Finding; policies: Set<string> }>();
  for (const run of shown.runs.toReversed()) {
    for (const finding of run.findings.value ?? []) {
      const entry = found.get(finding.message) ?? { finding, policies: new Set() };
      found.set(finding.message, entry);
      entry.policies.add(run.policy);
    }
  }
  const gravestFirst = SEVERITIES.flatMap((severity) =>
    [...found.values()].filter(({ finding }) => finding.severity === severity),
  );
  const named = (runs: { policy: string }[]) => [...new Set(runs.map((run) => run.policy))].join(" or ");
  const clean = shown.runs.filter((run) => run.findings.value?.length === 0);
  const watched = shown.runs.filter((run) => !run.findings.value && !run.failure.value);
  return (
    <section class="doctor" aria-label="Doctor">
      <h2>Doctor</h2>
      {watched.length > 0 && <p class="status waiting">Watching ten seconds…</p>}
      {clean.length > 0 && <p class="status clean">Nothing found under {named(clean)}.</p>}
      <ul tabIndex={found.size ? 0 : undefined} aria-label="Findings">
        {gravestFirst.map(({ finding: { severity, rule, message, fix, proof, bodies }, policies }) => (
          <li key={message} class={severity}>
            <h3>
              {rule}{" "}
              <span>
                {severity} under {[...policies].reverse().join(" and ")}
              </span>
            </h3>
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
          </li>
        ))}
        {shown.opened.warnings.map((warning, index) => (
          <li key={index} class="note">
            <h3>loading</h3>
            <p>
              <Prose text={warning} />
            </p>
          </li>
        ))}
      </ul>
    </section>
  );
}
