import assert from "node:assert/strict";
import { mock, test } from "node:test";

// Neither module gives out its memory, so both are seen as they are made.
const instantiate = mock.method(WebAssembly, "instantiate");
const { add, addGround, along, ColliderDesc, cube, space, vector } = await import("../support/scenes.js");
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

function yard() {
  const { world, ticker } = space({}, 9.81);
  addGround(world);
  world.createCollider(cube(1).setSensor(true));
  return { world, ticker };
}

const SIDES = [-1, 1];
const car = () => ColliderDesc.cuboid(1, 0.5, 0.5);

// These loops never yield, so the garbage collector can't free anything that was left for it.

test("100,000 ticks with crashes and rollbacks grow neither module's memory", () => {
  const { world, ticker } = yard();
  const cars = SIDES.map(() => add(world, along(0), car()));
  let cutTicks = 0;
  const play = (ticks: number) => {
    for (let round = 0; round < ticks / 100; round++) {
      SIDES.forEach((side, index) => {
        cars[index].setTranslation(vector(side * 4, 0.5, side * 0.3), true);
        cars[index].setRotation({ x: 0, y: 0, z: 0, w: 1 }, true);
        cars[index].setLinvel(vector(side * -25, 0, 0), true);
        cars[index].setAngvel(vector(0, 0, 0), true);
      });
      for (let tick = 0; tick < 100; tick++) {
        cutTicks += Number(ticker.advance(1 / 60).reports[0].steps > 1);
        ticker.pose(cars[0]);
      }
      ticker.restore(ticker.save());
    }
  };
  play(2000);
  const before = sizes();
  play(100_000);
  assert.equal(before.length, 2);
  assert.ok(cutTicks >= 1000);
  assert.deepEqual(sizes(), before);
});

// By itself, rapier.js keeps some bytes for each body that is removed.
test("spawns and removals grow the planner not at all, and the world no more than under world.step()", () => {
  const [own, bare] = [yard(), yard()];
  const growth = ({ world }: typeof own, step: () => unknown, rounds: number) => {
    const before = world.takeSnapshot().length;
    for (let round = 0; round < rounds; round++) {
      const cars = SIDES.map((side) =>
        add(world, along(0, side * -25).setTranslation(side * 1.5, 0.5, 0), car()),
      );
      for (let tick = 0; tick < 3; tick++) step();
      for (const body of cars) world.removeRigidBody(body);
    }
    return world.takeSnapshot().length - before;
  };
  const play = (rounds: number) => [
    growth(own, () => own.ticker.tick(), rounds),
    growth(bare, () => bare.world.step(), rounds),
  ];
  play(20);
  const [, planner] = sizes();
  const [ticked, stepped] = play(1000);
  assert.ok(ticked <= stepped, `${ticked} bytes against ${stepped}`);
  assert.equal(sizes()[1], planner);
});
