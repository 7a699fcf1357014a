// rapier.js and tickwright, both loaded, and scenes of boxes on them.

import RAPIER from "@dimforge/rapier3d-compat";
import { init, type Settings, Ticker } from "tickwright";
import { type Box, type Engine, GRAVITY, type State, stateOf } from "./boxes.js";

await Promise.all([RAPIER.init(), init()]);

export { RAPIER };

export function worldOf(boxes: readonly Box[]): { world: RAPIER.World; bodies: RAPIER.RigidBody[] } {
  const world = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  const bodies = boxes.map(
    ({
      kind,
      box,
      position,
      rotation: [x, y, z, w] = [0, 0, 0, 1],
      velocity = [0, 0, 0],
      mass,
      friction,
    }) => {
      const desc = kind === "fixed" ? RAPIER.RigidBodyDesc.fixed() : RAPIER.RigidBodyDesc.dynamic();
      const body = world.createRigidBody(
        desc
          .setTranslation(...position)
          .setRotation({ x, y, z, w })
          .setLinvel(velocity[0], velocity[1], velocity[2]),
      );
      const shape = RAPIER.ColliderDesc.cuboid(box[0] / 2, box[1] / 2, box[2] / 2).setMass(mass ?? 0);
      world.createCollider(
        shape.setFriction(friction).setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min),
        body,
      );
      return body;
    },
  );
  return { world, bodies };
}

export function stateOfBody(body: RAPIER.RigidBody): State {
  const triple = ({ x, y, z }: RAPIER.Vector) => [x, y, z] as const;
  const rotation = body.rotation();
  return stateOf(
    triple(body.translation()),
    [...triple(rotation), rotation.w],
    triple(body.linvel()),
    triple(body.angvel()),
  );
}

/** rapier.js by itself. */
export const bare: Engine = (boxes) => {
  const { world, bodies } = worldOf(boxes);
  return {
    tick() {
      world.step();
      return 1;
    },
    state: (body) => stateOfBody(bodies[body]),
    free: () => world.free(),
  };
};

export function ticked(settings: Partial<Settings> = {}): Engine {
  return (boxes) => {
    const { world, bodies } = worldOf(boxes);
    const ticker = new Ticker(RAPIER, world, settings);
    return {
      tick: () => ticker.tick().steps,
      state: (body) => stateOfBody(bodies[body]),
      free() {
        ticker.free();
        world.free();
      },
    };
  };
}
