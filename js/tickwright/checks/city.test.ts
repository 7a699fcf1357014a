// The multiplayer example with no sockets and no clock. On a busy machine a browser joins late, and draws few frames a second.

import assert from "node:assert/strict";
import { test } from "node:test";
import RAPIER from "@dimforge/rapier3d-compat";
import { init } from "tickwright/3d";
import { initNet } from "tickwright/net";
import { City } from "../examples/multiplayer/city.js";
import { Player } from "../examples/multiplayer/player.js";

await Promise.all([RAPIER.init(), init(), initNet()]);

/** Of each packet, in ticks. */
const LATENCY = 3;

/** Joins with a car that tows, and gives the player's seat and a way to play a frame. */
function join(city: City, ticksAFrame: number) {
  const player = new Player(44);
  const inFlight: { due: number; deliver: () => void }[] = [];
  const send = (deliver: () => void) => inFlight.push({ due: city.ticker.ticks + LATENCY, deliver });
  const seat = city.join(44, (packet) => send(() => player.client.receive(packet)));
  const frame = () => {
    for (let tick = 0; tick < ticksAFrame; tick++) {
      city.tick();
      while (inFlight.length > 0 && inFlight[0].due <= city.ticker.ticks) inFlight.shift()?.deliver();
    }
    player.frame(ticksAFrame / 60);
    const packet = player.client.packet();
    send(() => seat.connection.receive(packet));
  };
  return { player, seat, frame };
}

for (const ticksAFrame of [5, 10, 20]) {
  test(`a player's shot hits at ${60 / ticksAFrame} frames a second`, () => {
    const city = new City();
    const { player, seat, frame } = join(city, ticksAFrame);
    while (seat.hits === 0 && city.ticker.ticks < 300) frame();
    assert.ok(seat.hits > 0, `none of ${player.shots} shots hit`);
  });
}

test("a player who joins outside the town comes back into it, and finds its traffic there", () => {
  const city = new City();
  while (city.ticker.ticks < 1500) city.tick();
  const { player, seat, frame } = join(city, 5);
  while (city.ticker.ticks < 2100) frame();
  seat.hits = 0;
  while (city.ticker.ticks < 2220) frame();

  const { bodies } = player.level;
  assert.equal(city.level.bodies.filter((body) => body.translation().y < 0).length, 0);
  assert.ok(bodies.filter((body) => body.isEnabled() && player.client.isProxy(body)).length > 100);
  assert.ok(seat.hits > 0);
  const [own, told] = [bodies[44].translation(), city.level.bodies[44].translation()];
  assert.ok(Math.hypot(own.x - told.x, own.z - told.z) < 5, "the client is a few ticks ahead of the server");
});
