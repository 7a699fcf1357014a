// The files that the package writes, as the command reads them.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { capture, FlightRecorder } from "tickwright/recorder";
import type { RAPIER } from "../test/support/rapier.js";
import { add, vector } from "../test/support/scenes.js";
import { type Build, DIMENSIONS, GRAVITY, near, Stage } from "../test/support/stage.js";

const command = resolve("../..", process.env.CARGO_TARGET_DIR ?? "target", "release/tickwright");
const folder = mkdtempSync(join(tmpdir(), "tickwright-"));
after(() => rmSync(folder, { recursive: true }));

function call(file: string, content: string | Uint8Array, words: string): { out: string; err: string } {
  writeFileSync(join(folder, file), content);
  const [verb, ...flags] = words.split(" ");
  const done = spawnSync(command, [verb, file, ...flags], {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  });
  assert.ok(done.status === 0 || done.status === 1, done.stderr);
  return { out: done.stdout, err: done.stderr };
}

type Places = Record<string, number[]>;

/** For each tick of a trace, where its bodies are in the plane. */
function traced(file: string, content: string | Uint8Array, words: string): Map<number, Places> {
  const lines = call(file, content, `${words} --trace -`).out.trim().split("\n");
  return new Map(
    lines.map((line) => {
      const { tick, bodies } = JSON.parse(line) as {
        tick: number;
        bodies: Record<string, { position: number[] }>;
      };
      const places = Object.entries(bodies).map(([name, { position }]) => [
        name,
        position.slice(0, 2).map(Math.fround),
      ]);
      return [tick, Object.fromEntries(places) as Places];
    }),
  );
}

async function bytesOf(recorder: FlightRecorder<RAPIER.World>): Promise<Uint8Array> {
  return (await recorder.clip()?.toBytes()) ?? assert.fail("there is no clip");
}

/** Bodies by their names, each on a ground of another shape or held by another kind of joint. */
class Yard extends Stage {
  readonly named = new Map<string, RAPIER.RigidBody>();

  constructor(build: Build) {
    super(build, {}, GRAVITY);
    this.ageHandles();
    const [{ ColliderDesc: Desc, RigidBodyDesc, JointData }, { flat }] = [this.rapier, build];
    const points = (...all: number[][]) =>
      Float32Array.from(all.flatMap((point) => point.slice(0, flat ? 2 : 3)));
    const corners = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].map((z) => [x / 2, y / 3, z / 2])));
    const field = flat
      ? (Desc.heightfield as unknown as (heights: Float32Array, scale: RAPIER.Vector) => RAPIER.ColliderDesc)(
          Float32Array.of(0, 0, 3),
          vector(8, 0.5, 0),
        )
      : Desc.heightfield(1, 2, Float32Array.of(0, 0, 0, 0, 3, 3), vector(8, 0.5, 4));
    const mesh = flat
      ? Desc.polyline(points([4, 0], [-4, 0]))
      : Desc.trimesh(points([-4, 0, -4], [0, 0, 4], [4, 0, -4]), Uint32Array.of(0, 1, 2));
    const pairs: [RAPIER.ColliderDesc, RAPIER.ColliderDesc][] = [
      [Desc.cuboid(4, 0.1, 4), Desc.convexHull(points(...corners)) ?? assert.fail("it is flat")],
      [field, this.box()],
      [mesh, Desc.capsule(0.2, 0.3).setTranslation(0, 0.1, 0)],
      [
        Desc.voxels(
          Int32Array.from(flat ? [-2, -1, -1, -1] : [-2, -1, 0, -1, -1, 0, -2, -1, -1, -1, -1, -1]),
          vector(1, 1, 1),
        ),
        this.ball(),
      ],
      [Desc.cuboid(4, 0.1, 4).setCollisionGroups(0x0001_0001), this.ball().setCollisionGroups(0x0002_0002)],
    ];
    pairs.forEach(([ground, shape], place) => {
      this.world.createCollider(ground.setTranslation(place * 20, 0, 0));
      const desc = RigidBodyDesc.dynamic()
        .setTranslation(place * 20 - 1, 2, 0)
        .setLinearDamping(0.2);
      this.named.set(`dropped "${place}"`, add(this.world, desc.lockRotations(), shape));
    });
    const post = this.fixed(0, 20, this.ball(0.1));
    const [wheel, bob, weight] = [
      this.moving(2, 20, 0),
      this.moving(-3, 20, 0, this.ball()),
      this.moving(0, 16, 0),
    ];
    this.hinge(post, vector(0, 0, 0), wheel, vector(-2, 0, 0)).configureMotorVelocity(0.5, 500);
    this.world.createImpulseJoint(JointData.rope(3, vector(0, 0, 0), vector(0, 0, 0)), post, bob, true);
    this.world.createImpulseJoint(
      JointData.spring(4, 30, 2, vector(0, 0, 0), vector(0, 0, 0)),
      post,
      weight,
      true,
    );
    bob.collider(0).setSensor(true);
    Object.entries({ wheel, bob, weight }).forEach(([name, body]) => this.named.set(name, body));
  }

  places(): Places {
    const present = [...this.named].filter(([, body]) => this.world.getRigidBody(body.handle) === body);
    return Object.fromEntries(
      present.map(([name, body]) => [name, [body.translation().x, body.translation().y]]),
    );
  }

  /** Fails unless each named body is about where `places` has it. */
  assertNear(places: Places | undefined, within: number): void {
    for (const [name, place] of Object.entries(this.places()))
      place.forEach((part, axis) => near(places?.[name][axis] ?? NaN, part, within, name));
  }
}

for (const build of DIMENSIONS) {
  test(`${build.name}: a recording is watched as it happened, and simulates again with the game's changes`, async () => {
    const yard = new Yard(build);
    const { ticker, world, rapier, named } = yard;
    const queue = new rapier.EventQueue(true);
    const lift = add(
      world,
      rapier.RigidBodyDesc.kinematicPositionBased().setTranslation(0, 40, 0),
      yard.box(2, 0.2),
    );
    const trapdoor = yard.fixed(
      30,
      40,
      yard.box(2, 0.2).setActiveHooks(rapier.ActiveHooks.FILTER_CONTACT_PAIRS),
    );
    named
      .set("lift", lift)
      .set("rider", yard.moving(0, 40.7, 0))
      .set("victim", yard.moving(30, 40.7, 0));
    named.set("trapdoor", trapdoor).set("doomed", yard.moving(-30, 9, 0));
    const hooks = {
      filterContactPair: () => (ticker.ticks < 25 ? rapier.SolverFlags.COMPUTE_IMPULSE : null),
      filterIntersectionPair: () => true,
    };
    for (let tick = 0; tick < 5; tick++) ticker.tick(queue, hooks);

    const [recorder, happened] = [new FlightRecorder(ticker, 1), new Map<number, Places>()];
    named.forEach((body, name) => recorder.name(body, name));
    for (let tick = 6; tick <= 90; tick++) {
      lift.setNextKinematicTranslation(vector(0, 40 + (tick - 5) / 60, 0));
      if (tick === 20) named.get("weight")?.applyImpulse(vector(2, 0, 0), true);
      if (tick === 30) world.removeRigidBody(named.get("doomed") ?? lift);
      if (tick === 40) {
        const rocket = yard.moving(-50, 9, 3);
        rocket.addForce(vector(0, 12, 0), true);
        named.set("rocket", rocket);
        recorder.name(rocket, "rocket");
      }
      if (tick === 50) named.get("rocket")?.setTranslation(vector(-70, 0, 0), true);
      ticker.tick(queue, hooks);
      happened.set(tick, yard.places());
    }
    const bytes = await bytesOf(recorder);
    const watched = traced("game.twr", bytes, "replay --watch");
    assert.deepEqual([...watched.keys()], [5, ...happened.keys()]);
    for (const [tick, places] of happened) {
      const own = Object.entries(watched.get(tick) ?? {}).filter(([name]) => named.has(name));
      assert.deepEqual(Object.fromEntries(own), places, `tick ${tick}`);
    }
    yard.assertNear(traced("game.twr", bytes, "replay").get(90), 0.05);
    const verdict = call("game.twr", bytes, "replay").out;
    assert.match(verdict, /for JavaScript/);
    assert.doesNotMatch(verdict, /diverges at tick 5\b|tickwright \d/);
    assert.match(call("game.twr", bytes, "doctor --no-proofs").out, /85 ticks at 60 Hz/);
  });

  test(`${build.name}: it keeps the end, without the ticks that were rolled back`, async () => {
    const yard = new Yard(build);
    const [{ ticker, world, named }, recorder] = [yard, new FlightRecorder(yard.ticker, 0.5)];
    named.forEach((body, name) => recorder.name(body, name));
    for (let round = 0; round < 20; round++) {
      ticker.tick();
      const snapshot = ticker.save();
      yard.moving(-9, 9, 9);
      world.removeRigidBody(named.get("bob") ?? assert.fail("there is no bob"));
      named.get("weight")?.applyImpulse(vector(50, 0, 0), true);
      for (let tick = 0; tick < 3; tick++) ticker.tick();
      ticker.rollBack(snapshot);
      for (let tick = 0; tick < 5; tick++) ticker.tick();
    }
    const bytes = await bytesOf(recorder);
    const [watched, again] = ["replay --watch", "replay"].map((words) => traced("end.twr", bytes, words));
    assert.ok(watched.size > 30 && watched.size <= 47, `${watched.size} ticks`);
    assert.equal(Object.keys(watched.get(120) ?? {}).length, world.bodies.len());
    yard.assertNear(watched.get(120), 0);
    yard.assertNear(again.get(120), 0.05);
  });

  test(`${build.name}: a captured world runs on in the command as it does here`, () => {
    const yard = new Yard(build);
    for (let tick = 0; tick < 10; tick++) yard.ticker.tick();
    yard.moving(-40, 0, 0).setEnabled(false);
    const names = new Map([...yard.named].map(([name, body]) => [body, name]));
    const { toml, warnings } = capture(yard.ticker, { name: (body) => names.get(body) });
    assert.match(warnings.join(), /^bodies that are disabled.* `body\d+`$/);
    for (let tick = 0; tick < 80; tick++) yard.ticker.tick();
    yard.assertNear(traced("moment.toml", toml, "run --ticks 80").get(80), 0.05);
  });
}

test("a long recording has keyframes, and a tick that threw is in it", async () => {
  const stage = new Stage(DIMENSIONS[0]);
  const [ball, recorder] = [stage.moving(0, 0, 1, stage.ball()), new FlightRecorder(stage.ticker, 30)];
  recorder.name(ball, "ball");
  for (let tick = 0; tick < 700; tick++) stage.ticker.tick();
  stage.world.physicsPipeline.raw.step = () => assert.fail("the engine's own fault");
  assert.throws(() => stage.ticker.tick(), /own fault/);
  const bytes = await bytesOf(recorder);
  near(traced("long.twr", bytes, "replay --from 690").get(700)?.ball[0] ?? NaN, 700 / 60, 1e-3);
  assert.match(call("long.twr", bytes, "replay --watch").out, /tick 701 began and never ended/);
});

test("the recorder refuses what is wrong, changes no tick, and is in no other entry point", () => {
  const [plain, recorded] = [new Yard(DIMENSIONS[0]), new Yard(DIMENSIONS[0])];
  for (const seconds of [0, NaN, 1e9])
    assert.throws(() => new FlightRecorder(plain.ticker, seconds), /seconds must be/);
  const recorder = new FlightRecorder(recorded.ticker, 1);
  assert.throws(() => new FlightRecorder(recorded.ticker, 1), /already/);
  assert.equal(recorder.clip(), undefined);
  for (let tick = 1; tick <= 60; tick++) {
    for (const { ticker } of [plain, recorded]) ticker.tick();
    capture(recorded.ticker);
    if (tick === 40) recorder.stop();
  }
  assert.deepEqual([recorded.places(), recorder.clip()?.lastTick], [plain.places(), 40]);
  for (const entry of ["api", "core", "ticker"])
    assert.doesNotMatch(readFileSync(`dist/${entry}.js`, "utf8"), /recorder\//);
});
