// What the laws read from a world after a tick, and from a copy of it that took rapier.js's own step.

import type RAPIER from "@dimforge/rapier3d-compat";
import type { Vector3 } from "three";
import type { Game } from "./game.js";
import { lifted } from "./space.js";

export interface Reading {
  /** The dynamic bodies but the bystanders, in the scene's order. The centre of mass is in the scene's axes. */
  readonly players: readonly { index: number; mass: number; energy: number; centre: Vector3 }[];
  /** The widest gap between the anchors of a ball joint or a hinge. */
  readonly stretch: number;
}

/** @param world the game's world, or a copy of it. */
export function read(game: Game, world = game.world): Reading {
  const { scene, space } = game;
  const body = (index: number) => world.getRigidBody(game.bodies[index].handle);
  const players = game.bodies.flatMap((_, index) => {
    const own = body(index);
    if (!own.isDynamic() || scene.body[index].body === "bystander") return [];
    const [mass, centre] = [own.mass(), game.inScene(own.worldCom())];
    const potential = own.gravityScale() * scene.settings.gravity * centre.y;
    const energy = mass * (lifted(own.linvel()).lengthSq() / 2 + potential) + space.spinEnergy(own);
    return [{ index, mass, energy, centre }];
  });
  const anchor = (own: RAPIER.RigidBody, local: Vector3) =>
    local.applyQuaternion(space.orientation(own)).add(lifted(own.translation()));
  const gaps = game.joints.flatMap((_, index) => {
    const { joint, a, b, anchor_a, anchor_b } = scene.joint[index];
    if (joint !== "ball" && joint !== "hinge") return [];
    return [anchor(body(a), space.vector(anchor_a)).distanceTo(anchor(body(b), space.vector(anchor_b)))];
  });
  return { players, stretch: Math.max(0, ...gaps) };
}

/**
 * The world after Rapier's own step from the start of one of the ticker's ticks. That step has faults of its own in
 * some states, as when a heavy body rests on a bullet, and a crash that Rapier misses can lead to one. With `fresh`
 * contacts, bad impulses that the ticker has left on them are no excuse.
 */
export function afterRapiersStep(game: Game, start: Uint8Array, fresh: boolean): Reading {
  const world = game.space.rapier.World.restoreSnapshot(start);
  if (fresh) {
    const dt = world.timestep;
    world.timestep = 0;
    world.forEachCollider((collider) => collider.setSensor(true));
    world.step();
    world.forEachCollider((collider) => collider.setSensor(false));
    world.timestep = dt;
  }
  world.step();
  const reading = read(game, world);
  world.free();
  return reading;
}
