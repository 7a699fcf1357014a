import type { PhysicsHooks } from "../rapier/types.js";
import { ENTRY, REPLY } from "./file/tags.js";
import type { Writer } from "./file/writer.js";

/** One call of a hook: the two colliders, which hook it was, and its flags, or -1 for a refusal. */
export type Answer = readonly [number, number, number, number];

/** The same hooks, which add what they answer to `answers`. */
export function listening(hooks: PhysicsHooks, answers: Answer[]): PhysicsHooks {
  return {
    filterContactPair(a, b, ...bodies) {
      const flags = hooks.filterContactPair(a, b, ...bodies);
      answers.push([a, b, REPLY.contact, flags ?? -1]);
      return flags;
    },
    filterIntersectionPair(a, b, ...bodies) {
      const meets = hooks.filterIntersectionPair(a, b, ...bodies);
      answers.push([a, b, REPLY.intersection, meets ? 1 : -1]);
      return meets;
    },
  };
}

export function writeAnswers(out: Writer, answers: readonly Answer[]): void {
  const write = ([a, b, hook, flags]: Answer) => {
    out
      .id(a)
      .id(b)
      .byte(hook)
      .byte(flags >= 0);
    if (hook === REPLY.contact && flags >= 0) out.count(flags);
  };
  out.entry(ENTRY.hooks, () => out.list(answers, write));
}
