import type { SceneExports } from "./exports.js";
import { loaded, type Module, type Numbers } from "./module.js";
import * as Row from "./row.js";

/** The two lengths that a pair is judged by, in the world's units. */
export interface Limits {
  readonly tolerance: number;
  readonly prediction: number;
}

/** The planner's copy of a world. A list that it answers with lasts until the next call. */
export class Scene {
  readonly #module: Module = loaded();
  readonly #call: SceneExports;
  readonly #scene: number;
  #rows = 0;
  #count = 0;

  constructor(dimensions: 2 | 3) {
    this.#call = this.#module.scenes[dimensions];
    this.#scene = this.#call.create();
  }

  free(): void {
    this.#call.free(this.#scene);
  }

  /** The memory that holds the bodies' rows. */
  get floats(): Float32Array {
    return this.#module.floats;
  }

  reserve(bodies: number): void {
    if (bodies <= this.#count) return;
    this.#rows = this.#call.rows(this.#scene, bodies) >>> 2;
    this.#count = bodies;
  }

  /** Where a body's row starts in `floats`. */
  row(body: number): number {
    return this.#rows + body * Row.LENGTH;
  }

  read(body: number, field: number, length: number): Float32Array {
    return this.floats.slice(this.row(body) + field, this.row(body) + field + length);
  }

  setShape(id: number, parts: readonly (number | Numbers)[]): void {
    this.#call.setShape(this.#scene, this.#module.send(parts), id);
  }

  shareShape(id: number, from: Scene, original: number): void {
    this.#call.shareShape(this.#scene, id, from.#scene, original);
  }

  remove(id: number): void {
    this.#call.remove(this.#scene, id);
  }

  setTraits(id: number, parts: readonly (number | Numbers)[]): void {
    this.#call.setTraits(this.#scene, this.#module.send(parts), id);
  }

  /** Takes pairs of bodies, end to end, each with its lower index first. */
  setExcused(pairs: readonly number[]): void {
    this.#call.setExcused(this.#scene, this.#module.send([pairs.length / 2, Uint32Array.from(pairs)]));
  }

  limits(tolerance: number, enginePrediction: number): Limits {
    return { tolerance, prediction: this.#call.prediction(tolerance, enginePrediction) };
  }

  survey(time: number, limits: Limits, speedCap: number, spinCap: number): void {
    this.#call.survey(this.#scene, time, limits.tolerance, limits.prediction, speedCap, spinCap);
  }

  /** For a second survey before the same step. */
  keepChanges(): void {
    this.#call.keepChanges(this.#scene);
  }

  fastPairs(turn: number): Float32Array {
    return this.#module.answer(this.#call.fastPairs(this.#scene, this.#module.exchange, turn));
  }

  uniformPairs(): Float32Array {
    return this.#module.answer(this.#call.uniformPairs(this.#scene, this.#module.exchange));
  }

  nearPairs(slop: number): Float32Array {
    return this.#module.answer(this.#call.nearPairs(this.#scene, this.#module.exchange, slop));
  }

  sensedPairs(): Float32Array {
    return this.#module.answer(this.#call.sensedPairs(this.#scene, this.#module.exchange));
  }

  neighbours(id: number, margin: number, trails: boolean): Float32Array {
    return this.#module.answer(
      this.#call.neighbours(this.#scene, this.#module.exchange, id, margin, +trails),
    );
  }

  gap(a: number, b: number, within: number): number {
    return this.#call.gap(this.#scene, a, b, within);
  }

  meetingSpeed(a: number, b: number, distance: number): number | undefined {
    const speed = this.#call.meetingSpeed(this.#scene, a, b, distance);
    return speed < 0 ? undefined : speed;
  }

  describe(id: number): { pose: Float32Array; radius: number; thickness: number } {
    const list = this.#module.answer(this.#call.describe(this.#scene, this.#module.exchange, id));
    const [radius, thickness] = list.subarray(Row.POSE_LENGTH);
    return { pose: list.slice(0, Row.POSE_LENGTH), radius, thickness };
  }

  /** Takes a point in a collider's frame to where it is in the world now. */
  toWorld(id: number, point: number[]): void {
    const [x, y, z] = point;
    point.splice(
      0,
      3,
      ...this.#module.answer(this.#call.toWorld(this.#scene, this.#module.exchange, id, x, y, z)),
    );
  }

  /** `keys` has a time and then a pose for each key. */
  setTrail(body: number, keys: readonly number[], colliders: readonly number[]): void {
    const parts = [keys.length / (Row.POSE_LENGTH + 1), keys, colliders.length, ...colliders];
    this.#call.setTrail(this.#scene, this.#module.send(parts), body);
  }

  trailLength(id: number): number {
    return this.#call.trailLength(this.#scene, id);
  }

  trailsMeet(a: number, b: number, distance: number): boolean {
    return this.#call.trailsMeet(this.#scene, a, b, distance) !== 0;
  }

  beginTick(): void {
    this.#call.beginTick(this.#scene);
  }

  drawn(body: number, blend: number): Float32Array {
    return this.#module.answer(this.#call.drawn(this.#scene, this.#module.exchange, body, blend));
  }
}
