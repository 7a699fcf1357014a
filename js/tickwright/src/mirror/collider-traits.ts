// Reads all of a collider but its shape, as `Traits` in `wasm/src/scene/mirror/collider.rs` takes it.

import type { Space } from "../rapier/space.js";
import { FIXED, type Rotation, SOFT_FRAME, type Vector } from "../rapier/types.js";
import { OFFSET } from "../rapier/watch.js";
import type { Parts } from "../wasm/module.js";
import * as Row from "../wasm/row.js";
import type { ColliderEntry } from "./entries.js";

export function readTraits(space: Space, entry: ColliderEntry): Parts {
  const { collider, parent } = entry;
  const pose = (translation: Vector, rotation: Rotation) => {
    const numbers: number[] = [];
    space.putVector(numbers, Row.TRANSLATION, translation);
    space.putRotation(numbers, Row.ROTATION, rotation);
    return numbers;
  };
  const inWorld = () => pose(collider.translation(), collider.rotation());
  const [shift, turn] = [collider.translationWrtParent(), collider.rotationWrtParent()];
  entry.enabled = collider.isEnabled() && (!parent || (parent.enabled && parent.kind !== SOFT_FRAME));
  entry.hooks = collider.activeHooks();
  return [
    parent?.index ?? -1,
    +entry.enabled,
    +collider.isSensor(),
    collider.collisionGroups(),
    collider.solverGroups(),
    collider.activeCollisionTypes(),
    entry.hooks,
    collider.activeEvents(),
    [
      collider.contactForceEventThreshold(),
      collider.contactSkin(),
      collider.friction(),
      collider.restitution(),
    ],
    parent && shift && turn !== null ? pose(shift, turn) : inWorld(),
    ...(parent?.kind === FIXED && !(entry.marks & OFFSET) ? [1, inWorld()] : [0]),
  ];
}
