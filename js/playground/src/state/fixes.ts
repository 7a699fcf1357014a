/** The options that make one of the doctor's proved fixes. */

import type { Fix } from "../engine/protocol.ts";
import type { Comparison } from "./comparison.ts";
import type { Options } from "./options.ts";

/**
 * The right side gets the fixes, and runs under the `policy` that they were proved with unless they name another.
 * None if it does all that already.
 */
export function withFixes(
  { options, opened }: Comparison,
  policy: string,
  fixes: Fix[],
): Options | undefined {
  const named = fixes.find(({ key }) => key === "policy");
  const [right, others] = [String(named?.value ?? policy), fixes.filter((fix) => fix !== named)];
  const [made, isLike] = [options.fixes ?? [], (a: Fix, b: Fix) => a.body === b.body && a.key === b.key];
  const isMade = (fix: Fix) => made.some((old) => isLike(old, fix) && old.value === fix.value);
  if (right === opened.settings.policy && others.every(isMade)) return undefined;
  const all = [...made.filter((old) => !others.some((fix) => isLike(old, fix))), ...others];
  // The slider would go over the fix.
  const iterations = others.some(({ key }) => key === "solver_iterations") ? undefined : options.iterations;
  return { right, iterations, fixes: all.length ? all : undefined };
}
