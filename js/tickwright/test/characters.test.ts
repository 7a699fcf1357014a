// The recipes of docs/characters.md, against Rapier's controller alone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Quaternion, Vector3 } from "three";
import type { Pose } from "tickwright";
import { Character } from "../examples/characters/character.js";
import { knockDown } from "../examples/characters/pedestrians.js";
import { RAPIER } from "./support/rapier.js";
import { add, ColliderDesc, RigidBodyDesc, space, vector } from "./support/scenes.js";
import { depthOf, GRAVITY, near } from "./support/stage.js";

const [LEGS, HOVER, SECONDS] = [0.9, 0.03, 2];
const Y = new Vector3(0, 1, 0);
const [STANDING, WALKING] = [new Vector3(), new Vector3(2, 0, 1.1)];
/** Lengths of frames, which are repeated. */
const FRAMES = [[1 / 30], [1 / 60], [1 / 144], [0.002, 0.04, 0.011, 0.023, 0.005]];

/** Where a platform is after so many seconds, and how far it has turned. */
type Path = (seconds: number) => [x: number, y: number, angle: number];
const travel = (seconds: number) => 3 * Math.min(Math.max(seconds - 0.3, 0), 1.4);
const STILL: Path = () => [0, 0, 0];
const SWING: Path = (seconds) => [2 - 2 * Math.cos(2 * seconds), 4 - 4 * Math.cos(2 * seconds), 0];
const PATHS: Record<string, Path> = {
  "a lift that goes up": (seconds) => [0, travel(seconds), 0],
  "a lift that goes down": (seconds) => [0, -travel(seconds), 0],
  "a platform that swings": SWING,
  "a platform that turns": (seconds) => [0, 0, seconds],
};

const slab = () => ColliderDesc.cuboid(12, 0.25, 12).setTranslation(0, -0.25, 0);
const cells = Array.from({ length: 64 }, (_, cell) => [(cell % 8) - 4, Math.floor(cell / 8) - 4]);
const SEAMS: Record<string, () => RAPIER.ColliderDesc[]> = {
  tiles: () => cells.map(([x, z]) => ColliderDesc.cuboid(0.5, 0.5, 0.5).setTranslation(x, -0.5, z)),
  "a mesh": () => {
    const corners = cells.flatMap(([x, z]) => [x, 0, z, x, 0, z + 1, x + 1, 0, z + 1, x + 1, 0, z]);
    const triangles = cells.flatMap((_, cell) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * cell + corner));
    return [ColliderDesc.trimesh(new Float32Array(corners), new Uint32Array(triangles))];
  },
  "a height field": () => [ColliderDesc.heightfield(8, 8, new Float32Array(81), vector(8, 1, 8))],
};

/** A character on a ground that follows a path. */
function course(desc: RAPIER.RigidBodyDesc, shapes: RAPIER.ColliderDesc[], path: Path, isBare = false) {
  const { world, ticker } = space({}, GRAVITY);
  const ground = add(world, desc, ...shapes);
  const start = RigidBodyDesc.kinematicPositionBased().setTranslation(-3, LEGS + HOVER, -1.3);
  const body = add(world, start, ColliderDesc.capsule(0.6, 0.3));
  const character = new Character(world, body);
  // Queries find nothing before the first tick.
  ticker.tick();
  character.walk(STANDING, 1 / 60);
  ticker.tick();

  const bare = world.createCharacterController(0.02);
  bare.enableSnapToGround(0.3);
  let [ticks, fall] = [0, 0];
  /** `walk` is in the ground's own axes. */
  function play(walk: Vector3, dt = 1 / 60): void {
    const [from, to] = [path(ticks * dt), path(++ticks * dt)];
    if (ground.bodyType() === RAPIER.RigidBodyType.KinematicPositionBased) {
      ground.setNextKinematicTranslation(vector(to[0], to[1], 0));
      ground.setNextKinematicRotation(new Quaternion().setFromAxisAngle(Y, to[2]));
    } else {
      ground.setLinvel(vector((to[0] - from[0]) / dt, (to[1] - from[1]) / dt, 0), true);
      ground.setAngvel(vector(0, (to[2] - from[2]) / dt, 0), true);
    }
    const velocity = walk.clone().applyAxisAngle(Y, from[2]);
    if (!isBare) {
      character.walk(velocity, dt);
      return;
    }
    fall = (bare.computedGrounded() ? 0 : fall) - GRAVITY * dt;
    bare.computeColliderMovement(body.collider(0), velocity.setY(fall).multiplyScalar(dt));
    body.setNextKinematicTranslation(new Vector3().copy(body.translation()).add(bare.computedMovement()));
  }

  type Poses = (of: RAPIER.RigidBody) => Pose<RAPIER.World> | undefined;
  /** In the ground's own axes. */
  function feet(poseOf: Poses = (of) => ({ translation: of.translation(), rotation: of.rotation() })) {
    const [own, below] = [body, ground].map((of) => poseOf(of) ?? assert.fail("not drawn"));
    const arm = new Vector3().copy(own.translation).addScaledVector(Y, -LEGS).sub(below.translation);
    return arm.applyQuaternion(new Quaternion().copy(below.rotation).invert());
  }

  const run = (count: number, walk = STANDING) =>
    Array.from({ length: count }, () => {
      play(walk);
      ticker.tick();
      return feet();
    });
  return { world, ticker, body, character, play, feet, run };
}

type Track = [seconds: number, feet: Vector3][];

/** The feet before each tick, and in each frame. */
function tracks({ world, ticker, play, feet }: ReturnType<typeof course>, walk: Vector3, frames: number[]) {
  const [ticked, drawn]: Track[] = [[], []];
  for (let [frame, time] = [0, 0]; time < SECONDS; frame++) {
    const seconds = frames[frame % frames.length];
    ticker.advance(seconds, ({ number, dt }) => {
      ticked.push([number / 60, feet()]);
      play(walk, dt);
    });
    time += seconds;
    // The picture is a tick late, and so stands still until the first.
    if (time > 0.02) drawn.push([time, feet((body) => ticker.pose(body))]);
  }
  ticker.free();
  world.free();
  return [ticked.slice(0, SECONDS * 60 - 1), drawn];
}

/** How far any move from one pose to the next is from the walk that was asked for. */
function jitter(track: Track, walk: Vector3): number {
  const due = (last: number, time: number) =>
    track[last][1].clone().addScaledVector(walk, time - track[last][0]);
  return Math.max(...track.slice(1).map(([time, feet], last) => feet.distanceTo(due(last, time))));
}

function assertSteady(make: (isBare: boolean) => ReturnType<typeof course>, limit: number): void {
  for (const walk of [STANDING, WALKING]) {
    const runs = FRAMES.slice(walk === STANDING ? -1 : 0).map((frames) => tracks(make(false), walk, frames));
    for (const [ticked] of runs) assert.equal(JSON.stringify(ticked), JSON.stringify(runs[0][0]));
    for (const track of runs.flat()) {
      near(jitter(track, walk), 0, limit, "the jitter");
      for (const [, feet] of track) near(feet.y, HOVER, limit, "the height");
    }
  }
  const walks = [WALKING, new Vector3(2, 0, 0), new Vector3(1.5, 0, 1.5)];
  const jitters = (walk: Vector3) => jitter(tracks(make(true), walk, FRAMES[1])[0], walk) > 0.02;
  assert.ok(walks.some(jitters), "Rapier's controller alone is steady too");
}

for (const [name, path] of Object.entries(PATHS)) {
  for (const kind of ["kinematicPositionBased", "kinematicVelocityBased"] as const) {
    test(`a character rides ${name} at any frame rate, if that is ${kind}`, () => {
      assertSteady(
        (isBare) => course(RigidBodyDesc[kind](), [slab()], path, isBare),
        name.endsWith("turns") ? 0.003 : 0.0005,
      );
    });
  }
}

for (const [name, shapes] of Object.entries(SEAMS)) {
  test(`a character crosses the seams of ${name} at any frame rate`, () => {
    assertSteady((isBare) => course(RigidBodyDesc.fixed(), shapes(), STILL, isBare), 0.0005);
  });
}

test("a jump on a moving platform lands where it began", () => {
  for (const rise of [6, -6]) {
    const path: Path = (seconds) => [5 * seconds, rise * seconds, 0];
    const { character, run } = course(RigidBodyDesc.kinematicPositionBased(), [slab()], path);
    const [start] = run(2);
    character.jump(4);
    const flight = run(65);
    near(Math.max(...flight.map(({ y }) => y)), 0.85, 0.1, "the top");
    assert.ok(character.ground && flight.every(({ y }) => y > 0.01), "it has not landed, or has sunk in");
    near(flight[64].distanceTo(start), 0, 0.002, "the way from the start");
  }
});

test("a character stays inside a moving cabin, and can leave its wall", () => {
  const wall = ColliderDesc.cuboid(0.1, 1.5, 3).setTranslation(-2, 1.5, 0);
  const { run } = course(RigidBodyDesc.kinematicPositionBased(), [slab(), wall], SWING);
  for (const { x } of run(150, new Vector3(2, 0, 0)).slice(30)) near(x, -2.42, 0.003);
  near(run(30, new Vector3(-2, 0, 0))[29].x, -3.42, 0.003);
});

test("a platform does not carry a character through a wall", () => {
  const { world, body, run } = course(RigidBodyDesc.kinematicVelocityBased(), [slab()], (seconds) => [
    seconds,
    0,
    0,
  ]);
  add(world, RigidBodyDesc.fixed().setTranslation(-2, 1.6, 0), ColliderDesc.cuboid(0.1, 1.5, 3));
  run(120);
  near(body.translation().x, -2.42, 0.003);
});

test("a kinematic pedestrian stops a car dead, unless it is knocked down first", () => {
  function hit(speed: number, knocks: boolean) {
    const { world, ticker } = space();
    const moving = RigidBodyDesc.dynamic().setTranslation(-4, 0, 0).setLinvel(speed, 0, 0);
    const car = add(world, moving, ColliderDesc.cuboid(2.2, 0.6, 0.9).setMass(1200));
    const [struck, beside] = [0, 1.5].map((z) =>
      add(
        world,
        RigidBodyDesc.kinematicPositionBased().setTranslation(0, 0, z),
        ColliderDesc.capsule(0.6, 0.3).setMass(75),
      ),
    );
    const pedestrians = new Set([struck, beside]);
    for (let frame = 0; frame < 40; frame++) {
      ticker.advance(1 / 60, ({ dt }) => knocks && knockDown(car.collider(0), pedestrians, dt));
      near(depthOf(car, struck), 0, 0.025, "the overlap");
      assert.equal(beside.isKinematic(), true);
    }
    return car.linvel().x;
  }
  for (const speed of [4, 15, 40]) {
    near(hit(speed, false), 0, 0.5, "the car's speed");
    near(hit(speed, true), (speed * 1200) / 1275, 0.02 * speed, "the car's speed");
  }
});

test("the manual has these very recipes", () => {
  const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");
  for (const name of ["character", "pedestrians"]) {
    assert.ok(read("../../../docs/characters.md").includes(read(`../examples/characters/${name}.ts`)), name);
  }
});
