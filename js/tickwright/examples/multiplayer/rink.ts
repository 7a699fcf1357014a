// What the server and its clients share: the world, the rules and the messages.

import RAPIER from "@dimforge/rapier3d-compat";
import type { ServerState } from "tickwright/3d";

/** Each from -1 to 1. */
export interface Push {
  readonly x: number;
  readonly z: number;
}

export interface ToServer {
  readonly number: number;
  readonly push: Push;
}

export type ToClient = { readonly seat: number } | { readonly state: ServerState };

/** Half sizes. */
export const RINK = { x: 40, z: 25 };
export const CAR = { x: 2.2, z: 0.9 };

/** Where each car starts. A player takes the first that is free. */
const STARTS = [
  [-30, 0],
  [-15, 0.5],
  [30, 15],
  [30, -15],
];

export function buildRink(): { world: RAPIER.World; cars: Map<number, RAPIER.RigidBody> } {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.createCollider(
    RAPIER.ColliderDesc.cuboid(RINK.x, 0.5, RINK.z).setTranslation(0, -0.5, 0).setFriction(0),
  );
  for (const side of [-1, 1]) {
    world.createCollider(RAPIER.ColliderDesc.cuboid(0.1, 9, RINK.z).setTranslation(side * RINK.x, 9, 0));
    world.createCollider(RAPIER.ColliderDesc.cuboid(RINK.x, 9, 0.1).setTranslation(0, 9, side * RINK.z));
  }
  const cars = STARTS.map(([x, z]) => {
    const desc = RAPIER.RigidBodyDesc.dynamic()
      .setTranslation(x, 0.6, z)
      .enabledRotations(false, true, false);
    const body = world.createRigidBody(desc.setLinearDamping(0.6).setAngularDamping(2));
    world.createCollider(
      RAPIER.ColliderDesc.cuboid(CAR.x, 0.6, CAR.z).setMass(1200).setFriction(0).setRestitution(0.4),
      body,
    );
    return body;
  });
  return { world, cars: new Map(cars.entries()) };
}

export function drive(car: RAPIER.RigidBody, { x, z }: Push): void {
  if (x !== 0 || z !== 0) car.applyImpulse({ x: x * 500, y: 0, z: z * 500 }, true);
}
