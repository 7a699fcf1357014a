import assert from "node:assert/strict";
import { mock, test } from "node:test";

// Neither module gives out its memory, so both are seen as they are made.
const instantiate = mock.method(WebAssembly, "instantiate");
const { add, addGround, along, ColliderDesc, cube, space } = await import("./support/scenes.js");
const made = await Promise.all(
  instantiate.mock.calls.map(
    ({ result }) => result as Promise<WebAssembly.Instance | WebAssembly.WebAssemblyInstantiatedSource>,
  ),
);
// Node's own HTTP parser is WebAssembly too.
const memories = made
  .map((one) => ("instance" in one ? one.instance : one).exports)
  .filter((exports) => !("llhttp_init" in exports))
  .map(({ memory }) => memory as WebAssembly.Memory);
const sizes = () => memories.map(({ buffer }) => buffer.byteLength);

test("100,000 ticks with crashes, spawns and rollbacks grow neither module's memory", () => {
  const { world, ticker } = space({}, 9.81);
  addGround(world);
  world.createCollider(cube(1).setSensor(true));
  let cutTicks = 0;
  // The loop never yields, so the garbage collector can't free anything that was left for it.
  const play = (ticks: number) => {
    for (let round = 0; round < ticks / 100; round++) {
      const cars = [-1, 1].map((side) =>
        add(
          world,
          along(0, -side * 25).setTranslation(side * 4, 0.5, side * 0.3),
          ColliderDesc.cuboid(1, 0.5, 0.5),
        ),
      );
      for (let tick = 0; tick < 100; tick++) {
        cutTicks += Number(ticker.advance(1 / 60).reports[0].steps > 1);
        ticker.pose(cars[0]);
      }
      ticker.restore(ticker.save());
      for (const car of cars) world.removeRigidBody(car);
    }
  };
  play(2000);
  const before = sizes();
  play(100_000);
  assert.equal(before.length, 2);
  assert.ok(cutTicks >= 1000);
  assert.deepEqual(sizes(), before);
});
