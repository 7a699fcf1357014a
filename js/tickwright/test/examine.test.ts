import assert from "node:assert/strict";
import { test } from "node:test";
import { doctor, stateHash, Ticker, TickwrightError } from "tickwright";
import { applyFix, type Diagnosis, examine, type Fix } from "tickwright/doctor";
import { RAPIER, worldOf } from "./support/rapier.js";
import { add, run, vector } from "./support/scenes.js";
import { DIMENSIONS, GRAVITY, Stage } from "./support/stage.js";
import * as symptoms from "./support/symptoms.js";
import { town } from "./support/traffic.js";

const [SOLID, FLAT] = DIMENSIONS;
const name = (body: RAPIER.RigidBody) => String(body.userData);
const rulesOf = (found: readonly { rule: string }[]) => [...new Set(found.map(({ rule }) => rule))];

interface Case {
  readonly rule: Diagnosis["rule"];
  readonly builds: typeof DIMENSIONS;
  readonly scene: (stage: Stage) => symptoms.Complaint;
  /** The complaint's figure is over this without the fix, and under it with it. */
  readonly limit: number;
  readonly seconds: number;
  readonly code: RegExp;
}

const ITERATIONS = /^\w+\.setAdditionalSolverIterations\(\d+\);$/;
const POLICY = /^ticker\.setSettings\({ policy: "local" }\);$/;

// prettier-ignore
const CASES: readonly Case[] = [
  { rule: "joint-bend", builds: [SOLID], scene: symptoms.weldedPost, limit: 0.02, seconds: 1, code: ITERATIONS },
  { rule: "joint-stretch", builds: DIMENSIONS, scene: (stage) => symptoms.loadedChain(stage, 5, 200), limit: 0.02, seconds: 1.5, code: ITERATIONS },
  { rule: "sinking-stack", builds: DIMENSIONS, scene: symptoms.heavyOnLight, limit: 0.02, seconds: 2, code: /^light\.setAdditionalMass\(\d+, true\);$/ },
  { rule: "spin-loss", builds: [SOLID], scene: symptoms.freePlank, limit: 0.05, seconds: 5, code: ITERATIONS },
  { rule: "sleeps-too-soon", builds: [FLAT], scene: symptoms.discOnSlope, limit: 0.1, seconds: 4, code: /^discDesc\.setCanSleep\(false\);/ },
  { rule: "spin-cap", builds: [SOLID], scene: symptoms.drivenWheels, limit: 0.03, seconds: 3, code: /^world\.timestep = 1 \/ 120;$/ },
  { rule: "speed-cap", builds: DIMENSIONS, scene: symptoms.railgunShot, limit: 0.01, seconds: 0.5, code: /key: "maxSpeed", value: 4000/ },
  { rule: "deep-overlap", builds: DIMENSIONS, scene: (stage) => symptoms.plainHeadOn(stage, 14), limit: 0.02, seconds: 0.5, code: POLICY },
  { rule: "tunnelling", builds: DIMENSIONS, scene: (stage) => symptoms.plainHeadOn(stage, 50), limit: 0.02, seconds: 0.5, code: POLICY },
];

for (const { rule, builds, scene, limit, seconds, code } of CASES) {
  for (const build of builds) {
    test(`${build.name}: ${rule} is found, and its proved fix cures the game's own world`, () => {
      const without = scene(new Stage(build, {}, GRAVITY))();
      const stage = new Stage(build, {}, GRAVITY);
      const complaint = scene(stage);
      const found = examine(stage.ticker, { seconds, name });
      const { proof } = found.find((finding) => finding.rule === rule) ?? assert.fail(rulesOf(found).join());
      assert.ok(proof && proof.after < proof.before / 2 && proof.cost > 0);
      assert.match(proof.code, code);
      for (const fix of proof.fixes) applyFix(stage.ticker, fix);
      assert.deepEqual(
        examine(stage.ticker, { seconds }).filter(({ severity }) => severity !== "note"),
        [],
      );
      const fixed = complaint();
      assert.ok(without > limit && fixed < limit, `${without} without the fix, and ${fixed} with it`);
    });
  }
}

test("a car that leans gets one setting of one body, for all its findings, and its cost", () => {
  const stage = new Stage(SOLID, {}, GRAVITY);
  const lean = symptoms.steeredCar(stage);
  const found = examine(stage.ticker, { seconds: 1.5, name });
  const fixes = new Set(found.flatMap(({ proof }) => proof?.fixes ?? []));
  assert.deepEqual(
    [...fixes].map(({ body, key }) => [body?.userData, key]),
    [["chassis", "additionalSolverIterations"]],
  );
  assert.ok(found.every(({ proof }) => proof && proof.cost > 1.5));
  for (const fix of fixes) applyFix(stage.ticker, fix);
  assert.ok(lean() < 1);
});

test("a fix is marked as not proved if it was not tried, or if no setting cures the fault", () => {
  const stage = new Stage(FLAT, {}, GRAVITY);
  const body = symptoms.named(stage, "shaken", vector(0, 0, 0), stage.box());
  const onTick = (copy: RAPIER.World, time: number) =>
    copy
      .getRigidBody(body.handle)
      .setLinvel(vector(Math.round(time * 60) % 2 ? 1 : -1, GRAVITY / 120, 0), true);
  const shot = new Stage(FLAT);
  symptoms.railgunShot(shot);
  const found = [
    ...examine(stage.ticker, { seconds: 2, onTick }),
    ...examine(shot.ticker, { seconds: 1, prove: false }),
  ];
  assert.deepEqual(rulesOf(found), ["jitter", "speed-cap"]);
  assert.ok(found.every(({ proof, fix }) => !proof && fix.endsWith("(not proved)")));
  assert.deepEqual(examine(shot.ticker, { seconds: 1, silence: ["speed-cap"] }), []);
});

test("a load that passes is no mass-ratio, and one that stays is", () => {
  const [passing, staying] = [1.5, 0].map((speed) => {
    const stage = new Stage(FLAT, {}, GRAVITY);
    symptoms.ground(stage);
    stage.moving(0, 0.25, 0, stage.box(0.25));
    stage.moving(0, 0.6, speed, stage.box(0.1).setMass(20).setFriction(0));
    assert.deepEqual(rulesOf(doctor(stage.ticker)), ["mass-ratio"]);
    return rulesOf(examine(stage.ticker, { seconds: 2 }));
  });
  assert.deepEqual([passing, staying], [[], ["mass-ratio"]]);
});

test("a capped crash that sinks in is cured by a setting", () => {
  const stage = new Stage(SOLID, { maxSteps: 2 });
  const [, a, b] = [-2.55, 2.55, 6.6].map((x) => stage.moving(x, 0, x < 0 ? 100 : 0, stage.box(2, 1)));
  const [{ rule, severity, value, proof }] = examine(stage.ticker, { seconds: 0.5 });
  assert.deepEqual([rule, severity, value > 0.1], ["step-cap-reached", "warning", true]);
  for (const fix of proof?.fixes ?? []) applyFix(stage.ticker, fix);
  assert.ok(symptoms.worstOver(stage, 0.5, () => 4 - b.translation().x + a.translation().x) < 0.02);
});

test("a fix that breaks another rule is not given", () => {
  // The game's push is the same in each tick, so with shorter ticks the rocket reaches the cap on speed.
  const [harmless, harmful] = [0, 3].map((push) => {
    const stage = new Stage(FLAT);
    const [saw, rocket] = [0, 9].map((y) => stage.moving(0, y, 0));
    const onTick = (copy: RAPIER.World) => {
      copy.getRigidBody(saw.handle).setAngvel(80 as never, true);
      copy.getRigidBody(rocket.handle).applyImpulse(vector(push, 0, 0), true);
    };
    return examine(stage.ticker, { seconds: 2, onTick }).map(({ rule, proof }) => [rule, proof?.code]);
  });
  assert.deepEqual(
    [harmless, harmful],
    [[["spin-cap", "world.timestep = 1 / 120;"]], [["spin-cap", undefined]]],
  );
});

test("a sound town is clean, and a world goes on with the same bits and events after it was examined", () => {
  const [seen, unseen] = [true, false].map((look) => {
    const ticker = new Ticker(RAPIER, worldOf(town(9, 1)).world);
    const first = run(ticker, 5);
    if (look) assert.deepEqual(examine(ticker, { seconds: 2 }), []);
    return [
      stateHash(ticker.world),
      [...first, ...run(ticker, 30)].map(({ events }) => events.length),
      stateHash(ticker.world),
    ];
  });
  assert.deepEqual(seen, unseen);
});

test("trying fixes leaves none of them in the game's world", () => {
  const stage = new Stage(FLAT, {}, GRAVITY);
  symptoms.discOnSlope(stage);
  const before = stage.world.takeSnapshot();
  assert.ok(examine(stage.ticker, { seconds: 3 })[0].proof);
  assert.deepEqual(stage.world.takeSnapshot(), before);
});

for (const build of DIMENSIONS) {
  test(`${build.name}: the fix canSleep gives the bits of a body that was made so, and changes no other body`, () => {
    const [made, mended] = [true, false].map((isMade) => {
      const stage = new Stage(build);
      const other = stage.moving(9, 0, 0);
      const desc = stage.rapier.RigidBodyDesc.dynamic().setSoftCcdPrediction(0.5).setCanSleep(!isMade);
      const body = add(stage.world, desc, stage.box(), stage.ball());
      run(stage.ticker, 1);
      if (!isMade) applyFix(stage.ticker, { body, key: "canSleep", value: false });
      run(stage.ticker, 200);
      assert.deepEqual([body.isSleeping(), other.isSleeping(), body.softCcdPrediction()], [false, true, 0.5]);
      return stateHash(stage.world);
    });
    assert.equal(mended, made);
  });
}

test("onTick may make and remove bodies of the copy", () => {
  const stage = new Stage(FLAT, {}, GRAVITY);
  symptoms.loadedChain(stage, 2, 1);
  const onTick = (copy: RAPIER.World, time: number) => {
    if (time === 0)
      add(
        copy,
        stage.rapier.RigidBodyDesc.dynamic().setTranslation(0, 9, 0).setLinvel(900, 0, 0).setUserData("shot"),
        stage.ball(),
      );
    if (time > 0.5) for (const body of copy.bodies.getAll()) copy.removeRigidBody(body);
  };
  const [{ message, bodies }, ...others] = examine(stage.ticker, { seconds: 1, name, onTick });
  assert.match(message, /^`shot` is held at Rapier's cap/);
  assert.deepEqual([bodies, others, stage.world.bodies.len()], [[], [], 4]);
});

test("a pair that the game's hook lets through is no overlap", () => {
  const stage = new Stage(FLAT, { policy: "plain" });
  stage.world.createCollider(stage.box().setActiveHooks(stage.rapier.ActiveHooks.FILTER_CONTACT_PAIRS));
  stage.moving(-1.2, 0, 0.4);
  const hooks = { filterContactPair: () => null, filterIntersectionPair: () => true };
  assert.deepEqual(examine(stage.ticker, { seconds: 3, hooks }), []);
});

test("wrong options and wrong fixes are refused", () => {
  const { ticker, world } = new Stage(SOLID);
  for (const options of [
    { seconds: 0 },
    { prove: 1 },
    { silence: ["no"] },
    { onTick: 1 },
    { layers: [] },
    { hooks: 1 },
    { second: 1 },
  ])
    assert.throws(() => examine(ticker, options as never), TickwrightError);
  const stranger = new Stage(SOLID).moving(0, 0, 0);
  for (const fix of [
    { key: "mass", value: 1 },
    { key: "timestep", value: NaN },
    { key: "budget", value: 0 },
    { body: stranger, key: "additionalMass", value: 1 },
  ])
    assert.throws(() => applyFix(ticker, fix as Fix<RAPIER.World>), TickwrightError);
  assert.deepEqual([examine(ticker, { seconds: 0.1 }), world.timestep], [[], Math.fround(1 / 60)]);
});
