import { type BodyEntry, dynamicParent, type Pair } from "../mirror/entries.js";
import { isJointed } from "../mirror/joints.js";
import type { Mirror } from "../mirror/mirror.js";
import * as Row from "../wasm/row.js";

/**
 * Rapier's solver takes a dominant body to be at rest, so one that moves runs through whatever it hits. For the
 * one step of a blow it is made kinematic, which is just as unyielding and does have a velocity.
 *
 * Gives the function that undoes this after the step.
 */
export function letDominantStrike(
  { rapier, world, scene, space }: Mirror,
  blows: readonly Pair[],
  dt: number,
): () => void {
  const unyielding = new Map<BodyEntry, { own: number; lower: number }>();
  const yielding = new Set<BodyEntry>();
  for (const [first, second] of blows.flatMap(([a, b]) => [
    [a, b],
    [b, a],
  ])) {
    const entry = dynamicParent(first);
    if (!entry) continue;
    const [own, lower] = [
      entry.body.dominanceGroup(),
      dynamicParent(second)?.body.dominanceGroup() ?? Infinity,
    ];
    if (own > lower) unyielding.set(entry, { own, lower });
    else yielding.add(entry);
  }
  for (const [entry, { lower }] of unyielding) {
    // One that is itself struck in this step, or is jointed, has to yield to that.
    if (yielding.has(entry) || isJointed(world, entry.body.handle) || !entry.body.isMoving()) {
      unyielding.delete(entry);
    } else {
      entry.body.setBodyType(rapier.RigidBodyType.KinematicVelocityBased, false);
      entry.body.setDominanceGroup(lower);
    }
  }
  return () => {
    for (const [{ body, index }, { own }] of unyielding) {
      body.setBodyType(rapier.RigidBodyType.Dynamic, false);
      body.setDominanceGroup(own);
      const velocity = [0, 0, 0];
      space.putVector(velocity, 0, body.linvel());
      const gained = scene.read(index, Row.ACCELERATION, 3).map((part, axis) => velocity[axis] + part * dt);
      body.setLinvel(space.vector(gained, 0), false);
    }
  };
}
