// The multiplayer example with no sockets and no clock: a browser on a busy machine draws only a few frames a second.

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

for (const ticksAFrame of [5, 10, 20]) {
  test(`a player's shot hits at ${60 / ticksAFrame} frames a second`, () => {
    const [city, player] = [new City(), new Player(44)];
    const inFlight: { due: number; deliver: () => void }[] = [];
    const send = (deliver: () => void) => inFlight.push({ due: city.ticker.ticks + LATENCY, deliver });
    const seat = city.join(44, (packet) => send(() => player.client.receive(packet)));
    while (seat.hits === 0 && city.ticker.ticks < 300) {
      city.tick();
      while (inFlight.length > 0 && inFlight[0].due <= city.ticker.ticks) inFlight.shift()?.deliver();
      if (city.ticker.ticks % ticksAFrame !== 0) continue;
      player.frame(ticksAFrame / 60);
      const packet = player.client.packet();
      send(() => seat.connection.receive(packet));
    }
    assert.ok(seat.hits > 0, `none of ${player.shots} shots hit`);
  });
}
