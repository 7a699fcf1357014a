// Reads and writes the integration parameters that a tick uses.

import { bytesOf, type PartialSnapshots } from "./partial-snapshots.js";
import type { IntegrationParameters, World } from "./types.js";

/**
 * In the order of `read_parameters` in `wasm/src/layout.rs`: each one's type, and its distance in bytes from `dt` or from
 * the allowed error. Between those two lie the settings of soft bodies.
 */
const FIELDS = [
  ["float", "dt", 0], // dt
  ["count", "error", 40], // CCD substeps
  ["float", "error", 8], // prediction distance
  ["float", "dt", 8], // the contact spring's frequency
  ["float", "dt", 12], // its damping ratio
  ["float", "dt", 16], // the same two for contacts with the level
  ["float", "dt", 20],
  ["float", "dt", 24], // warm start
  ["float", "dt", 28], // length unit
  ["float", "error", 0], // allowed error
  ["float", "error", 4], // recovery speed
  ["float", "error", 12], // cap on speed
  ["float", "error", 50], // recycle distance
  ["count", "error", 16], // solver substeps
  ["count", "error", 24], // passes
  ["count", "error", 32], // relaxing passes
  ["flag", "error", 49], // contact recycling
  ["flag", "error", 55], // warm start of joints
] as const;

/** So many of the first have setters, and are all that a calm tick changes. */
const SETTABLE = 3;

/** A world's own parameters. */
export interface OwnParameters {
  readonly snapshot: DataView;
  readonly numbers: Float32Array;
}

/** The cap on speed, in metres a second. */
export function maxSpeedOf({ numbers }: OwnParameters): number {
  return Math.abs(numbers[11]);
}

export class Parameters {
  readonly #snapshots: PartialSnapshots;
  readonly #starts = { dt: 0, error: 0 };

  /** Finds where they lie in a snapshot, from one with marked values. */
  constructor(snapshots: PartialSnapshots) {
    this.#snapshots = snapshots;
    const world = snapshots.newWorld();
    Object.assign(world.integrationParameters, {
      dt: 0.5,
      maxCcdSubsteps: 13,
      normalizedPredictionDistance: 0.375,
      lengthUnit: 7.5,
      normalizedAllowedLinearError: 0.123,
      numSolverIterations: 11,
      numInternalPgsIterations: 12,
    });
    const marked = snapshots.take(world, "integrationParameters");
    const isError = (at: number) =>
      at + 64 < marked.byteLength && marked.getFloat32(at, true) === Math.fround(0.123);
    this.#starts = {
      dt: snapshots.space.dimensions * 4,
      error: bytesOf(marked).findIndex((_, at) => isError(at)),
    };
    world.free();
    const expected = [0.5, 13, 0.375, 30, 10, 60, 10, 1, 7.5, 0.123, 3, 400, 0.05, 11, 12, 1, 1, 0];
    snapshots.check(() =>
      this.#numbersOf(marked).every((number, at) => number === Math.fround(expected[at])),
    );
  }

  of(world: World): OwnParameters {
    const snapshot = this.#snapshots.take(world, "integrationParameters");
    return { snapshot, numbers: this.#numbersOf(snapshot) };
  }

  /** Runs `step` with the `wanted` parameters. The game's `own` are as they were afterwards. */
  with(
    game: World,
    own: OwnParameters,
    wanted: Float32Array,
    step: (parameters: IntegrationParameters) => void,
  ): void {
    const isSettable = wanted.every((number, at) => at < SETTABLE || number === own.numbers[at]);
    const parameters = isSettable ? game.integrationParameters : this.#made(own, wanted);
    const set = (numbers: Float32Array) => {
      parameters.dt = numbers[0];
      parameters.maxCcdSubsteps = numbers[1];
      parameters.normalizedPredictionDistance = numbers[2];
    };
    try {
      if (isSettable) set(wanted);
      step(parameters);
    } finally {
      if (isSettable) set(own.numbers);
      else parameters.free();
    }
  }

  #numbersOf(snapshot: DataView): Float32Array {
    const numbers = new Float32Array(FIELDS.length);
    FIELDS.forEach(([type, start, offset], place) => {
      const at = this.#starts[start] + offset;
      if (type === "float") numbers[place] = snapshot.getFloat32(at, true);
      else numbers[place] = type === "count" ? snapshot.getUint32(at, true) : snapshot.getUint8(at);
    });
    return numbers;
  }

  #made(own: OwnParameters, wanted: Float32Array): IntegrationParameters {
    const snapshot = new DataView(bytesOf(own.snapshot).slice().buffer);
    FIELDS.forEach(([type, start, offset], place) => {
      const at = this.#starts[start] + offset;
      if (type === "float") snapshot.setFloat32(at, wanted[place], true);
      else if (type === "count") snapshot.setUint32(at, wanted[place], true);
      else snapshot.setUint8(at, wanted[place]);
    });
    const raw = this.#snapshots.open(snapshot, (contents) => contents.takeIntegrationParameters());
    return new this.#snapshots.rapier.IntegrationParameters(raw);
  }
}
