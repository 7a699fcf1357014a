// A blow needs solver settings that rapier.js has no setters for. Its snapshots hold them all, so a step's
// parameters are made by editing the snapshot of an empty world. Where they lie in it is found once, and checked.

import { TickwrightError } from "../errors.js";
import type { Space } from "./space.js";
import type { IntegrationParameters, Rapier, World } from "./types.js";

/** In a snapshot, each setting's distance in bytes from `dt`, or from the allowed error. */
const AFTER_DT = { frequency: 8, damping: 12, levelFrequency: 16, levelDamping: 20, warmstart: 24, unit: 28 };
const AFTER_ERROR = {
  corrective: 4,
  prediction: 8,
  substeps: 16,
  passes: 24,
  stabilization: 32,
  ccd: 40,
  recycling: 49,
};

/** What a planned step changes besides the settings that rapier.js exposes. */
export interface Firmness {
  /** Start from no impulses, and take at least this many stabilization passes. */
  readonly coldPasses?: number;
  /** Undo half of any overlap in each substep, at up to this speed in metres a second. */
  readonly correctiveSpeed?: number;
}

export class Solver {
  static readonly #known = new WeakMap<object, Solver>();

  readonly #empty: World;
  readonly #dt: number;
  readonly #error: number;

  static of(rapier: Rapier, space: Space): Solver {
    const solver = Solver.#known.get(rapier.World) ?? new Solver(rapier, space);
    Solver.#known.set(rapier.World, solver);
    return solver;
  }

  private constructor(rapier: Rapier, space: Space) {
    this.#empty = new rapier.World(space.vector([0, 0, 0], 0));
    const probe = this.#empty.integrationParameters;
    const marked = {
      normalizedAllowedLinearError: 0.123,
      normalizedPredictionDistance: 0.456,
      lengthUnit: 7.5,
    };
    Object.assign(probe, marked, {
      numSolverIterations: 11,
      numInternalPgsIterations: 12,
      maxCcdSubsteps: 13,
    });
    const bytes = this.serialize(probe);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const float = (at: number, value: number) => view.getFloat32(at, true) === Math.fround(value);
    const count = (at: number, value: number) => view.getBigUint64(at, true) === BigInt(value);
    const dt = (this.#dt = space.dimensions * 4);
    const error = (this.#error = bytes.findIndex((_, at) => at + 64 < bytes.length && float(at, 0.123)));
    const expected =
      error > 0 &&
      float(dt, probe.dt) &&
      float(dt + AFTER_DT.warmstart, 1) &&
      float(dt + AFTER_DT.unit, 7.5) &&
      float(error + AFTER_ERROR.prediction, 0.456) &&
      count(error + AFTER_ERROR.substeps, 11) &&
      count(error + AFTER_ERROR.passes, 12) &&
      count(error + AFTER_ERROR.stabilization, 1) &&
      count(error + AFTER_ERROR.ccd, 13) &&
      bytes[error + AFTER_ERROR.recycling] === 1;
    if (!expected) {
      this.#empty.free();
      throw new TickwrightError(
        `this build of rapier.js ${rapier.version()} lays out its snapshots in a way that tickwright does not know: install 0.21.0`,
      );
    }
  }

  /** The snapshot of an empty world with these parameters. */
  serialize(parameters: IntegrationParameters): Uint8Array {
    const { gravity, islands, broadPhase, narrowPhase, bodies, colliders, softBodies } = this.#empty;
    const { impulseJoints, multibodyJoints, serializationPipeline } = this.#empty;
    return serializationPipeline.serializeAll(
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
    );
  }

  /** New parameters, which the caller frees: the serialized ones, with no contact recycling and as firm as asked. */
  firm(
    own: Uint8Array,
    substep: number,
    { coldPasses, correctiveSpeed }: Firmness,
  ): IntegrationParameters["raw"] {
    const bytes = own.slice();
    const view = new DataView(bytes.buffer);
    const raise = (at: number, value: number) => {
      view.setFloat32(at, Math.max(view.getFloat32(at, true), value), true);
    };
    // A recycled pair may lack a contact that the plan counts on.
    bytes[this.#error + AFTER_ERROR.recycling] = 0;
    if (coldPasses !== undefined) {
      const at = this.#error + AFTER_ERROR.stabilization;
      view.setFloat32(this.#dt + AFTER_DT.warmstart, 0, true);
      view.setUint32(at, Math.max(view.getUint32(at, true), coldPasses), true);
    }
    if (correctiveSpeed !== undefined) {
      const stiff = (damping: number) => view.getFloat32(this.#dt + damping, true) / (Math.PI * substep);
      raise(this.#dt + AFTER_DT.frequency, stiff(AFTER_DT.damping));
      raise(this.#dt + AFTER_DT.levelFrequency, stiff(AFTER_DT.levelDamping));
      raise(this.#error + AFTER_ERROR.corrective, correctiveSpeed);
    }
    const restored = this.#empty.serializationPipeline.raw.deserializeAll(bytes);
    const parameters = restored?.takeIntegrationParameters();
    restored?.free();
    if (!parameters) throw new Error("rapier.js refused its own snapshot");
    return parameters;
  }
}
