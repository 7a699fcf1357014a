import * as Row from "../wasm/row.js";
import type { RigidBody, RigidBodyDesc, Rotation, Vector } from "./types.js";

type Out = Record<number, number>;

/** All that differs between 2D and 3D: how vectors, rotations and spins are kept as numbers, and locks. */
export interface Space {
  readonly dimensions: 2 | 3;
  /** For rapier.js's getters to write to, which spares an object for each call. */
  readonly scratch: Vector & Rotation;
  putVector(out: Out, at: number, vector: Vector): void;
  putRotation(out: Out, at: number, rotation: Rotation): void;
  putSpin(out: Out, at: number, spin: Vector): void;
  vector(numbers: ArrayLike<number>, at: number): Vector;
  rotation(numbers: ArrayLike<number>, at: number): Rotation;
  spin(numbers: ArrayLike<number>, at: number): Vector;
  /** These two run for each awake body in each tick, so each is kept to one kind of list. */
  readPose(body: RigidBody, out: Float32Array, at: number): void;
  readVelocities(body: RigidBody, out: Float32Array, at: number): void;
  /** How fast a body's torque changes its spin. */
  twist(body: RigidBody): number;
  inertiaAxes(body: RigidBody): Rotation;
  /** rapier.js has no getter for locks, but a locked axis has no inverse mass. */
  copyLocks(body: RigidBody, to: RigidBodyDesc): void;
}

const solid = { x: 0.5, y: 0.5, z: 0.5, w: 0.5 };

function putSolid(out: Float32Array, at: number, { x, y, z }: Vector): void {
  out[at] = x;
  out[at + 1] = y;
  out[at + 2] = z;
}

const SPACE_3D: Space = {
  dimensions: 3,
  scratch: solid,
  putVector(out, at, { x, y, z }) {
    out[at] = x;
    out[at + 1] = y;
    out[at + 2] = z;
  },
  putRotation(out, at, rotation) {
    this.putVector(out, at, rotation);
    out[at + 3] = rotation.w;
  },
  putSpin(out, at, spin) {
    this.putVector(out, at, spin);
  },
  vector: (numbers, at) => ({ x: numbers[at], y: numbers[at + 1], z: numbers[at + 2] }),
  rotation: (numbers, at) => ({ x: numbers[at], y: numbers[at + 1], z: numbers[at + 2], w: numbers[at + 3] }),
  spin(numbers, at) {
    return this.vector(numbers, at);
  },
  readPose(body, out, at) {
    putSolid(out, at + Row.TRANSLATION, body.translation(solid));
    putSolid(out, at + Row.ROTATION, body.rotation(solid));
    out[at + Row.ROTATION + 3] = solid.w;
  },
  readVelocities(body, out, at) {
    putSolid(out, at + Row.VELOCITY, body.linvel(solid));
    putSolid(out, at + Row.SPIN, body.angvel(solid));
  },
  twist(body) {
    const { x, y, z } = body.userTorque(this.scratch);
    if (x === 0 && y === 0 && z === 0) return 0;
    const { m11, m12, m13, m22, m23, m33 } = body.effectiveWorldInvInertia();
    const [a, b, c] = [m11 * x + m12 * y + m13 * z, m12 * x + m22 * y + m23 * z, m13 * x + m23 * y + m33 * z];
    return Math.sqrt(a * a + b * b + c * c);
  },
  inertiaAxes: (body) => body.principalInertiaLocalFrame(),
  copyLocks(body, to) {
    const { x, y, z } = body.effectiveInvMass();
    const { m11, m22, m33 } = body.effectiveWorldInvInertia();
    to.enabledTranslations(x !== 0, y !== 0, z !== 0).enabledRotations(m11 !== 0, m22 !== 0, m33 !== 0);
  },
};

/** In 2D, what the 3D types call a rotation or a spin is a number. */
const angle = (value: unknown) => value as number;

const flat = { x: 0.5, y: 0.5, z: 0, w: 0 };

const SPACE_2D: Space = {
  dimensions: 2,
  scratch: flat,
  putVector(out, at, { x, y }) {
    out[at] = x;
    out[at + 1] = y;
    out[at + 2] = 0;
  },
  putRotation(out, at, rotation) {
    out[at] = angle(rotation);
    out[at + 1] = out[at + 2] = out[at + 3] = 0;
  },
  putSpin(out, at, spin) {
    out[at] = angle(spin);
    out[at + 1] = out[at + 2] = 0;
  },
  vector: (numbers, at) => ({ x: numbers[at], y: numbers[at + 1] }) as Vector,
  rotation: (numbers, at) => numbers[at] as unknown as Rotation,
  spin: (numbers, at) => numbers[at] as unknown as Vector,
  readPose(body, out, at) {
    putSolid(out, at + Row.TRANSLATION, body.translation(flat));
    out[at + Row.ROTATION] = angle(body.rotation());
  },
  readVelocities(body, out, at) {
    putSolid(out, at + Row.VELOCITY, body.linvel(flat));
    out[at + Row.SPIN] = angle(body.angvel());
  },
  twist: (body) => Math.abs(angle(body.userTorque()) * angle(body.effectiveWorldInvInertia())),
  inertiaAxes: () => 0 as unknown as Rotation,
  copyLocks(body, to) {
    const { x, y } = body.effectiveInvMass();
    to.enabledTranslations(x !== 0, y !== 0, false);
    if (angle(body.effectiveWorldInvInertia()) === 0) to.lockRotations();
  },
};

/** Only the 3D builds have vehicles. */
export function spaceOf(world: { createVehicleController?: unknown }): Space {
  return world.createVehicleController ? SPACE_3D : SPACE_2D;
}

export function readTarget(space: Space, body: RigidBody, out: Out, at: number): void {
  space.putVector(out, at + Row.TRANSLATION, body.nextTranslation(space.scratch));
  space.putRotation(out, at + Row.ROTATION, body.nextRotation(space.scratch));
}

/** A body's pose, velocity and spin, laid out as in its row. */
export function readState(space: Space, body: RigidBody): Float32Array {
  const state = new Float32Array(Row.STATE_LENGTH);
  space.readPose(body, state, 0);
  space.readVelocities(body, state, 0);
  return state;
}

export function writeVelocities(space: Space, body: RigidBody, state: Float32Array, wake: boolean): void {
  body.setLinvel(space.vector(state, Row.VELOCITY), wake);
  body.setAngvel(space.spin(state, Row.SPIN), wake);
}

export function writePose(space: Space, body: RigidBody, pose: Float32Array, wake: boolean): void {
  body.setTranslation(space.vector(pose, Row.TRANSLATION), wake);
  body.setRotation(space.rotation(pose, Row.ROTATION), wake);
}

export function writeState(space: Space, body: RigidBody, state: Float32Array, wake: boolean): void {
  writePose(space, body, state, wake);
  writeVelocities(space, body, state, wake);
}

export function writeTarget(space: Space, body: RigidBody, pose: Float32Array): void {
  body.setNextKinematicTranslation(space.vector(pose, Row.TRANSLATION));
  body.setNextKinematicRotation(space.rotation(pose, Row.ROTATION));
}
