// The `Predictor`'s proxies, when the server's states are few or wild.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Predictor, serverState } from "tickwright";
import { at, type Ball, Side } from "./support/online.js";
import { RAPIER } from "./support/rapier.js";

function session(balls: Ball[], lag = 0) {
  const [server, own] = [new Side(RAPIER, balls), new Side(RAPIER, balls)];
  const [bodies, queue, states] = [
    new Map(own.bodies.entries()),
    new RAPIER.EventQueue(false),
    [] as ReturnType<typeof serverState>[],
  ];
  const counts = { replays: 0, starts: 0 };
  const predictor = new Predictor(own.ticker, {
    bodies,
    player: 0,
    apply() {},
    onCorrection: () => counts.replays++,
  });
  /** Runs ticks, in which the server tells of some ids. */
  const run = (ticks: number, ids: number[], before?: () => void) => {
    for (let tick = 0; tick < ticks; tick++) {
      const input = predictor.predict(0);
      own.ticker.tick(queue);
      before?.();
      server.ticker.tick();
      states.push(serverState(server.ticker, new Map(ids.map((id) => [id, server.bodies[id]])), input));
      if (states.length > lag) predictor.receive(states[states.length - 1 - lag]);
      queue.drainCollisionEvents((...[, , started]) => (counts.starts += +started));
    }
  };
  return { server, own, bodies, predictor, counts, run };
}

test("a distant kinematic walker becomes a proxy, and costs no replay", () => {
  const { server, own, predictor, counts, run } = session(
    [
      [0, 0, 1],
      [200, 0, 0],
    ],
    6,
  );
  for (const { bodies } of [server, own])
    bodies[1].setBodyType(RAPIER.RigidBodyType.KinematicPositionBased, true);
  run(120, [0, 1], () => server.bodies[1].setNextKinematicTranslation(at(200 + server.ticker.ticks / 40, 0)));
  assert.deepEqual([predictor.isProxy(own.bodies[1]), counts.replays], [true, 0]);
  assert.ok(Math.abs(own.bodies[1].translation().x - server.bodies[1].translation().x) < 0.01);
});

test("a moving proxy that is no longer told of stops and is disabled, until it is told of again", () => {
  const { server, own, run } = session([
    [0, 0, 0],
    [100, 0, 20],
  ]);
  run(30, [0, 1]);
  run(200, [0]);
  assert.ok(own.bodies[1].translation().x < 121 && !own.bodies[1].isEnabled());
  run(2, [0, 1]);
  assert.ok(
    own.bodies[1].isEnabled() &&
      Math.abs(own.bodies[1].translation().x - server.bodies[1].translation().x) < 0.01,
  );
});

test("a far body that is never told of is a proxy, and is dynamic again once it is not tracked", () => {
  const { own, bodies, predictor, run } = session([
    [0, 0, 0],
    [100, 0, 0],
  ]);
  run(5, [0]);
  assert.ok(predictor.isProxy(own.bodies[1]));
  bodies.delete(1);
  run(1, [0]);
  assert.ok(!predictor.isProxy(own.bodies[1]) && own.bodies[1].isDynamic());
});

test("a state from far in the future does not silence the honest ones", () => {
  const { server, own, predictor, run } = session([[0, 0, 1]]);
  run(5, [0]);
  predictor.receive({ ...serverState(server.ticker, new Map(server.bodies.entries()), 5), tick: 2 ** 40 });
  server.bodies[0].applyImpulse(at(0, 6), true);
  run(10, [0]);
  assert.ok(Math.abs(own.bodies[0].translation().y - 1) < 0.001);
});

test("a crash that is replayed again and again comes into the game's queue once", () => {
  const { server, counts, run } = session(
    [
      [0, 0, 10],
      [20, 0, -10],
      [0, 10, 0],
    ],
    9,
  );
  run(120, [0, 1, 2], () => server.bodies[2].setLinvel(at(Math.sin(server.ticker.ticks / 5), 0), true));
  assert.deepEqual([counts.replays > 50, counts.starts], [true, 1]);
});
