import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Client, Connection, PoseHistory } from "tickwright/net";
import { at, type Ball, BUILDS, online, type Tick } from "./support/online.js";
import type { RAPIER } from "./support/rapier.js";

const weave = (tick: number) => [100, -60, 30, -70][Math.floor(tick / 7) % 4];
const PLAYER: Ball = [0, 0, 0];
const changes = <T>(all: T[]) => all.filter((one, place) => one !== all[place - 1]);

for (const [name, rapier] of Object.entries(BUILDS)) {
  test(`${name}: a client keeps its lead as the latency changes, and alone it has no replay`, () => {
    const session = online(rapier, [PLAYER, [100, 9, 5]]);
    for (const delay of [3, 12, 2]) {
      session.delay = delay;
      for (let frame = 0; frame < 300; frame++) session.frame(weave);
      const missed = session.connection.missedInputs;
      const replays = Array.from({ length: 200 }, () => session.frame(weave)).filter(
        ({ replays }) => replays.length > 0,
      );
      const [misses, spare] = [session.connection.missedInputs - missed, session.lead() - delay];
      assert.ok(
        misses <= 4 && replays.length <= misses && spare >= 2 && spare <= 6,
        `${delay}: ${misses}, ${replays.length}, ${spare}`,
      );
    }
  });

  test(`${name}: a shove and a change of the game's state are each corrected once, with no jump`, () => {
    const { server, own, client, idle, frame, gap, lead } = online(rapier, [[0, 0, 1]]);
    idle(90);
    server.bodies[0].applyImpulse(at(0, 5), true);
    const drawn = Array.from({ length: 60 }, () => ({
      ...frame(),
      y: client.pose(own.bodies[0]).translation.y,
    }));
    assert.deepEqual(
      drawn.flatMap(({ errors }) => errors.map(({ body }) => body === own.bodies[0])),
      [true],
    );
    assert.ok(gap(0) < 1e-4 && drawn.every(({ y }, place) => y - (drawn[place - 1]?.y ?? 0) < 0.3));
    server.state[511] += 100;
    assert.equal(idle(30).filter(({ replays }) => replays.length > 0).length, 1);
    assert.equal(own.state[511], Int8Array.of(server.state[511] + lead())[0]);
  });

  test(`${name}: a passing car enters, is drawn with no jump, can be shot where it is drawn, and leaves`, () => {
    const { server, own, client, frame } = online(rapier, [PLAYER, [260, 5, -40]]);
    const [car, history, story, places] = [
      own.bodies[1],
      new PoseHistory(server.ticker),
      [] as string[],
      [] as number[],
    ];
    const shots = new Map<number, { view: Uint8Array; x: number }>();
    let hits = 0;
    for (let tick = 0; tick < 720; tick++) {
      const { entered, left } = frame();
      history.record(server.bodies);
      story.push(...entered.map(() => "entered"), ...left.map(() => "left"));
      story.push(car.isEnabled() ? (client.isProxy(car) ? "proxy" : "simulated") : "away");
      if (car.isEnabled() && tick > 60) {
        places.push(client.pose(car).translation.x);
        shots.set(own.ticker.ticks, { view: client.view(), x: client.pose(car).translation.x });
      }
      const shot = shots.get(server.ticker.ticks);
      if (!shot) continue;
      const ray = (aside: number) =>
        history.castRay(shot.view, new rapier.Ray(at(shot.x + aside, 20), at(0, -1)), 17);
      const from = { translation: at(shot.x, 20), rotation: server.bodies[0].rotation() };
      const byShape = history.castShape(shot.view, new rapier.Ball(0.1), from, at(0, -1), 17);
      assert.ok(ray(0)?.collider.parent() === server.bodies[1] && !ray(0.7), `at ${shot.x}`);
      assert.ok(Math.abs((byShape?.timeOfImpact ?? 0) - 14.4) < 0.05);
      hits++;
    }
    assert.deepEqual(changes(story).slice(-7), [
      "away",
      "entered",
      "proxy",
      "simulated",
      "proxy",
      "left",
      "away",
    ]);
    const jumps = places.slice(2).map((x, place) => Math.abs(x - 2 * places[place + 1] + places[place]));
    assert.ok(
      hits > 400 && Math.max(...jumps) < 0.1,
      `${hits} hits, and a jump of ${Math.max(...jumps)} m at ${places[jumps.indexOf(Math.max(...jumps))]}`,
    );
  });

  test(`${name}: a crash with a rival who steers is heard once, and queued once`, () => {
    const { server, frame, gap } = online(rapier, [
      [0, 0, 5],
      [40, 0, -15],
    ]);
    const queue = new rapier.EventQueue(true);
    let [bangs, replays, starts, stops] = [0, 0, 0, 0];
    for (let tick = 0; tick < 240; tick++) {
      server.state[1] = tick < 150 ? weave(tick) / 10 : 0;
      const result = frame(() => 0, queue);
      bangs += result.events.filter(({ impulse }) => impulse > 1).length;
      replays += +(result.replays.length > 0);
      queue.drainCollisionEvents((...[, , started]) => (started ? starts++ : stops++));
    }
    assert.deepEqual([bangs, starts, stops, replays > 5, gap(0) < 0.01], [1, 1, 1, true, true]);
  });

  test(`${name}: a late joiner gets the world as it now is, and makes bodies for what enters in one replay`, () => {
    const { server, own, client, idle, frame, gap } = online(
      rapier,
      Array.from({ length: 100 }, (_, i) => [(i % 10) * 5, Math.floor(i / 10) * 5, 0]),
    );
    server.bodies.forEach((body) =>
      body.setTranslation(at(body.translation().x + 1, body.translation().y), true),
    );
    server.world.removeRigidBody(server.bodies[1]);
    for (let tick = 0; tick < 500; tick++) server.ticker.tick();
    assert.deepEqual(
      idle(90).flatMap(({ left }) => left),
      [1],
    );
    assert.ok(!own.bodies[1].isEnabled() && server.bodies.every((_, id) => id === 1 || gap(id) < 0.002));

    server.bodies.push(server.add([-20, -5, 10]), server.add([-20, -9, 10]));
    let entered: readonly number[] = [];
    for (let tick = 0; tick < 30 && entered.length === 0; tick++) ({ entered } = frame());
    for (const id of entered)
      client.edit(client.serverTick ?? 0, () => client.track(id, own.add([0, -30, 0])));
    const ticks = frame().replays.map(({ tick }) => tick);
    assert.deepEqual([entered, ticks], [[100, 101], [...new Set(ticks)]]);
    assert.ok(gap(100) < 0.005 && gap(101) < 0.005);
  });

  for (const isFired of [true, false]) {
    test(`${name}: a predicted rocket keeps its body through replays, and ${isFired ? "is the server's" : "leaves if the server has none"}`, () => {
      let [made, fireAt] = [0, Infinity];
      const onTick = (push: number, tick: Tick) => {
        own.play(push);
        if (tick.number !== fireAt) return;
        tick.spawn(1, () => (made++, own.add([0, 3, 0]))).setLinvel(at(6, 0), true);
      };
      const { server, own, client, idle, frame, gap } = online(rapier, [[0, 0, 1]], { onTick });
      idle(90);
      fireAt = own.ticker.ticks + 2;
      const [bodies, left] = [new Set<RAPIER.RigidBody | undefined>(), [] as number[]];
      for (let tick = 0; tick < 60; tick++) {
        server.bodies[0].applyImpulse(at(0, 0.1), true);
        if (isFired && server.ticker.ticks + 1 === fireAt) server.bodies.push(server.add([0, 3, 7]));
        left.push(...frame().left);
        if (own.ticker.ticks >= fireAt) bodies.add(client.body(1));
        if (own.ticker.ticks === fireAt + 6)
          assert.ok(Math.abs((client.body(1)?.translation().x ?? 0) - 0.7) < 0.001);
      }
      assert.deepEqual(
        [made, bodies.size, left, client.body(1)?.isEnabled()],
        [1, 1, isFired ? [] : [1], isFired],
      );
      if (isFired) assert.ok(gap(1) < 0.005);
    });
  }

  test(`${name}: the crate's packets of format 1 open`, () => {
    const file = new URL(
      `../../../crates/tickwright/tests/netcode/fixtures/packets-1-${name.toLowerCase()}.bin`,
      import.meta.url,
    );
    const packets: Uint8Array[] = [];
    for (let rest = readFileSync(file); rest.length > 0; rest = rest.subarray(rest[0] + 1))
      packets.push(rest.subarray(1, rest[0] + 1));
    const { own, client, connection } = online(rapier, [PLAYER, [0, 9, 0], [0, 18, 0]]);
    for (const packet of packets.slice(0, 3)) client.receive(packet);
    own.ticker.requestTick();
    client.advance(0, () => 0);
    const ticks = own.ticker.ticks - 9;
    assert.ok(
      ticks > 0 && Math.abs(own.bodies[2].translation().x - 102 - ticks / 3) < 0.01,
      `${ticks} ${own.bodies[2].translation().x}`,
    );
    connection.receive(packets[3]);
    assert.deepEqual(
      [client.data(1), client.data(), connection.input(9)],
      [7, 9, 9].map((byte) => Uint8Array.of(byte)),
    );
  });
}

test("a rocket that a replay does not fire is removed", () => {
  let fireAt = Infinity;
  const onTick = (push: number, tick: Tick) => {
    own.play(push);
    if (tick.number === fireAt && own.bodies[0].linvel().y === 0) tick.spawn(1, () => own.add([0, 3, 6]));
  };
  const { server, own, client, idle } = online(BUILDS["3D"], [[0, 0, 1]], { onTick });
  idle(90);
  server.bodies[0].applyImpulse(at(0, 1), true);
  fireAt = own.ticker.ticks + 1;
  assert.deepEqual(
    idle(30).flatMap(({ left }) => left),
    [1],
  );
  assert.deepEqual([client.body(1), own.world.bodies.len()], [undefined, 1]);
});

test("a body that an edit removes in mid-touch does no harm to later replays", () => {
  const { server, own, client, idle, frame, gap } = online(BUILDS["3D"], [
    [0, 0, 1],
    [0.999, 0, 1],
  ]);
  idle(60);
  server.world.removeRigidBody(server.bodies[1]);
  client.edit(server.ticker.ticks, () => {
    own.world.removeRigidBody(own.bodies[1]);
    client.untrack(1);
  });
  for (let tick = 0; tick < 60; tick++) {
    server.bodies[0].applyImpulse(at(0, tick < 30 ? 0.1 : 0), true);
    frame();
  }
  assert.ok(own.world.bodies.len() === 1 && gap(0) < 0.002);
});

test("bad packets, bad arguments and a callback that throws are reported, and the game goes on", () => {
  let fails = false;
  const onData = () => (fails ? assert.fail("the game's own") : false);
  const { server, own, client, connection, sent, idle, gap } = online(BUILDS["3D"], [[0, 0, 1]], { onData });
  idle(30);
  const [body, history] = [server.bodies[0], new PoseHistory(server.ticker)];
  const bad: [() => unknown, RegExp][] = [
    [() => client.receive("x" as never), /packet must be a Uint8Array/],
    [() => client.receive(sent[0][0].subarray(1)), /server's packet can't be read: it is damaged/],
    [() => client.receive(new Uint8Array(1e7)), /over 64 KiB/],
    [() => client.receive(sent[1][0]), /not from a server/],
    [() => connection.receive(sent[0][0]), /not from a client/],
    [() => client.track(-1, own.bodies[0]), /id must be a whole number/],
    [() => client.track(1, body), /not in the ticker's world/],
    [() => new Client(own.ticker, { player: 0, onTick() {} } as never), /inputBytes must be a function/],
    [() => new Connection(server.ticker, { packetSize: 10 }), /packetSize must be/],
    [() => connection.packet(at(0, 0), []), /can't have a packet/],
    [() => new Connection(server.ticker).packet(at(NaN, 0), []), /centre must be/],
    [
      () => new Connection(server.ticker).packet(at(0, 0), [{ id: 0, body, data: new Uint8Array(256) }]),
      /at most 255/,
    ],
    [() => history.pose(body, new Uint8Array(3)), /view can't be read/],
    [() => ((fails = true), idle(9)), /the game's own/],
  ];
  for (const [call, message] of bad) assert.throws(call, message);
  fails = false;
  server.bodies[0].applyImpulse(at(0, 1), true);
  idle(60);
  assert.ok(gap(0) < 0.001);
  client.free();
  assert.throws(() => client.packet(), /has been freed/);
});
