import { check, checkCount, checkKeys, checkLength } from "./errors.js";
import type { Parts } from "./wasm/module.js";

/** How a tick is cut into steps. `fixed:N` takes N from 1 to 1,024. */
export type Policy = "local" | "adaptive" | "uniform" | `fixed:${number}` | "plain";

/** Lengths are in metres, and are scaled by the world's `lengthUnit`. The tick's length is the world's `timestep`. */
export interface Settings {
  /** Default: `"local"`, one step for the world and planned steps for each crash alone. */
  readonly policy: Policy;
  /** How deep one step may take a pair before the tick is cut. Default: 0.01. Lower it if small bodies sink in. */
  readonly tolerance: number;
  /** The most planned steps in one run through a tick, from 2 to 1,024. Default: 128. */
  readonly maxSteps: number;
  /** Bodies times steps that one crash may take in a tick. Default: 4,096. Raise it if pile-ups sink in. */
  readonly budget: number;
  /** What a tick may cost, in plain steps, from 1 to 1,024. Default: 4. Raise it if heaps sink in. */
  readonly worldBudget?: number;
  /** How far a pair may close in a step under `"uniform"`. Default: 0.1. Lower it if passing bodies kick. */
  readonly uniformTravel: number;
  /** The most steps in a tick under `"uniform"`. Default: 4. Raise it if the fastest crashes sink in. */
  readonly uniformMaxSteps: number;
  /** The most ticks that one frame runs; time past that is dropped. Default: 5. */
  readonly maxTicksPerFrame: number;
  /** Whether touches and sensors are followed. Default: true. */
  readonly events: boolean;
  /** Whether flush pieces of the level act as one slab, with no seams to catch on. Default: true. */
  readonly smoothSeams?: boolean;
}

/** What a body is kept solid against: all that it collides with, the level alone, or nothing. */
export type Ccd = "all" | "level" | "off";

/** What `ticker.setBodySettings` takes. */
export interface BodySettings {
  /** Default: `"all"`. `"level"` is right for debris. A pair is kept solid only if both sides allow it. */
  readonly ccd: Ccd;
  /** Whether its crashes are planned whatever they cost. Default: false. Set it for the players' cars. */
  readonly important?: boolean;
}

export const BODY_DEFAULTS: BodySettings = Object.freeze({ ccd: "all", important: false });

export const CCD_MODES: readonly Ccd[] = ["all", "level", "off"];
const NAMED_POLICIES = ["local", "adaptive", "uniform", "plain"];
const STEP_LIMIT = 1024;

export const DEFAULTS: Settings = Object.freeze({
  policy: "local",
  tolerance: 0.01,
  maxSteps: 128,
  budget: 4096,
  worldBudget: 4,
  uniformTravel: 0.1,
  uniformMaxSteps: 4,
  maxTicksPerFrame: 5,
  events: true,
  smoothSeams: true,
});

/** The N of `fixed:N`. */
export function fixedSteps(policy: string): number | undefined {
  const steps = Number(/^fixed:(\d+)$/.exec(policy)?.[1]);
  return steps >= 1 && steps <= STEP_LIMIT ? steps : undefined;
}

function isPolicy(policy: unknown): boolean {
  if (typeof policy !== "string") return false;
  return NAMED_POLICIES.includes(policy) || fixedSteps(policy) !== undefined;
}

function merged<T extends object>(name: string, settings: T, changes: Partial<T>): T {
  checkKeys(name, changes, Object.keys(settings));
  const given = Object.entries<unknown>(changes).filter(([, value]) => value !== undefined);
  return { ...settings, ...Object.fromEntries(given) };
}

/** `settings` with `changes`, or an error that names the first one that is wrong. */
export function changed(settings: Settings, changes: Partial<Settings>): Settings {
  const next = merged("settings", settings, changes);
  const policies = `"local", "adaptive", "uniform", "plain" or "fixed:N" with N from 1 to ${STEP_LIMIT}`;
  check(isPolicy(next.policy), "policy", policies, next.policy);
  checkLength("tolerance", next.tolerance);
  checkCount("maxSteps", next.maxSteps, 2, STEP_LIMIT);
  checkCount("budget", next.budget, 1, 2 ** 31);
  checkCount("worldBudget", next.worldBudget, 1, STEP_LIMIT);
  checkLength("uniformTravel", next.uniformTravel);
  checkCount("uniformMaxSteps", next.uniformMaxSteps, 1, STEP_LIMIT);
  checkCount("maxTicksPerFrame", next.maxTicksPerFrame, 1, 10_000);
  check(typeof next.events === "boolean", "events", "true or false", next.events);
  check(typeof next.smoothSeams === "boolean", "smoothSeams", "true or false", next.smoothSeams);
  return Object.freeze(next);
}

/** The same for a body's. */
export function changedForBody(settings: BodySettings, changes: Partial<BodySettings>): BodySettings {
  const next = merged("the body's settings", settings, changes);
  check(CCD_MODES.includes(next.ccd), "ccd", '"all", "level" or "off"', next.ccd);
  check(typeof next.important === "boolean", "important", "true or false", next.important);
  return next;
}

/** As `read_settings` in `wasm/src/layout.rs` takes them. */
export function settingsParts(settings: Settings): Parts {
  const {
    policy,
    tolerance,
    uniformTravel,
    maxSteps,
    budget,
    worldBudget = 1,
    uniformMaxSteps,
    events,
    smoothSeams = true,
  } = settings;
  const kind = NAMED_POLICIES.indexOf(policy);
  const steps = kind < 0 ? (fixedSteps(policy) ?? 1) : 0;
  return [
    kind,
    steps,
    [tolerance, uniformTravel],
    maxSteps,
    budget,
    worldBudget,
    uniformMaxSteps,
    +events,
    +smoothSeams,
  ];
}
