// Small worlds for tests.

import { type Report, type Settings, Ticker } from "tickwright";
import { RAPIER, worldOf } from "./rapier.js";
import { type Approach, approach } from "./traffic.js";

export const { ColliderDesc, RigidBodyDesc } = RAPIER;
export type Game = Ticker<RAPIER.World>;

export const vector = (x: number, y: number, z: number) => ({ x, y, z });
export const speedOf = (body: RAPIER.RigidBody) => Math.hypot(...(Object.values(body.linvel()) as number[]));

/** An empty world, with gravity if `fall` is given. */
export function space(settings: Partial<Settings> = {}, fall = 0): { world: RAPIER.World; ticker: Game } {
  const world = new RAPIER.World(vector(0, -fall, 0));
  return { world, ticker: new Ticker(RAPIER, world, settings) };
}

export function add(
  world: RAPIER.World,
  desc: RAPIER.RigidBodyDesc,
  ...shapes: RAPIER.ColliderDesc[]
): RAPIER.RigidBody {
  const body = world.createRigidBody(desc);
  for (const shape of shapes) world.createCollider(shape, body);
  return body;
}

/** A dynamic body on the x axis, which goes along it. */
export const along = (x: number, speed = 0) =>
  RigidBodyDesc.dynamic().setTranslation(x, 0, 0).setLinvel(speed, 0, 0);
export const cube = (half = 0.5) => ColliderDesc.cuboid(half, half, half);
export const addGround = (world: RAPIER.World) =>
  add(world, RigidBodyDesc.fixed().setTranslation(0, -0.5, 0), ColliderDesc.cuboid(200, 0.5, 200));

export function crash(how: Approach, settings: Partial<Settings> = {}) {
  const {
    world,
    bodies: [a, b, ground],
  } = worldOf(approach(how));
  return { world, a, b, ground, ticker: new Ticker(RAPIER, world, settings) };
}

export function run(ticker: Game, ticks: number, after?: () => void): Report<RAPIER.World>[] {
  return Array.from({ length: ticks }, () => {
    const report = ticker.tick();
    after?.();
    return report;
  });
}

export const mostSteps = (reports: readonly Report[]) => Math.max(...reports.map(({ steps }) => steps));

/** The deepest that two bodies' first colliders are in each other after any of some ticks, by rapier.js's measure. */
export function deepest(ticker: Game, ticks: number, a: RAPIER.RigidBody, b: RAPIER.RigidBody): number {
  let depth = 0;
  run(
    ticker,
    ticks,
    () => (depth = Math.max(depth, -(a.collider(0).contactCollider(b.collider(0), 0)?.distance ?? 0))),
  );
  return depth;
}

/** The kinds of the events between two bodies. */
export function kinds(reports: readonly Report[], a: object, b: object): string[] {
  const events = reports.flatMap((report) => report.events);
  return events
    .filter((event) => [a, b].every((body) => event.a.body === body || event.b.body === body))
    .map(({ kind }) => kind);
}
