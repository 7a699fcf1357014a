import type { Pair } from "../mirror/entries.js";
import type { Mirror } from "../mirror/mirror.js";
import type { Callbacks } from "../rapier/checks.js";
import type { Firmness, Solver } from "../rapier/solver.js";
import type { IntegrationParameters } from "../rapier/types.js";
import type { Settings } from "../settings.js";
import type { Limits } from "../wasm/scene.js";

/** Rapier slows any spin to this many radians a step. */
export const MAX_TURN = Math.PI / 4;

/** Rapier's cap on speed, in metres a second. rapier.js has no setter for it. */
const MAX_SPEED = 400;

const COMPUTE_IMPULSE = 1;

/** How one step differs from the world's own parameters. */
export interface StepPlan {
  readonly dt: number;
  readonly ccdSubsteps?: number;
  /** In metres. */
  readonly prediction?: number;
  readonly solver?: Firmness & { readonly substeps: number; readonly passes: number };
}

/** The stretch of time that a survey looks ahead. */
export interface Outlook {
  readonly time: number;
  /** The engine will slow any faster spin to this. */
  readonly spinCap: number;
}

/** The settings that a tick is run by, in the main world and in side worlds. */
export class Rules {
  /** The game's own parameters. */
  readonly own: IntegrationParameters;
  readonly dt: number;
  readonly unit: number;
  readonly limits: Limits;
  readonly wholeTick: Outlook;
  /**
   * The planner covers the level, so Rapier's own CCD is off: it would stop a body in mid-step, for the one
   * behind to drive into. Soft bodies are not planned for, and keep it.
   */
  readonly ccdSubsteps: number;
  readonly #solver: Solver;
  #serialized: Uint8Array | undefined;

  constructor(
    { world, scene }: Mirror,
    solver: Solver,
    readonly settings: Settings,
    readonly callbacks: Callbacks,
  ) {
    this.own = world.integrationParameters;
    this.dt = this.own.dt;
    this.unit = this.own.lengthUnit;
    this.limits = scene.limits(
      settings.tolerance * this.unit,
      this.own.normalizedPredictionDistance * this.unit,
    );
    this.wholeTick = { time: this.dt, spinCap: MAX_TURN / this.dt };
    this.ccdSubsteps = world.softBodies.len() > 0 ? this.own.maxCcdSubsteps : 0;
    this.#solver = solver;
  }

  survey(mirror: Mirror, { time, spinCap }: Outlook, limits = this.limits): void {
    mirror.scene.survey(time, limits, MAX_SPEED * this.unit, spinCap);
  }

  /** Whether the game's hook lets the solver push a pair apart. */
  allows([a, b]: Pair): boolean {
    const { hooks } = this.callbacks;
    if (!hooks || !(a.hooked || b.hooked)) return true;
    const bodies = [a.party.body?.handle, b.party.body?.handle] as [number, number];
    const flags = hooks.filterContactPair(a.party.collider.handle, b.party.collider.handle, ...bodies);
    return ((flags ?? 0) & COMPUTE_IMPULSE) !== 0;
  }

  /** Takes one step. The game's own parameters are as they were afterwards. */
  step(mirror: Mirror, { dt, ccdSubsteps, prediction, solver }: StepPlan): void {
    const { own } = this;
    const { maxCcdSubsteps, normalizedPredictionDistance } = own;
    const firm =
      solver &&
      this.#solver.firm((this.#serialized ??= this.#solver.serialize(own)), dt / solver.substeps, solver);
    const parameters = firm ? new mirror.rapier.IntegrationParameters(firm) : own;
    try {
      parameters.dt = dt;
      parameters.maxCcdSubsteps = ccdSubsteps ?? maxCcdSubsteps;
      parameters.normalizedPredictionDistance = prediction ?? normalizedPredictionDistance;
      if (solver) {
        parameters.numSolverIterations = solver.substeps;
        parameters.numInternalPgsIterations = solver.passes;
      }
      callEngine(mirror, parameters, mirror.origin ? {} : this.callbacks);
    } finally {
      if (firm) parameters.free();
      own.dt = this.dt;
      own.maxCcdSubsteps = maxCcdSubsteps;
      own.normalizedPredictionDistance = normalizedPredictionDistance;
    }
  }
}

/** What `world.step` does, with other parameters. A game may have pointed `world.step` at the ticker. */
function callEngine({ world }: Mirror, parameters: IntegrationParameters, { queue, hooks }: Callbacks): void {
  const { gravity, islands, broadPhase, narrowPhase, bodies, colliders, softBodies } = world;
  const { impulseJoints, multibodyJoints, ccdSolver, physicsPipeline } = world;
  physicsPipeline.step(
    gravity,
    parameters,
    islands,
    broadPhase,
    narrowPhase,
    bodies,
    colliders,
    softBodies,
    impulseJoints,
    multibodyJoints,
    ccdSolver,
    queue,
    hooks,
  );
  // Only a soft body that tears adds or removes anything in a step.
  if (softBodies.len() > 0) world.mapNewSoftBodies();
}
