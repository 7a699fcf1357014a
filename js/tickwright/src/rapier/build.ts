import { Joints } from "./joints.js";
import { Parameters } from "./parameters.js";
import { PartialSnapshots } from "./partial-snapshots.js";
import type { Space } from "./space.js";
import type { Rapier } from "./types.js";

/** A build of rapier.js, with the ways to reach what it has no getters or setters for. */
export interface Build {
  readonly rapier: Rapier;
  readonly space: Space;
  readonly snapshots: PartialSnapshots;
  readonly parameters: Parameters;
  readonly joints: Joints;
}

const known = new WeakMap<object, Build>();

/** It throws for a build whose snapshots are laid out in another way. */
export function buildOf(rapier: Rapier, space: Space): Build {
  let build = known.get(rapier.World);
  if (!build) {
    const snapshots = new PartialSnapshots(rapier, space);
    build = {
      rapier,
      space,
      snapshots,
      parameters: new Parameters(snapshots),
      joints: new Joints(snapshots),
    };
    known.set(rapier.World, build);
  }
  return build;
}
