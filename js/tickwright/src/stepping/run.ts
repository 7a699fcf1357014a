// Steps one world, the main one or a side one, from the start of a tick to its end.

import { type Pair, pairKey } from "../mirror/entries.js";
import type { Mirror } from "../mirror/mirror.js";
import type { Report } from "../rapier/types.js";
import { Carry } from "./carry.js";
import type { Outlook, Rules, StepPlan } from "./rules.js";

/** Chooses each step's length and parameters. */
export interface Pace {
  /** The next step. A `dt` of `outlook.time` or more ends the tick. */
  next(mirror: Mirror, rules: Rules, outlook: Outlook, run: Run): StepPlan;
  /** Undoes whatever `next` did to the world for its step. */
  afterStep?(): void;
  /** The pairs that the step was cut for. */
  readonly fast?: readonly { readonly pair: Pair }[];
}

/** A step's place in its tick. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Sees each step, once the mirror has its poses. */
export type Witness = (span: Span, fast: readonly Pair[]) => void;

/** What a run through a tick came to. */
export class Run {
  steps = 0;
  capped = false;
  readonly #cuts = new Map<number, Report["cuts"][number]>();

  noteCut(pair: Pair, closingSpeed: number): void {
    const [a, b] = pair[0].id < pair[1].id ? pair : [pair[1], pair[0]];
    this.#note(pairKey(a.id, b.id), { a: a.party, b: b.party, closingSpeed });
  }

  /** Adds a run that went on beside this one. */
  absorb(other: Run): void {
    this.steps = Math.max(this.steps, other.steps);
    this.capped ||= other.capped;
    other.#cuts.forEach((cut, key) => {
      this.#note(key, cut);
    });
  }

  get cuts(): Report["cuts"] {
    return [...this.#cuts].sort((a, b) => a[0] - b[0]).map(([, cut]) => cut);
  }

  #note(key: number, cut: Report["cuts"][number]): void {
    if (cut.closingSpeed >= (this.#cuts.get(key)?.closingSpeed ?? 0)) this.#cuts.set(key, cut);
  }
}

/** The mirror must have been read. */
export function throughTick(mirror: Mirror, rules: Rules, pace: Pace, witness: Witness): Run {
  const run = new Run();
  let carry: Carry | undefined;
  try {
    for (let start = 0, outlook = rules.wholeTick; ;) {
      const plan = pace.next(mirror, rules, outlook, run);
      // A last step that is next to nothing would only add rounding.
      const last = !(plan.dt < outlook.time - rules.dt * 1e-4);
      const span = { start, end: last ? rules.dt : start + plan.dt };
      if (!last) carry ??= new Carry(mirror, rules);
      carry?.beforeStep(span, last);
      rules.step(mirror, { ...plan, dt: span.end - start });
      run.steps++;
      pace.afterStep?.();
      mirror.afterStep();
      witness(span, pace.fast?.map(({ pair }) => pair) ?? []);
      if (last || !carry) return run;
      carry.betweenSteps();
      mirror.read();
      start = span.end;
      outlook = { time: rules.dt - start, spinCap: carry.spinCap };
    }
  } finally {
    carry?.finish();
  }
}
