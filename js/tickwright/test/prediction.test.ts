import assert from "node:assert/strict";
import { test } from "node:test";
import { type Correction, Predictor, serverState, type ServerState, Ticker } from "tickwright";
import type { Box } from "./support/boxes.js";
import { RAPIER, worldOf } from "./support/rapier.js";
import { vector } from "./support/scenes.js";
import { approach, CAR } from "./support/traffic.js";

/** Ticks that a message takes, each way. */
const DELAY = 4;

/** A server and one client that drives the first box, over a link that loses, doubles and reorders states. */
function session(boxes: Box[]) {
  const [server, client] = [0, 1].map(() => {
    const { world, bodies } = worldOf(boxes);
    const apply = (push: number) => bodies[0].applyImpulse(vector(0, 0, push), true);
    return {
      ticker: new Ticker(RAPIER, world),
      all: bodies,
      bodies: new Map(bodies.filter((body) => body.isDynamic()).entries()),
      apply,
    };
  });
  const corrections: Correction[] = [];
  const predictor = new Predictor(client.ticker, {
    bodies: client.bodies,
    player: 0,
    apply: client.apply,
    onCorrection: (one) => corrections.push(one),
  });
  const inputs: { number: number; push: number }[] = [];
  const states: string[] = [];
  const tick = (push: number) => {
    const arrives = states.length - DELAY;
    for (const state of arrives % 5 === 0 ? [] : [states[arrives], states[arrives], states[arrives - 2]]) {
      if (state) predictor.receive(JSON.parse(state) as ServerState);
    }
    inputs.push({ number: predictor.predict(push), push });
    const report = client.ticker.tick();
    const input = inputs.length > DELAY ? inputs.shift() : undefined;
    if (input) {
      server.apply(input.push);
      server.ticker.tick();
      states.push(JSON.stringify(serverState(server.ticker, server.bodies, input.number)));
    }
    return report;
  };
  return { server, client, predictor, corrections, tick };
}

const car = (x: number, z: number, speed = 0): Box => ({
  ...CAR,
  friction: 0.5,
  position: [x, 0.6, z],
  velocity: [0, 0, speed],
});
const ground = approach({ closing: 0 })[2];

test("a crash that only the server simulates causes no correction, and its proxies follow", () => {
  const { server, client, predictor, corrections, tick } = session([
    car(-100, 0),
    ...approach({ closing: 40, offset: 0.6, phase: 30 }),
  ]);
  for (let number = 0; number < 90; number++) tick(Math.sin(number) * 300 + 200);
  assert.deepEqual(corrections, []);
  assert.deepEqual(
    client.all.slice(0, 2).map((body) => predictor.isProxy(body)),
    [false, true],
  );
  const [truth, proxy] = [server, client].map(({ all }) => all[1]);
  assert.ok(truth.linvel().z < 15, "the server's cars have crashed");
  assert.ok(Math.abs(truth.translation().z + (truth.linvel().z * DELAY) / 60 - proxy.translation().z) < 0.05);
});

test("a shove that the client could not foresee is corrected once, and drawn without a jump", () => {
  const { server, client, predictor, corrections, tick } = session([car(0, 0), ground]);
  let [drawn, jump, leap, actual] = [0, 0, 0, 0];
  for (let number = 0; number < 90; number++) {
    if (number === 30) server.all[0].applyImpulse(vector(6000, 0, 0), true);
    tick(100);
    const [now, truly] = [predictor.pose(client.all[0]).translation.x, client.all[0].translation().x];
    [jump, leap, drawn, actual] = [Math.max(jump, now - drawn), Math.max(leap, truly - actual), now, truly];
  }
  assert.equal(corrections.length, 1);
  assert.ok(corrections[0].distance > 0.5 && corrections[0].replayed >= DELAY);
  assert.ok(leap > 0.6 && jump < 0.25, `the body leapt ${leap} m and its drawing ${jump} m`);
  assert.ok(
    Math.abs(drawn - actual) < 0.01 &&
      Math.abs(actual - server.all[0].translation().x - (5 * DELAY) / 60) < 0.001,
  );
});

test("a proxy that comes near is simulated, and the crash with it is told once", () => {
  const { server, client, predictor, tick } = session([car(0, 0, 20), car(0, 60, -20), ground]);
  const [was, hits] = [new Set<boolean>(), [] as number[]];
  for (let number = 0; number < 120; number++) {
    const { events } = tick(0);
    was.add(predictor.isProxy(client.all[1]));
    hits.push(
      ...events
        .filter(({ kind, b }) => kind === "contact_began" && b.body === client.all[1])
        .map(({ impulse }) => impulse),
    );
  }
  assert.ok(was.size === 2 && client.all[1].isDynamic());
  assert.ok(hits.length === 1 && hits[0] > 20_000, String(hits));
  assert.ok(Math.abs(client.all[0].translation().z - server.all[0].translation().z) < 0.01);
});

test("a state that is not valid is refused by name, and a late one is passed over", () => {
  const { server, predictor, tick } = session([car(0, 0), ground]);
  for (let number = 0; number < 20; number++) tick(0);
  const good = serverState(server.ticker, server.bodies, 16);
  const withNumbers = (numbers: unknown[]) => ({ ...good, bodies: [{ ...good.bodies[0], numbers }] });
  const bad: [unknown, RegExp][] = [
    ["{}", /the state must be/],
    [{ ...good, tick: -1 }, /state.tick/],
    [{ ...good, input: 21 }, /at most 20/],
    [{ ...good, bodies: [null] }, /state.bodies\[0\] must be an object/],
    [withNumbers([1, 2]), /an array of 13/],
    [withNumbers(new Array(13).fill(null)), /numbers\[0\] must be a number/],
    [withNumbers(new Array(13).fill(0)), /rotation/],
  ];
  for (const [state, message] of bad) assert.throws(() => predictor.receive(state as ServerState), message);
  assert.deepEqual(
    [good, good, { ...good, tick: 3 }].map((state) => predictor.receive(state)),
    [true, false, false],
  );
});

test("a crash that only a replay has is told once, with its impulse", () => {
  const { server, client, corrections, tick } = session([car(0, 0), car(0.6, 6), ground]);
  const reports = Array.from({ length: 60 }, (_, number) => {
    if (number === 20) server.all[1].setLinvel(vector(0, 0, -30), true);
    return tick(0);
  });
  const told = reports
    .flatMap(({ events }) => events)
    .filter(({ a, b }) => a.body === client.all[0] && b.body === client.all[1]);
  const blows = told.filter(({ impulse }) => impulse > 5000);
  assert.ok(corrections.length > 0);
  assert.equal(blows.length, 1);
  told.forEach(({ kind }, place) => assert.equal(kind, place % 2 ? "contact_ended" : "contact_began"));
  assert.equal(client.ticker.touching(client.all[0], client.all[1]), told.length % 2 === 1);
});
