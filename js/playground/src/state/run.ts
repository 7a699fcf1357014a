import { signal } from "@preact/signals";
import type { Tick } from "../engine/job.ts";
import type { Finding, Opened, Pair } from "../engine/protocol.ts";

/** A shallower overlap, in metres, is no crash. */
const CRASH_DEPTH = 0.05;

export function depthOf(tick: Tick): number {
  return tick.overlaps.worst[0]?.value ?? 0;
}

export interface Crash {
  tick: number;
  pair: Pair;
}

/** One scene under one policy: the ticks that have run so far, and what they add up to. */
export class Run {
  /** The number of the latest tick that has run. Read it to hear of changes to the plain fields. */
  readonly reached = signal(0);
  readonly findings = signal<Finding[]>();
  /** Why the worker stopped before it was done. */
  readonly failure = signal<string>();
  readonly ticks: Tick[];
  /** What a scene starts with is its author's doing, so tick 0 does not count. */
  worstDepth = 0;
  mostSteps = 1;
  leastSteps = Infinity;
  /** Counted work in plain steps: of all the ticks, and of the dearest. */
  work = 0;
  mostWork = 1;
  cutTicks = 0;
  milliseconds = 0;
  slowest = 0;
  firstCrash: Crash | undefined;

  constructor(
    readonly opened: Opened,

    private readonly start: Tick,
  ) {
    this.ticks = [start];
  }

  get last(): number {
    return this.opened.last;
  }

  get policy(): string {
    return this.opened.settings.policy;
  }

  get finished(): boolean {
    return this.reached.value >= this.last || this.failure.value !== undefined;
  }

  /** That tick, or the nearest that has run. */
  at(tick: number): Tick {
    return this.ticks[Math.min(tick, this.ticks.length - 1)] ?? this.start;
  }

  /** Whether a tick took more steps than others do. Under `fixed:4`, none stands out. */
  standsOut(tick: number): boolean {
    return this.at(tick).steps > this.leastSteps;
  }

  add(ticks: Tick[]): void {
    for (const tick of ticks) {
      const pair = tick.cuts.worst[0] ?? (depthOf(tick) > CRASH_DEPTH ? tick.overlaps.worst[0] : undefined);
      if (pair) this.firstCrash ??= { tick: this.ticks.length, pair };
      this.worstDepth = Math.max(this.worstDepth, depthOf(tick));
      this.mostSteps = Math.max(this.mostSteps, tick.steps);
      this.leastSteps = Math.min(this.leastSteps, tick.steps);
      this.work += tick.cost ?? 0;
      this.mostWork = Math.max(this.mostWork, tick.cost ?? 0);
      tick.joints ??= this.at(Infinity).joints;
      this.cutTicks += Number(tick.steps > 1);
      this.milliseconds += tick.milliseconds;
      this.slowest = Math.max(this.slowest, tick.milliseconds);
      this.ticks.push(tick);
    }
    this.reached.value = this.ticks.length - 1;
  }
}
