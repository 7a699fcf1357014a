// A body on flush pieces moves as it would on one slab, and what is not flush still stops it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { type Settings, stateHash, Ticker } from "tickwright";
import { examine, weld } from "tickwright/doctor";
import { block, type Dimensions, FLOORS, rapierOf, sheet } from "./support/floors.js";
import { RAPIER } from "./support/rapier.js";

type Desc = RAPIER.ColliderDesc;
const ON_ITS_SIDE = { x: Math.SQRT1_2, y: 0, z: 0, w: Math.SQRT1_2 };

interface Mover {
  readonly desc: (dimensions: Dimensions) => Desc;
  readonly height: number;
  readonly rolls?: boolean;
  readonly isUpright?: boolean;
}

const crate: Mover = { desc: (dimensions) => block(dimensions, 0.4).setFriction(0), height: 0.4 };
const MOVERS = {
  crate,
  player: { ...crate, isUpright: true },
  capsule: {
    desc: (d) => rapierOf(d).ColliderDesc.capsule(0.5, 0.3).setFriction(0),
    height: 0.8,
    isUpright: true,
  },
  ball: { desc: (d) => rapierOf(d).ColliderDesc.ball(0.25), height: 0.25, rolls: true },
} satisfies Record<string, Mover>;

function course(
  dimensions: Dimensions,
  floor: Desc[],
  mover: Mover,
  speed: number,
  settings: Partial<Settings> = {},
  x = -0.37,
) {
  const rapier = rapierOf(dimensions);
  const world = new rapier.World({ x: 0, y: -9.81, z: 0 });
  const level = floor.map((piece) =>
    world.createCollider(piece.setFrictionCombineRule(rapier.CoefficientCombineRule.Min)),
  );
  const desc = rapier.RigidBodyDesc.dynamic().setTranslation(x, mover.height, 0.1).setLinvel(speed, 0, 0);
  const spin = mover.rolls ? -speed / mover.height : 0;
  desc.setAngvel((dimensions === 3 ? { x: 0, y: 0, z: spin } : spin) as RAPIER.Vector);
  const body = world.createRigidBody(mover.isUpright ? desc.lockRotations() : desc);
  world.createCollider(mover.desc(dimensions), body);
  const ticker = new Ticker(rapier, world, settings);
  const ride = (...callbacks: Parameters<typeof ticker.tick>) => {
    const heights = Array.from({ length: 60 * Math.min(2.5, 12 / speed) }, () => {
      const isCut = ticker.tick(...callbacks).steps > 1;
      return [body.translation().y - mover.height, +isCut];
    });
    const [highest, lowest] = [Math.max, Math.min].map((pick) => pick(...heights.map(([height]) => height)));
    const cuts = heights.filter(([, isCut]) => isCut).length;
    return { highest, lowest, cuts, x: body.translation().x, kept: body.linvel().x / speed };
  };
  return { rapier, world, level, body, ticker, ride };
}

for (const dimensions of [2, 3] as const) {
  test(`${dimensions}D: every kind of body crosses every kind of seam as it crosses a slab`, () => {
    // rapier.js has no flag for a 2D height field.
    const floors = Object.entries(FLOORS).filter(([name]) => dimensions === 3 || name !== "field");
    for (const [what, mover] of Object.entries(MOVERS)) {
      for (const speed of [0.5, 3, 10]) {
        const slab = course(dimensions, FLOORS.slab(dimensions), mover, speed).ride();
        for (const [name, floor] of floors) {
          const ride = course(dimensions, floor(dimensions), mover, speed).ride();
          const isAlike =
            ride.highest < 0.003 && ride.lowest > slab.lowest - 0.003 && ride.kept > 0.98 && ride.cuts === 0;
          assert.ok(isAlike, `${what} on ${name} at ${speed}: ${JSON.stringify(ride)}`);
        }
      }
    }
  });

  test(`${dimensions}D: a box whose front is exactly at a seam is not thrown back later`, () => {
    const ride = course(dimensions, FLOORS.tiles(dimensions), MOVERS.player, 3, {}, 0.6).ride();
    assert.ok(ride.kept > 0.99 && ride.lowest > -0.003, JSON.stringify(ride));
  });

  test(`${dimensions}D: with smoothSeams off, or under plain, the level and its ghosts are left as they are`, () => {
    for (const settings of [{ smoothSeams: false }, { policy: "plain" } as const]) {
      for (const floor of [FLOORS.tiles, FLOORS.compound]) {
        assert.ok(course(dimensions, floor(dimensions), MOVERS.player, 0.5, settings).ride().kept < 0.1);
      }
    }
  });

  test(`${dimensions}D: a step stops a box unless it is too low to be meant`, () => {
    for (const [height, stops] of [
      [0.001, false],
      [0.004, true],
      [0.15, true],
    ] as const) {
      const floor = FLOORS.tiles(dimensions);
      for (const { translation } of floor) if (translation.x > 2) translation.y += height;
      const ride = course(dimensions, floor, MOVERS.player, 2).ride();
      assert.equal(ride.x < 1.7, stops, `${height}: ${JSON.stringify(ride)}`);
    }
  });

  test(`${dimensions}D: a ball drops into a real gap`, () => {
    const floor = FLOORS.tiles(dimensions);
    for (const { translation } of floor) if (translation.x > 1) translation.x += 0.3;
    assert.ok(course(dimensions, floor, MOVERS.ball, 0.8).ride().lowest < -0.04);
  });

  test(`${dimensions}D: the game's hook is asked only about what asks for it, and colliders keep their flags`, () => {
    const { rapier, level, body, ride } = course(dimensions, FLOORS.tiles(dimensions), MOVERS.player, 2);
    const hole = level.filter((tile) => tile.translation().x > 3);
    for (const tile of hole) tile.setActiveHooks(rapier.ActiveHooks.FILTER_CONTACT_PAIRS);
    const strangers: number[] = [];
    const filterContactPair = (a: number, b: number) => {
      if (!hole.some(({ handle }) => handle === a || handle === b)) strangers.push(a);
      return null;
    };
    const { x, lowest } = ride(new rapier.EventQueue(true), {
      filterContactPair,
      filterIntersectionPair: () => true,
    });
    assert.ok(x > 4.5 && lowest < -0.5, `${x}, ${lowest}`);
    assert.deepEqual(strangers, []);
    assert.equal(body.collider(0).activeHooks(), 0);
  });

  test(`${dimensions}D: a game's hooks that nothing asks for change nothing on a seam`, () => {
    const hooks = { filterContactPair: () => null, filterIntersectionPair: () => false };
    for (const speed of [2, 30]) {
      const [plain, hooked] = [0, 1].map(() =>
        course(dimensions, FLOORS.tiles(dimensions), MOVERS.player, speed),
      );
      assert.deepEqual(hooked.ride(new hooked.rapier.EventQueue(true), hooks), plain.ride());
      // It throws if a hook has asked rapier.js anything in the middle of a step.
      hooked.world.free();
    }
  });

  test(`${dimensions}D: a rollback to before the first tick, and a world from bytes, give the same bits`, () => {
    for (const floor of [FLOORS.tiles, FLOORS.compound, FLOORS.mesh]) {
      const { rapier, world, ticker } = course(dimensions, floor(dimensions), MOVERS.ball, 3);
      const run = (one: typeof ticker, ticks: number) => Array.from({ length: ticks }, () => one.tick());
      const start = ticker.save();
      run(ticker, 20);
      const joiner = rapier.World.restoreSnapshot(world.takeSnapshot());
      run(ticker, 40);
      const hash = stateHash(world);
      ticker.restore(start);
      run(ticker, 60);
      run(new Ticker(rapier, joiner), 40);
      assert.deepEqual([stateHash(world), stateHash(joiner)], [hash, hash]);
    }
  });

  test(`${dimensions}D: ground that streams in has no seams`, () => {
    const { world, body, ticker } = course(
      dimensions,
      [block(dimensions, 1, { x: -1, y: -1, z: 0 })],
      MOVERS.ball,
      3,
    );
    ticker.tick();
    world.createCollider(sheet(dimensions).setTranslation(2, 0, 0));
    for (let tick = 0; tick < 150; tick++) {
      ticker.tick();
      assert.ok(Math.abs(body.translation().y - 0.25) < 0.004, `tick ${tick}`);
    }
  });
}

test("a wheel with a rounded rim stays down on a mesh and a height field", () => {
  const desc = () => RAPIER.ColliderDesc.roundCylinder(0.1, 0.32, 0.03).setRotation(ON_ITS_SIDE);
  for (const floor of [FLOORS.tiles, FLOORS.mesh, FLOORS.field]) {
    const ride = course(3, floor(3), { desc, height: 0.35, rolls: true }, 12).ride();
    assert.ok(ride.highest < 0.003 && ride.kept > 0.98, JSON.stringify(ride));
  }
});

test("the rim of a small open mesh still stops what hits it", () => {
  const plate = sheet(3, [{ x: 2.5, y: 0, z: 0 }]).setTranslation(0, 0.22, 0);
  const ride = course(3, [...FLOORS.slab(3), plate], MOVERS.ball, 2).ride();
  assert.ok(ride.x < 1.8 && ride.highest < 0.05, JSON.stringify(ride));
});

function seamsOf({ ticker }: ReturnType<typeof course>): string[] {
  const found = examine(ticker, { seconds: 1.5, prove: false }).filter(({ rule }) => rule === "seam");
  return found.map(({ message, fix }) => `${message}: ${fix}`);
}

test("the doctor names the seams that are left, and weld cures them", () => {
  const narrow = () => [
    sheet(
      3,
      [-0.5, 0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5, 9.5, 10.5, 11.5, 12.5].map((x) => ({
        x,
        y: 0,
        z: 0,
      })),
    ),
  ];
  for (const [dimensions, floor] of [
    [2, () => FLOORS.field(2)],
    [3, narrow],
  ] as const) {
    const scene = course(dimensions, floor(), MOVERS.ball, 6);
    assert.match(seamsOf(scene).join(), /at a seam within .*: call weld/);
    assert.ok(weld(scene.rapier, scene.world, scene.level[0]));
    assert.ok(!weld(scene.rapier, scene.world, scene.level[0]));
    assert.deepEqual(seamsOf(scene), []);
    assert.ok(scene.ride().highest < 0.003);
    assert.throws(() => weld(scene.rapier, scene.world, { handle: 0 }), /collider/);
  }
  const wheel = {
    desc: () => RAPIER.ColliderDesc.cylinder(0.125, 0.35).setRotation(ON_ITS_SIDE),
    height: 0.35,
    rolls: true,
  };
  assert.match(seamsOf(course(3, FLOORS.slab(3), wheel, 10)).join(), /roundCylinder/);
  assert.match(
    seamsOf(course(3, FLOORS.tiles(3), MOVERS.ball, 6, { policy: "plain" })).join(),
    /between .*"local"/,
  );
});

test("the doctor names a lip, and takes no kerb, gap or flush floor for one", () => {
  for (const dimensions of [2, 3] as const) {
    const found = (dx: number, dy: number, mover: Mover) => {
      const floor = FLOORS.tiles(dimensions);
      for (const { translation: at } of floor) if (at.x > 1) [at.x, at.y] = [at.x + dx, at.y + dy];
      return seamsOf(course(dimensions, floor, mover, 2));
    };
    assert.match(found(0, 0.005, MOVERS.player).join(), /lip of 5(\.0+)? mm/);
    for (const mover of [MOVERS.player, MOVERS.ball])
      assert.deepEqual([found(0, 0, mover), found(0, 0.1, mover), found(0.3, 0, mover)].flat(), []);
  }
});
