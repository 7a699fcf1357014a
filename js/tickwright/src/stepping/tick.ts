// Takes a world through one tick, under each policy.

import type { Mirror } from "../mirror/mirror.js";
import { fixedSteps } from "../settings.js";
import { turnKinematicsTheShortWay } from "./carry.js";
import { Equal, Uniform } from "./equal.js";
import { localTick } from "./local.js";
import { Planned } from "./planned.js";
import type { Rules } from "./rules.js";
import { type Pace, type Run, throughTick } from "./run.js";
import { type Ledgers, seeSensors, seeTouches } from "./witness.js";

export function takeTick(mirror: Mirror, rules: Rules, ledgers: Ledgers): { run: Run; wholeWorld: boolean } {
  const { policy } = rules.settings;
  mirror.read();
  if (policy !== "plain") turnKinematicsTheShortWay(mirror);
  mirror.scene.beginTick();
  const local = policy === "local" ? localTick(mirror, rules, ledgers) : undefined;
  const run =
    local ??
    throughTick(mirror, rules, paceOf(rules), (span, fast) => {
      seeTouches(mirror, rules, ledgers, span, fast);
      seeSensors(mirror, rules, ledgers, span);
    });
  ledgers.touches.endTick();
  return { run, wholeWorld: !local && run.steps > 1 };
}

function paceOf({ settings: { policy, maxSteps } }: Rules): Pace {
  if (policy === "local" || policy === "adaptive") return new Planned(maxSteps, "main");
  return policy === "uniform" ? new Uniform() : new Equal(fixedSteps(policy) ?? 1);
}
