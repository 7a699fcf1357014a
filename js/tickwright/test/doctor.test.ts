import assert from "node:assert/strict";
import { test } from "node:test";
import { doctor, Layers, type Rule, stateHash, Ticker } from "tickwright";
import { RAPIER, worldOf } from "./support/rapier.js";
import { add, along, ColliderDesc, cube, RigidBodyDesc, run, space } from "./support/scenes.js";
import { town } from "./support/traffic.js";

const layers = new Layers(["level", "cars"]).collide("cars", "level");

/** Each rule's scene, with its fault or with the fix that the doctor gives. */
const SCENES: Record<Rule, (scene: ReturnType<typeof space>, faulty: boolean) => unknown> = {
  "not-finite": ({ world }, faulty) => add(world, along(0, faulty ? NaN : 1), cube()),
  scale: ({ world }, faulty) => {
    world.lengthUnit = faulty ? 1 : 50;
    add(world, along(0), cube(25));
  },
  "starts-overlapping": ({ world }, faulty) => [0, faulty ? 0.9 : 1].map((x) => add(world, along(x), cube())),
  tunnelling: ({ world, ticker }, faulty) => {
    ticker.setSettings({ policy: faulty ? "plain" : "local" });
    [-1, 1].forEach((side) => add(world, along(side * 9, -side * 50), cube(0.2)));
  },
  "needless-ccd": ({ world }, faulty) => add(world, along(0).setCcdEnabled(faulty), cube()),
  "mass-ratio": ({ world }, faulty) => {
    add(world, along(0), cube().setMass(faulty ? 1 : 50));
    add(world, RigidBodyDesc.dynamic().setTranslation(0, 1, 0), cube().setMass(500));
  },
  "one-way-layer": ({ world }, faulty) => {
    add(world, along(0), cube().setCollisionGroups(layers.groups("cars")));
    world.createCollider(
      cube()
        .setTranslation(5, 0, 0)
        .setCollisionGroups(faulty ? 0x00010001 : layers.groups("level")),
    );
  },
  "unused-layer": ({ world }, faulty) =>
    layers.names.map((name, x) =>
      add(world, along(x * 5), cube().setCollisionGroups(layers.groups(faulty ? "cars" : name))),
    ),
};

for (const [rule, build] of Object.entries(SCENES)) {
  test(`${rule} trips on its fault, and not once that is fixed`, () => {
    const [faulty, fixed] = [true, false].map((fault) => {
      const scene = space({}, 9.81);
      build(scene, fault);
      const options = rule.endsWith("layer") ? { layers } : {};
      assert.deepEqual(doctor(scene.ticker, { ...options, silence: [rule as Rule] }), []);
      return doctor(scene.ticker, options).map((finding) => finding.rule);
    });
    assert.deepEqual([faulty, fixed], [[rule], []]);
  });
}

test("a finding names its bodies, its figures and its fix", () => {
  const { world, ticker } = space();
  const bodies = ["crate", "barrel"].map((name, x) => add(world, along(x * 0.75).setUserData(name), cube()));
  const [finding] = doctor(ticker, { name: (body) => String(body.userData) });
  assert.match(
    `${finding.message}: ${finding.fix}`,
    /`crate` and `barrel` start inside each other by 0.25 m.*move them 0.25 m apart/,
  );
  assert.ok(finding.severity === "warning" && finding.bodies.every((body, side) => body === bodies[side]));
});

test("a sound town is clean, and is not changed by being looked at", () => {
  const [seen, unseen] = [true, false].map((look) => {
    const { world } = worldOf(town(9, 1));
    const ticker = new Ticker(RAPIER, world);
    run(ticker, 8, () => look && assert.deepEqual(doctor(ticker), []));
    return stateHash(world);
  });
  assert.equal(seen, unseen);
});

test("layers collide in both directions, and print as a matrix", () => {
  const own = new Layers(["level", "cars", "debris"])
    .collide("cars", "cars")
    .collide("debris", "level")
    .collide("cars", "debris");
  own.separate("debris", "cars");
  assert.equal(String(own), "           1  2  3\n 1 level   .  .  x\n 2 cars    .  x  .\n 3 debris  x  .  .");
  const stopped = (["level", "cars"] as const).map((name) => {
    const { world, ticker } = space();
    world.createCollider(ColliderDesc.cuboid(0.1, 1, 1).setCollisionGroups(own.groups(name)));
    const shard = add(world, along(-1, 50), cube(0.1).setCollisionGroups(own.groups("debris")));
    run(ticker, 3);
    return shard.translation().x < 0;
  });
  assert.deepEqual(stopped, [true, false]);
});
