import { Canvas, type RootState, useThree } from "@react-three/fiber";
import { CuboidCollider, Physics, type PhysicsProps, RigidBody } from "@react-three/rapier";
import { Ecctrl, type EcctrlHandle } from "ecctrl";
import { createRef, type ReactNode, Suspense, useEffect } from "react";
import { createRoot } from "react-dom/client";
import { Vector3 } from "three";
import { SolidCrashes } from "tickwright/react";
import { CAR, container, type Crash, show, SPEED, START } from "./page.js";

const root = createRoot(container);
let [scenes, time] = [0, 0];

function Ready({ then }: { then: (state: RootState) => void }): null {
  const get = useThree((state) => state.get);
  useEffect(() => then(get()), [then, get]);
  return null;
}

/** Puts a new world on the canvas. */
async function start(isSolid: boolean, gravity: PhysicsProps["gravity"], children: ReactNode) {
  const state = await new Promise<RootState>((resolve) =>
    root.render(
      <Canvas frameloop="never" gl={{ antialias: false }} camera={{ position: [0, 5, 20] }}>
        <Suspense key={scenes++}>
          <Physics gravity={gravity}>
            {isSolid && <SolidCrashes />}
            {children}
            <Ready then={resolve} />
          </Physics>
        </Suspense>
      </Canvas>,
    ),
  );
  // A hair over a tick, so that rounding never leaves a frame without one.
  return { state, frame: () => state.advance((time += 1 / 60 + 1e-9)) };
}

async function crash(isSolid: boolean): Promise<Crash> {
  const found = { overlap: -Infinity, hits: 0, impulse: 0 };
  const cars = [-1, 1].map((side) => (
    <RigidBody
      key={side}
      name={`car ${side}`}
      colliders={false}
      position={[0, 0, side * START]}
      linearVelocity={[0, 0, side * -SPEED]}
      onCollisionEnter={({ manifold }) => void (found.hits += Math.round(Math.abs(manifold.normal().z)))}
      onContactForce={({ totalForceMagnitude }) => void (found.impulse += totalForceMagnitude / 60 / 2)}
    >
      <CuboidCollider args={[CAR.width / 2, CAR.height / 2, CAR.length / 2]} mass={1000} />
      <mesh>
        <boxGeometry args={[CAR.width, CAR.height, CAR.length]} />
      </mesh>
    </RigidBody>
  ));
  const { state, frame } = await start(isSolid, [0, 0, 0], cars);
  for (let count = 0; count < 12; count++) {
    frame();
    const [a, b] = [-1, 1].map((side) => state.scene.getObjectByName(`car ${side}`)?.position.z ?? NaN);
    found.overlap = Math.max(found.overlap, CAR.length - (b - a));
  }
  return { ...found, triangles: state.gl.info.render.triangles };
}

/** Where ecctrl's character is after each thing that it does, and how it takes a hit. */
export interface Walk {
  standing: number;
  walked: number;
  jumped: number;
  /** How deep a car at 60 m/s came to be in it. */
  overlap: number;
  thrownAt: number;
}

async function walk(isSolid: boolean): Promise<Walk> {
  const [character, car] = [createRef<EcctrlHandle>(), createRef<EcctrlHandle["body"]>()];
  const { frame } = await start(
    isSolid,
    [0, -9.81, 0],
    <>
      <Ecctrl ref={character} position={[0, 1, 0]} />
      <RigidBody type="fixed">
        <CuboidCollider args={[50, 0.5, 50]} position={[0, -0.5, 0]} />
      </RigidBody>
      <RigidBody ref={car} position={[0, 50, 0]} gravityScale={0}>
        <CuboidCollider args={[CAR.length / 2, CAR.height / 2, CAR.width / 2]} mass={1000} />
      </RigidBody>
    </>,
  );
  if (!character.current || !car.current) throw new Error("the bodies are not mounted");
  const [{ body, setMovement }, other] = [character.current, car.current];
  const most = (frames: number, measure: () => number) =>
    Math.max(...Array.from({ length: frames }, () => (frame(), measure())));
  const height = () => body.translation().y;

  most(60, height);
  const standing = height();
  setMovement({ forward: true });
  const walked = most(60, () => -body.translation().z);
  setMovement({ forward: false, jump: true });
  most(5, height);
  setMovement({ jump: false });
  const jumped = most(90, height) - standing;
  other.setTranslation(new Vector3(-5, 0, 0).add(body.translation()), true);
  other.setLinvel({ x: 60, y: 0, z: 0 }, true);
  const overlap = most(6, () => -(other.collider(0).contactCollider(body.collider(0), 0)?.distance ?? 0));
  return { standing, walked, jumped, overlap, thrownAt: body.linvel().x };
}

const results = {
  plain: { crash: await crash(false), walk: await walk(false) },
  solid: { crash: await crash(true), walk: await walk(true) },
};
root.unmount();
export type Results = typeof results;
show(results);
