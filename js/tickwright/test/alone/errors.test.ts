import assert from "node:assert/strict";
import { test } from "node:test";
import RAPIER2 from "@dimforge/rapier2d-compat";
import RAPIER from "@dimforge/rapier3d-compat";
import { applyPose, doctor, init, Layers, stateHash, syncTest, Ticker, TickwrightError } from "tickwright";

await RAPIER.init();

function refuses(call: () => unknown, message: RegExp): void {
  assert.throws(call, (error) => error instanceof TickwrightError && message.test(error.message));
}

/** What a caller with no types might pass. */
const wrong = (value: unknown) => value as never;

function game() {
  const world = new RAPIER.World({ x: 0, y: -10, z: 0 });
  const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic());
  world.createCollider(RAPIER.ColliderDesc.ball(1), body);
  return { world, body, ticker: new Ticker(RAPIER, world) };
}

test("a call before init says to await it, and a failed init can be tried again", async () => {
  refuses(game, /await init\(\)/);
  await assert.rejects(init("no-such-file.wasm"), /could not load no-such-file.wasm.*planner.wasm/);
  await assert.rejects(init(new Uint8Array(9)), /could not load/);
  await assert.rejects(init(wrong(RAPIER)), /the argument of init/);
  await Promise.all([init(), init()]);
  assert.equal(game().ticker.tick().tick, 1);
});

test("a wrong module or world is named", async () => {
  const { world } = game();
  refuses(() => new Ticker(wrong(world), wrong(undefined)), /new Ticker\(RAPIER, world\)/);
  refuses(() => new Ticker(RAPIER, wrong({})), /world must be a rapier.js World/);
  refuses(
    () => new Ticker({ World: RAPIER.World, version: () => "0.19.2" }, world),
    /0.21, and this is 0.19.2: install/,
  );
  refuses(() => new Ticker(RAPIER2, world), /await RAPIER.init\(\)/);
  await RAPIER2.init();
  refuses(() => new Ticker(RAPIER2, world), /another build/);
});

test("a wrong argument is named, and changes nothing", () => {
  const { world, body, ticker } = game();
  const [hash, { settings }] = [stateHash(world), ticker];
  refuses(() => ticker.setSettings({ policy: "fixed:0" }), /policy must be .* not "fixed:0"/);
  refuses(() => ticker.setSettings({ policy: "plain", tolerance: NaN }), /tolerance must be .* not NaN/);
  refuses(() => ticker.setSettings({ maxSteps: 1 }), /maxSteps must be a whole number from 2/);
  refuses(() => ticker.setSettings(wrong({ tolerence: 1 })), /no key "tolerence": use policy, tolerance/);
  refuses(() => ticker.setBodySettings(body, { ccd: wrong(true) }), /ccd must be/);
  refuses(() => ticker.advance(wrong("0.1")), /seconds must be/);
  refuses(() => ticker.advance(1, wrong(5)), /onTick must be a function/);
  refuses(() => ticker.tick(wrong(1 / 60)), /eventQueue must be/);
  refuses(() => ticker.tick(undefined, wrong({})), /only with an event queue/);
  refuses(() => ticker.pose(wrong(body.handle)), /must be a rapier.js RigidBody/);
  refuses(() => ticker.pose(game().body), /not in the ticker's world/);
  refuses(() => ticker.restore(game().ticker.save()), /this ticker's save/);
  refuses(() => (ticker.timeScale = -1), /timeScale must be/);
  refuses(() => ticker.advance(1, () => ticker.tick()), /from inside a tick/);
  refuses(() => applyPose(wrong(null), ticker.pose(body)), /three.js Object3D/);
  refuses(() => doctor(ticker, { silence: [wrong("all")] }), /one of not-finite/);
  refuses(() => syncTest(wrong(world)), /ticker must be a Ticker/);
  refuses(() => new Layers(Array.from({ length: 17 }, (_, index) => `layer ${index}`)), /17th layer/);
  refuses(() => new Layers(["a", "a"]), /two layers are named "a"/);
  refuses(() => new Layers(["a"]).groups(wrong("b")), /no layer is named "b"/);
  world.timestep = -1;
  refuses(() => ticker.tick(), /world.timestep must be/);
  assert.deepEqual([stateHash(world), ticker.settings, ticker.ticks], [hash, settings, 0]);
});

test("a freed world or ticker is named", () => {
  const { world, body, ticker } = game();
  world.free();
  for (const call of [
    () => ticker.tick(),
    () => ticker.advance(1),
    () => ticker.pose(body),
    () => ticker.save(),
    () => stateHash(world),
    () => new Ticker(RAPIER, world),
  ]) {
    refuses(call, /world has been freed/);
  }
  ticker.free();
  ticker.free();
  refuses(() => ticker.tick(), /ticker has been freed/);
});
