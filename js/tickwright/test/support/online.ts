// A server and a client that talk in packets, over a bad network. Each body is a ball in space that its driver pushes along x.

import RAPIER2D from "@dimforge/rapier2d-compat";
import { Ticker } from "tickwright";
import { Client, type ClientOptions, type ClientTick, Connection, initNet } from "tickwright/net";
import { seeded } from "../../bench/random.js";
import { RAPIER } from "./rapier.js";
import "./stage.js";

await initNet();

export const at = (x: number, y: number) => ({ x, y, z: 0 });
export const BUILDS = { "2D": RAPIER2D as unknown as typeof RAPIER, "3D": RAPIER };
export type Ball = readonly [x: number, y: number, speed: number];
export type Tick = ClientTick<RAPIER.World>;

export class Side {
  readonly world: RAPIER.World;
  readonly ticker: Ticker<RAPIER.World>;
  readonly bodies: RAPIER.RigidBody[];
  /** Each body's push, and last the fuel, which counts the ticks. */
  readonly state = new Int8Array(512);

  constructor(
    readonly rapier: typeof RAPIER,
    balls: readonly Ball[],
  ) {
    this.world = new rapier.World(at(0, 0));
    this.ticker = new Ticker(rapier, this.world);
    this.bodies = balls.map((ball) => this.add(ball));
  }

  add([x, y, speed]: Ball): RAPIER.RigidBody {
    const body = this.world.createRigidBody(
      this.rapier.RigidBodyDesc.dynamic().setTranslation(x, y, 0).setLinvel(speed, 0, 0),
    );
    const events = this.rapier.ActiveEvents.COLLISION_EVENTS;
    this.world.createCollider(
      this.rapier.ColliderDesc.ball(0.5).setMass(1).setRestitution(0.5).setActiveEvents(events),
      body,
    );
    return body;
  }

  play(push: number): void {
    this.state[0] = push;
    this.state[511]++;
    this.bodies.forEach(
      (body, id) => this.state[id] && body.applyImpulse(at(this.state[id] * 0.003, 0), true),
    );
  }
}

export function online(
  rapier: typeof RAPIER,
  balls: readonly Ball[],
  options: Partial<ClientOptions<RAPIER.World, number, Int8Array>> = {},
) {
  const [server, own, random] = [new Side(rapier, balls), new Side(rapier, balls), seeded(5)];
  const connection = new Connection(server.ticker);
  const client = new Client<RAPIER.World, number, Int8Array>(own.ticker, {
    player: 0,
    onTick: (push) => own.play(push),
    inputBytes: (push) => Uint8Array.of(push),
    onData(id = 511, data) {
      const before = own.state[id];
      own.state[id] = data[0];
      return own.state[id] !== before;
    },
    save: () => own.state.slice(),
    load: (state) => own.state.set(state),
    ...options,
  });
  own.bodies.forEach((body, id) => client.track(id, body));
  const ways: { due: number; packet: Uint8Array }[][] = [[], []];
  const sent: Uint8Array[][] = [[], []];
  const send = (way: number, packet: Uint8Array) => {
    sent[way].push(packet);
    if (random() >= 0.05)
      ways[way].push({ due: server.ticker.ticks + session.delay + Math.floor(random() * 3), packet });
  };
  const poll = (way: number) => {
    const come = ways[way].filter(({ due }) => due <= server.ticker.ticks);
    ways[way] = ways[way].filter((one) => !come.includes(one));
    return come.map(({ packet }) => packet);
  };
  const frame = (input: (tick: number) => number = () => 0, queue?: RAPIER.EventQueue) => {
    for (const packet of poll(1)) connection.receive(packet);
    server.play(connection.input(server.ticker.ticks + 1)?.[0] ?? 0);
    server.ticker.tick();
    if (server.ticker.ticks % 3 === 0) {
      const replicas = server.bodies.map((body, id) => ({
        id,
        body,
        owned: id === 0,
        data: Uint8Array.from(id ? [server.state[id]] : []),
      }));
      send(
        0,
        connection.packet(
          server.bodies[0].translation(),
          replicas.filter(({ body }) => body.isValid()),
          Uint8Array.of(server.state[511]),
        ),
      );
    }
    for (const packet of poll(0)) client.receive(packet);
    const result = client.advance(1 / 60, input, queue);
    send(1, client.packet());
    return result;
  };
  const lead = () => own.ticker.ticks - server.ticker.ticks;
  /** How far a body is from where the server's would be at the client's tick, if it kept its velocity. */
  const gap = (id: number) => {
    const [place, truth, velocity] = [
      client.body(id)?.translation() ?? at(NaN, NaN),
      server.bodies[id].translation(),
      server.bodies[id].linvel(),
    ];
    return Math.hypot(
      ...(["x", "y"] as const).map((axis) => place[axis] - truth[axis] - (velocity[axis] * lead()) / 60),
    );
  };
  const idle = (frames: number) => Array.from({ length: frames }, () => frame());
  const session = { server, own, connection, client, sent, delay: 3, frame, idle, lead, gap };
  return session;
}
