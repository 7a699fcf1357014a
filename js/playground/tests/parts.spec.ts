/** The page's arithmetic, with no browser. */

import { expect, test } from "@playwright/test";
import { Box3, BoxGeometry, Matrix4, Quaternion, Vector3 } from "three";
import type { Tick } from "../src/engine/job.ts";
import { makeLooks } from "../src/engine/look.ts";
import { type Drawing, FLAG, type Figure } from "../src/engine/protocol.ts";
import { type Address, readAddress, writeAddress } from "../src/state/address.ts";
import { Frames } from "../src/state/frames.ts";
import { pack, unpack } from "../src/state/packing.ts";
import { surfaceInside } from "../src/paint/clip.ts";
import { poseAt } from "../src/view/poses.ts";

const corners = Float32Array.from(new BoxGeometry(2, 2, 2).toNonIndexed().getAttribute("position").array);
const [cube] = makeLooks([[{ form: "convex", start: 0, end: corners.length }]], corners);
if (!cube) throw new Error("the cube has no look");
const near = (numbers: number[]) => numbers.map((value) => expect.closeTo(value, 2));

test("the red volume is the space that two bodies share", () => {
  const shared = (x: number) => {
    const a = { look: cube, pose: new Matrix4() };
    const b = { look: cube, pose: new Matrix4().makeTranslation(x, 0.5, 0) };
    const triangles: number[] = [];
    surfaceInside(a, b, triangles, { left: Infinity });
    surfaceInside(b, a, triangles, { left: Infinity });
    return new Box3().setFromArray(triangles);
  };
  expect([...shared(1.5).min, ...shared(1.5).max]).toEqual(near([0.5, -0.5, -1, 1, 1, 1]));
  expect(shared(2.1).isEmpty()).toBe(true);
});

test("a cube's edges are marked, and the diagonals of its faces are not", () => {
  // Twelve edges, each in two triangles, each with two ends.
  expect(cube.marks.filter((mark) => mark === 0)).toHaveLength(12 * 2 * 2);
  expect(cube.pieces[0]?.planes).toHaveLength(6);
});

test("a body is drawn as each kind of drawing says, and turns about its centre of mass", () => {
  const figure: Figure = {
    name: "a",
    fixed: false,
    centre: [1, 0, 0],
    drawing: "none",
    solid: 0,
    sensor: null,
  };
  const quarter = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), Math.PI / 2);
  const tick = (...numbers: number[]) => ({ numbers: Float32Array.from(numbers) }) as Tick;
  const origin = (drawing: Drawing, flags: number = FLAG.present) => {
    const before = tick(-1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, FLAG.present);
    const now = tick(0, -1, 4, ...quarter, 0, 0, 4, 0, 0, Math.PI / 2, flags);
    const pose = new Matrix4();
    return (
      poseAt({ before, now, blend: 0.5, dt: 1 }, 0, figure, drawing, pose) && pose.elements.slice(12, 15)
    );
  };
  expect(origin("none")).toEqual(near([0, -1, 4]));
  expect(origin("interpolate")).toEqual(near([-Math.SQRT1_2, -Math.SQRT1_2, 2]));
  expect(origin("extrapolate")).toEqual(near([Math.SQRT1_2, -Math.SQRT1_2, 6]));
  expect(origin("interpolate", FLAG.present | FLAG.jumped)).toEqual(near([0, -1, 4]));
  expect(origin("none", 0)).toBe(false);
});

test("made-up frames have their rate and their hitches, and lose no time", () => {
  const run = (fps: number | undefined, hitch: number) => {
    const frames = new Frames();
    return Array.from({ length: 600 }, () => frames.take(1 / 60, fps, hitch)).flat();
  };
  expect([undefined, 24, 144].map((fps) => run(fps, 0).length)).toEqual([600, 240, 1440]);
  const hitching = run(undefined, 0.3);
  expect(hitching.filter((length) => length === 0.3)).toHaveLength(7);
  expect(hitching.reduce((sum, length) => sum + length)).toBeCloseTo(10, 1);
});

test("an address reads back as it was written", async () => {
  const file = { name: "a & b.toml", bytes: new TextEncoder().encode("format = 1") };
  const [packed] = (await pack([file])) ?? [];
  const address: Address = {
    files: [{ name: file.name, packed }],
    options: { left: "fixed:3", hz: 30, hitch: 200, drawing: "none" },
    tick: 0,
    follow: ["x=1,y", "%2C"],
    view: [1, 2, 3, 0, 0, -0.5],
  };
  expect(readAddress(writeAddress(address))).toEqual({ address, faults: [] });
  expect(await unpack(file.name, packed)).toEqual(file);
  expect(
    await pack([{ name: "noise", bytes: crypto.getRandomValues(new Uint8Array(40_000)) }]),
  ).toBeUndefined();
});
