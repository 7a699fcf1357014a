import type { Engine } from "../test/support/boxes.js";
import { bare, ticked } from "../test/support/rapier.js";

const jolt = async () => (await import("./rivals/jolt.js")).jolt;
const havok = async () => (await import("./rivals/havok.js")).havok;

/** An engine is loaded only if it is asked for. */
export const CONTENDERS: Record<string, () => Engine | Promise<Engine>> = {
  step: () => bare,
  local: () => ticked(),
  "local-no-events": () => ticked({ events: false }),
  adaptive: () => ticked({ policy: "adaptive" }),
  uniform: () => ticked({ policy: "uniform" }),
  jolt: async () => (await jolt())(),
  "jolt-cast": async () => (await jolt())({ linearCast: true }),
  "jolt-cast-4": async () => (await jolt())({ linearCast: true, steps: 4 }),
  havok: async () => (await havok())(),
  "havok-4": async () => (await havok())({ steps: 4 }),
  "havok-16": async () => (await havok())({ steps: 16 }),
};
