import { indexOf, type World } from "../rapier/types.js";

/** The indices of each two bodies whose joint turns off their contacts, end to end and the lower first. */
export function excusedPairs(world: World): number[] {
  const pairs: number[] = [];
  const add = (a: number, b: number) =>
    pairs.push(Math.min(indexOf(a), indexOf(b)), Math.max(indexOf(a), indexOf(b)));
  world.impulseJoints.forEach((joint) => {
    if (!joint.contactsEnabled()) add(joint.body1().handle, joint.body2().handle);
  });
  if (world.multibodyJoints.len() === 0) return pairs;
  // A multibody's joint does not name its bodies, but each of them names it.
  const firstEnds = new Map<number, number>();
  world.bodies.forEach(({ handle }) => {
    world.multibodyJoints.forEachJointHandleAttachedToRigidBody(handle, (joint) => {
      const first = firstEnds.get(joint);
      if (first === undefined) firstEnds.set(joint, handle);
      else if (world.multibodyJoints.get(joint)?.contactsEnabled() === false) add(first, handle);
    });
  });
  return pairs;
}

export function isJointed(world: World, body: number): boolean {
  let jointed = false;
  const note = () => (jointed = true);
  if (world.impulseJoints.len() > 0) world.impulseJoints.forEachJointHandleAttachedToRigidBody(body, note);
  if (world.multibodyJoints.len() > 0)
    world.multibodyJoints.forEachJointHandleAttachedToRigidBody(body, note);
  return jointed;
}
