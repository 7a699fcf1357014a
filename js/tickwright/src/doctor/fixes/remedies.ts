// For each symptom, the fixes to try, the most welcome first.
//
// A body's setting comes before the world's, the cheap before the costly, and a mass, which players feel, last.

import type { Core } from "../../core.js";
import type { RigidBody, World } from "../../rapier/types.js";
import type { Fix } from "../diagnosis.js";
import type { Watched } from "../trial/trial.js";
import { maxSpeedOf } from "./hidden.js";
import type { Symptom } from "./symptom.js";

/** A body's island gets so many times the world's solver iterations. */
const FACTORS = [2, 4, 8, 16, 32, 64];
const SOLVER_ITERATIONS = [8, 16, 32];
/** The ratios of a load's mass to its support's that are tried. */
const MASS_RATIOS = [10, 5, 2, 1];
/** Rapier's cap on spin is an angle a step, and rapier.js can't lift it. The tick is divided by these. */
const TICK_DIVISORS = [2, 4, 8];
/** The cap on speed is raised by this factor, since a high one costs no more than a low one. */
const CAP_FACTOR = 10;
/** The most that a count of steps or iterations may be set to. */
const MOST = 1024;

type Fixes = Fix<World>[];

/** To two digits, for a person to type. */
const rounded = (value: number) => Number(value.toPrecision(2));

/** Lists of fixes, of which each might cure a symptom on top of those that `now` ran with. */
export function candidates(symptom: Symptom, core: Core, now: Watched): Fixes[] {
  // A value that is no higher than an earlier fix's would undo that.
  const isNew = ({ body, key, value }: Fix<World>) =>
    !now.fixes.some(
      (old) =>
        old.body === body &&
        old.key === key &&
        (typeof value !== "number" || (key === "timestep" ? value >= +old.value : value <= +old.value)),
    );
  return remedies(symptom, core, now)
    .map((fixes) => fixes.filter(isNew))
    .filter((fixes) => fixes.length > 0);
}

function remedies({ rule, gauge, bodies }: Symptom, core: Core, now: Watched): Fixes[] {
  const { world, bodySettings } = core.mirror;
  const { policy, worldBudget = 1, budget, maxSteps } = core.settings;
  const planned: Fixes =
    policy === "local" || policy === "adaptive" ? [] : [{ body: null, key: "policy", value: "local" }];
  const iterations = SOLVER_ITERATIONS.filter((count) => count > world.numSolverIterations).map(
    (value): Fixes => [{ body: null, key: "numSolverIterations", value }],
  );
  switch (rule) {
    case "tunnelling": {
      const unguarded = bodies.filter((body) => (bodySettings.get(body)?.ccd ?? "all") !== "all");
      return [[...planned, ...unguarded.map((body) => ({ body, key: "ccd", value: "all" }) as const)]];
    }
    case "step-cap-reached": {
      const lesser = bodies.filter((body) => !bodySettings.get(body)?.important);
      return [
        planned,
        lesser.map((body) => ({ body, key: "important", value: true })),
        [{ body: null, key: "worldBudget", value: Math.min(worldBudget * 4, MOST) }],
        [{ body: null, key: "budget", value: Math.min(budget * 8, 2 ** 31) }],
        [{ body: null, key: "maxSteps", value: Math.min(maxSteps * 4, MOST) }],
      ];
    }
    case "spin-cap":
      return TICK_DIVISORS.map((divisor) => [
        { body: null, key: "timestep", value: world.timestep / divisor },
      ]);
    case "speed-cap":
      return [[{ body: null, key: "maxSpeed", value: maxSpeedOf(core) * CAP_FACTOR }]];
    case "sleeps-too-soon":
      return [bodies.map((body) => ({ body, key: "canSleep", value: false }))];
    case "spin-loss":
      return [...moreIterations(bodies, world), ...iterations];
    default:
      // Rapier's contacts are springs in proportion to the lighter mass, however often they are solved.
      if (gauge === "overlap") return [planned, ...moreMass(bodies, now)];
      return [...moreIterations(bodies, world), ...iterations, ...moreMass(bodies, now)];
  }
}

/** One body's iterations hold for its whole island. The heaviest is taken, so that all findings name the same. */
function moreIterations(bodies: readonly RigidBody[], world: World): Fixes[] {
  const body = bodies.reduce((a, b) => ((a.mass() - b.mass() || b.handle - a.handle) >= 0 ? a : b));
  const own = bodies.reduce((most, one) => Math.max(most, one.additionalSolverIterations()), 0);
  return FACTORS.map((factor) => (factor - 1) * world.numSolverIterations)
    .filter((value) => value > own && value <= MOST)
    .map((value) => [{ body, key: "additionalSolverIterations", value }]);
}

/** Makes the light bodies heavier, to a share of the heaviest among them and those that they touch. */
function moreMass(bodies: readonly RigidBody[], { touching }: Watched): Fixes[] {
  const near = touching.filter((pair) => pair.some((body) => bodies.includes(body))).flat();
  const load = [...bodies, ...near].reduce((most, body) => Math.max(most, body.mass()), 0);
  // A new additional mass would replace one that the game has set, along with its centre and inertia.
  const plain = bodies.filter((body) => {
    const colliders = Array.from({ length: body.numColliders() }, (_, place) => body.collider(place));
    return Math.abs(colliders.reduce((sum, one) => sum + one.mass(), 0) - body.mass()) < body.mass() / 1000;
  });
  return MASS_RATIOS.map((ratio) => {
    const least = Math.min(rounded(load / ratio), load);
    return plain
      .filter((body) => body.mass() < least * 0.99)
      .map((body) => ({ body, key: "additionalMass", value: Number((least - body.mass()).toPrecision(4)) }));
  });
}
