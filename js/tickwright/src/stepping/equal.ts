// The policies of equal steps: plain, fixed and uniform.

import type { Mirror } from "../mirror/mirror.js";
import type { Outlook, Rules, StepPlan } from "./rules.js";
import type { Pace, Run } from "./run.js";
import { SoftCcd } from "./soft-ccd.js";

/** A set number of equal steps. */
export class Equal implements Pace {
  constructor(readonly steps: number) {}

  next(mirror: Mirror, rules: Rules, outlook: Outlook, run: Run): StepPlan {
    if (rules.settings.events) rules.survey(mirror, outlook);
    return { dt: outlook.time / (this.steps - run.steps) };
  }
}

/** As many equal steps as the fastest pair of moving bodies needs, with soft CCD against the level. */
export class Uniform implements Pace {
  #steps = 1;
  readonly #softCcd = new SoftCcd();

  next(mirror: Mirror, rules: Rules, outlook: Outlook, run: Run): StepPlan {
    const { uniformTravel, uniformMaxSteps } = rules.settings;
    rules.survey(mirror, outlook, { ...rules.limits, prediction: uniformTravel * rules.unit });
    const list = mirror.scene.uniformPairs().slice();
    for (let at = 0; at < list.length; at += 4) {
      const [pair, needed] = [mirror.pair(list, at), list[at + 2]];
      if (!rules.allows(pair)) continue;
      if (needed === 0) {
        this.#softCcd.want(pair);
      } else if (run.steps === 0) {
        run.noteCut(pair, list[at + 3]);
        run.capped ||= needed > uniformMaxSteps;
        this.#steps = Math.max(this.#steps, Math.min(needed, uniformMaxSteps));
      }
    }
    const dt = outlook.time / (this.#steps - run.steps);
    this.#softCcd.lend(mirror, dt);
    return { dt, prediction: uniformTravel };
  }

  afterStep(): void {
    this.#softCcd.takeBack();
  }
}
