// The recipe for @react-three/rapier, in its own components.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { CuboidCollider, Physics, type RapierRigidBody, RigidBody } from "@react-three/rapier";
import renderer from "@react-three/test-renderer";
import { createElement, createRef, StrictMode } from "react";
import { init } from "tickwright";
import { SolidCrashes } from "../../examples/react/solid-crashes.js";

Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });
await init();

async function headOn(solid: boolean): Promise<{ overlap: number; hits: number }> {
  const found = { overlap: 0, hits: 0 };
  const refs = [createRef<RapierRigidBody>(), createRef<RapierRigidBody>()];
  const cars = [-1, 1].map((side, index) =>
    createElement(
      RigidBody,
      {
        key: side,
        ref: refs[index],
        position: [0, 0, side * 5.15],
        linearVelocity: [0, 0, side * -30],
        onCollisionEnter: () => {
          found.hits++;
        },
      },
      createElement(CuboidCollider, { args: [0.9, 0.6, 2.2] }),
    ),
  );
  const physics = createElement(Physics, {
    gravity: [0, 0, 0],
    children: [solid && createElement(SolidCrashes, { key: "solid" }), ...cars],
  });
  const page = await renderer.create(createElement(StrictMode, null, physics));
  while (!refs[0].current) await renderer.act(() => setTimeout(10));
  for (let frame = 0; frame < 12; frame++) {
    await page.advanceFrames(1, 1 / 60);
    const [a, b] = refs.map(({ current }) => current?.translation().z ?? NaN);
    found.overlap = Math.max(found.overlap, 4.4 - (b - a));
  }
  await page.unmount();
  return found;
}

test("SolidCrashes makes a head-on solid, and each car still hears of it", { timeout: 60_000 }, async () => {
  assert.ok((await headOn(false)).overlap > 0.05);
  const { overlap, hits } = await headOn(true);
  assert.ok(overlap < 0.02, `${overlap} m deep`);
  assert.equal(hits, 2);
});
