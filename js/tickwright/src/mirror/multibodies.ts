import { indexOf, type World } from "../rapier/types.js";
import type { Parts } from "../wasm/module.js";

/** The links of all multibodies, as `set_multibodies` in `wasm/src/scene/mirror/state.rs` takes them. */
export function multibodyParts(world: World): Parts {
  /** For each link: all links of its multibody, and those that a joint keeps it from touching. */
  const links = new Map<number, { all: Set<number>; excused: number[] }>();
  const linkOf = (index: number) => {
    const link = links.get(index) ?? { all: new Set([index]), excused: [] };
    links.set(index, link);
    return link;
  };
  // A multibody's joint does not name its bodies, but each of them names it.
  const firstEnds = new Map<number, number>();
  const join = (joint: number, own: number) => {
    const other = firstEnds.get(joint);
    if (other === undefined) return firstEnds.set(joint, own);
    const { all } = linkOf(other);
    for (const index of linkOf(own).all) linkOf(index).all = all.add(index);
    if (world.multibodyJoints.get(joint)?.contactsEnabled() === false) {
      linkOf(own).excused.push(other);
      linkOf(other).excused.push(own);
    }
    return undefined;
  };
  if (world.multibodyJoints.len() > 0) {
    world.bodies.forEach(({ handle }) => {
      world.multibodyJoints.forEachJointHandleAttachedToRigidBody(handle, (joint) =>
        join(joint, indexOf(handle)),
      );
    });
  }
  const words = [...links].flatMap(([index, { all, excused }]) => [
    index,
    all.values().next().value ?? index,
    all.size,
    excused.length,
    ...excused,
  ]);
  return [links.size, Uint32Array.from(words)];
}
