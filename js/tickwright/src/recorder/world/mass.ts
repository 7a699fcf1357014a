import type { Space } from "../../rapier/space.js";
import { DYNAMIC, type RigidBody } from "../../rapier/types.js";
import { type Numbers, type Pose, poseOf, spinOf, vectorOf } from "./values.js";

export interface Mass {
  readonly mass: number;
  /** The centre of mass, and the axes of inertia. */
  readonly frame: Pose;
  /** A moment of zero is an infinite one. */
  readonly inertia: Numbers;
  /** For motion along x, y and z, and for turning about them. */
  readonly locks: readonly boolean[];
}

/** Of a body with all its colliders. rapier.js has no getter for locks, but a locked axis has no inverse mass. */
export function massOf(space: Space, body: RigidBody): Mass {
  const mass = body.mass();
  const turning = body.effectiveWorldInvInertia();
  const [x, y, z] = vectorOf(space, body.effectiveInvMass());
  const inverses =
    space.dimensions === 3
      ? [x, y, z, turning.m11, turning.m22, turning.m33]
      : [x, y, 1, 1, 1, Number(turning)];
  const isFree = (body.bodyType() as number) === DYNAMIC && mass > 0;
  return {
    mass,
    frame: poseOf(space, body.localCom(), space.inertiaAxes(body)),
    inertia: spinOf(space, body.principalInertia()),
    locks: inverses.map((inverse) => isFree && inverse === 0),
  };
}
