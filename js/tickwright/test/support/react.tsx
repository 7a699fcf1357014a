// Mounts @react-three/rapier's own components in StrictMode, with no canvas. The test draws the frames.

import { setTimeout } from "node:timers/promises";
import {
  CuboidCollider,
  Physics,
  type PhysicsProps,
  type RapierContext,
  RigidBody,
  type RigidBodyProps,
  useRapier,
} from "@react-three/rapier";
import renderer from "@react-three/test-renderer";
import { type ReactNode, StrictMode, Suspense, useEffect } from "react";

Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });

export const CAR_LENGTH = 4.4;

/** Two cars that meet at 60 m/s in the sixth tick. */
export function Cars(props: RigidBodyProps): ReactNode {
  return [-1, 1].map((side) => (
    <RigidBody key={side} position={[0, 0, side * 4.95]} linearVelocity={[0, 0, side * -30]} {...props}>
      <CuboidCollider args={[0.9, 0.6, CAR_LENGTH / 2]} />
    </RigidBody>
  ));
}

type Options = Omit<PhysicsProps, "children">;

export async function mount(children: ReactNode, options: Options = {}) {
  const seen: { context?: RapierContext } = {};
  function Probe(): null {
    const context = useRapier();
    useEffect(() => void (seen.context = context));
    return null;
  }
  const tree = (inside: ReactNode, changes: Options) => (
    <StrictMode>
      <Suspense>
        <Physics gravity={[0, 0, 0]} {...options} {...changes}>
          <Probe />
          {inside}
        </Physics>
      </Suspense>
    </StrictMode>
  );
  const page = await renderer.create(tree(children, {}));
  while (!seen.context) await renderer.act(() => setTimeout(5));
  const { world, rapier, setWorld } = seen.context;
  const frames = (count: number, seconds = 1 / 60) => renderer.act(() => page.advanceFrames(count, seconds));
  return {
    world,
    /** Goes to a snapshot in a new world, as @react-three/rapier has games do. */
    restore(snapshot: Uint8Array): void {
      world.free();
      setWorld(rapier.World.restoreSnapshot(snapshot));
    },
    frames,
    update: (inside: ReactNode, changes: Options = {}) => page.update(tree(inside, changes)),
    unmount: () => page.unmount(),
    /** Plays the head-on of `<Cars>`, and gives how deep they came to be in each other. */
    async overlap(seconds = 1 / 60): Promise<number> {
      let deepest = -Infinity;
      for (let frame = 0; frame < 12; frame++) {
        await frames(1, seconds);
        const [a, b] = world.bodies.getAll().map((body) => body.translation().z);
        deepest = Math.max(deepest, CAR_LENGTH - Math.abs(b - a));
      }
      return deepest;
    },
  };
}
