// What a user's first program does, on any build of rapier.js. `checks/packed.test.ts` runs it from the tarball.

import type RAPIER from "@dimforge/rapier2d-compat";
import { init, type Policy, Ticker } from "tickwright";

/** How deep two balls get that close at 60 m/s, under `plain` and under `local`. The calls suit 3D too. */
export async function headOn(module: unknown): Promise<number[]> {
  await init();
  const rapier = module as typeof RAPIER;
  const vector = (x: number) => ({ x, y: 0, z: 0 });
  return (["plain", "local"] satisfies Policy[]).map((policy) => {
    const world = new rapier.World(vector(0));
    const [a, b] = [-1, 1].map((side) => {
      const body = world.createRigidBody(rapier.RigidBodyDesc.dynamic());
      body.setTranslation(vector(side * 3.3), true);
      body.setLinvel(vector(side * -30), true);
      world.createCollider(rapier.ColliderDesc.ball(1), body);
      return body;
    });
    const ticker = new Ticker(rapier, world, { policy });
    const depths = Array.from({ length: 10 }, () => {
      ticker.tick();
      return 2 - (ticker.pose(b).translation.x - ticker.pose(a).translation.x);
    });
    return Math.max(...depths);
  });
}
