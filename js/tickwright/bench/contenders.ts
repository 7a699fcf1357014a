import { onRapier, type Stepping } from "./rapier.js";
import type { SolidEngine } from "./solids.js";

export const ON_RAPIER: Record<string, Stepping> = {
  step: "step",
  local: {},
  "local-no-events": { events: false },
  recorded: "recorded",
  adaptive: { policy: "adaptive" },
  uniform: { policy: "uniform" },
};

const jolt = async () => (await import("./rivals/jolt.js")).jolt;
const havok = async () => (await import("./rivals/havok.js")).havok;

const RIVALS: Record<string, () => Promise<SolidEngine>> = {
  jolt: async () => (await jolt())(),
  "jolt-cast": async () => (await jolt())({ linearCast: true }),
  "jolt-cast-4": async () => (await jolt())({ linearCast: true, steps: 4 }),
  havok: async () => (await havok())(),
  "havok-4": async () => (await havok())({ steps: 4 }),
  "havok-16": async () => (await havok())({ steps: 16 }),
};

export const CONTENDERS = [...Object.keys(ON_RAPIER), ...Object.keys(RIVALS)];

/** A rival is loaded only if it is asked for. */
export async function engineOf(name: string): Promise<SolidEngine> {
  return name in RIVALS ? RIVALS[name]() : (solids) => onRapier(ON_RAPIER[name], solids);
}
