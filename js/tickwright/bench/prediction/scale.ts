// One simulated ball in a world of things that have nothing to do with it.

import RAPIER from "@dimforge/rapier3d-compat";
import { Ticker } from "tickwright";
import { Client, Connection } from "tickwright/net";
import { least, mean, timed } from "./figures.js";

const LAG = 4;

function build(fixed: number, sleeping: number) {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const place = (i: number, y: number) => [(i % 250) * 8, y, 100 + Math.floor(i / 250) * 8] as const;
  const bodies = [world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setLinvel(1, 0, 0))];
  world.createCollider(RAPIER.ColliderDesc.ball(0.5), bodies[0]);
  for (let i = 0; i < fixed; i++)
    world.createCollider(RAPIER.ColliderDesc.cylinder(3, 0.1).setTranslation(...place(i, 0)));
  for (let i = 0; i < sleeping; i++) {
    bodies.push(world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(...place(i, 20))));
    world.createCollider(RAPIER.ColliderDesc.cuboid(0.5, 0.5, 0.5), bodies.at(-1));
  }
  return { bodies, ticker: new Ticker(RAPIER, world) };
}

/** The milliseconds of each frame with no replay, and of each with one. */
function run(fixed: number, sleeping: number): number[][] {
  const [server, own] = [build(fixed, sleeping), build(fixed, sleeping)];
  const connection = new Connection(server.ticker, { radius: Infinity, budget: 1e6, packetSize: 60_000 });
  const client = new Client(own.ticker, {
    player: 0,
    onTick() {},
    inputBytes: () => new Uint8Array(),
    tolerance: 0,
  });
  own.bodies.forEach((body, id) => client.track(id, body));
  const replicas = server.bodies.map((body, id) => ({ id, body, owned: id === 0 }));
  const [down, up, times] = [[], [], [[], []]] as [Uint8Array[], Uint8Array[], number[][]];
  for (let tick = 1; tick <= 420; tick++) {
    if (tick - LAG in up) connection.receive(up[tick - LAG]);
    server.bodies[0].applyImpulse({ x: 0, y: 0.001, z: 0 }, true);
    server.ticker.tick();
    if (tick % 3 === 0) down[tick] = connection.packet(server.bodies[0].translation(), replicas);
    if (tick - LAG in down) client.receive(down[tick - LAG]);
    const time = timed(() => client.advance(1 / 60, () => undefined));
    if (tick > 240) times[+(tick - LAG in down)].push(time);
    up[tick] = client.packet();
  }
  for (const part of [client, connection, server.ticker, own.ticker, server.ticker.world, own.ticker.world])
    part.free();
  return times;
}

export function printScale(rounds: number): void {
  console.log("\n| fixed colliders | sleeping proxies | tick, ms | ratio | with a correction, ms | ratio |");
  console.log("| ---: | ---: | ---: | ---: | ---: | ---: |");
  let first: number[] | undefined;
  for (const [fixed, sleeping] of [
    [0, 0],
    [50_000, 0],
    [0, 2000],
    [50_000, 2000],
  ]) {
    const runs = Array.from({ length: rounds }, () => run(fixed, sleeping));
    const times = [0, 1].map((kind) => mean(least(runs.map((one) => one[kind]))));
    const base = (first ??= times);
    console.log(
      `| ${fixed} | ${sleeping} | ${times.map((time, at) => `${time.toFixed(3)} | ${(time / base[at]).toFixed(2)}`).join(" | ")} |`,
    );
  }
}
