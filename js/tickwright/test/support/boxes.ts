// Scenes of boxes that any engine can run, and the measures that judge them. They share no code with the package.

import { Quaternion, Vector3 } from "three";

export type Triple = readonly [number, number, number];
export type Quadruple = readonly [number, number, number, number];

/** A body as a scene file has it. */
export interface Box {
  readonly kind?: "fixed";
  /** Its full size. */
  readonly box: Triple;
  readonly position: Triple;
  readonly rotation?: Quadruple;
  readonly velocity?: Triple;
  readonly mass?: number;
  /** The lower of two frictions counts. */
  readonly friction: number;
}

export interface State {
  readonly position: Vector3;
  readonly rotation: Quaternion;
  readonly velocity: Vector3;
  readonly spin: Vector3;
}

export interface Simulation {
  /** Runs a sixtieth of a second, and gives the steps that it took. */
  tick(): number;
  state(body: number): State;
  free(): void;
}

export type Engine = (boxes: readonly Box[]) => Simulation;

export const HZ = 60;
export const GRAVITY = 9.81;

function axesOf({ rotation }: State): Vector3[] {
  return [0, 1, 2].map((axis) => new Vector3().setComponent(axis, 1).applyQuaternion(rotation));
}

/** How deep two boxes are in each other, by separating axes. */
export function overlap(a: State, sizeA: Triple, b: State, sizeB: Triple): number {
  const [axesA, axesB] = [axesOf(a), axesOf(b)];
  const between = b.position.clone().sub(a.position);
  const reach = (axes: Vector3[], size: Triple, along: Vector3) =>
    axes.reduce((sum, axis, i) => sum + (Math.abs(axis.dot(along)) * size[i]) / 2, 0);
  const crosses = axesA
    .flatMap((u) => axesB.map((v) => u.clone().cross(v)))
    .filter((axis) => axis.length() > 1e-4);
  const depths = [...axesA, ...axesB, ...crosses.map((axis) => axis.normalize())].map(
    (along) => reach(axesA, sizeA, along) + reach(axesB, sizeB, along) - Math.abs(between.dot(along)),
  );
  return Math.max(Math.min(...depths), 0);
}

/** A solid box's angular momentum about its own centre. */
export function spinMomentum(state: State, { box: [x, y, z], mass = 0 }: Box): Vector3 {
  const inertia = new Vector3(y * y + z * z, x * x + z * z, x * x + y * y).multiplyScalar(mass / 12);
  return state.spin
    .clone()
    .applyQuaternion(state.rotation.clone().invert())
    .multiply(inertia)
    .applyQuaternion(state.rotation);
}

export function energy(state: State, box: Box): number {
  const perKilogram = state.velocity.lengthSq() / 2 + GRAVITY * state.position.y;
  return (box.mass ?? 0) * perKilogram + state.spin.dot(spinMomentum(state, box)) / 2;
}

export function stateOf(position: Triple, rotation: Quadruple, velocity: Triple, spin: Triple): State {
  return {
    position: new Vector3(...position),
    rotation: new Quaternion(...rotation),
    velocity: new Vector3(...velocity),
    spin: new Vector3(...spin),
  };
}
