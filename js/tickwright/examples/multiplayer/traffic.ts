// What the server alone does to keep people and cars from leaving the town for good.

import { CARS, heading, lane, type Level, PEOPLE_END, SPEED, trailerOf, VEHICLES } from "./level.js";

/** The town's middle, in x and in z. A car is brought back from `EXIT` metres past it to `ENTRY` metres before it. */
const [MIDDLE, EXIT, ENTRY] = [110, 330, 170];
/** The room that a car and its trailer need. */
const ROOM = 12;

/** People turn round each minute. */
export function walk({ world, bodies }: Level, tick: number): void {
  const speed = tick % 7200 < 3600 ? 1.4 : -1.4;
  for (let id = VEHICLES; id < PEOPLE_END; id++) {
    const place = bodies[id].translation();
    place[id % 5 < 2 ? "z" : "x"] += speed * world.timestep;
    bodies[id].setNextKinematicTranslation(place);
  }
}

/** Teleports each car that nears the ground's edge, with its trailer, to the first free place on its lane. */
export function bringBack({ bodies }: Level): void {
  for (let car = 0; car < CARS; car++) {
    const now = bodies[car].translation();
    if (Math.max(Math.abs(now.x - MIDDLE), Math.abs(now.z - MIDDLE)) < EXIT) continue;
    const { x, z, wayX, wayZ } = lane(car);
    const at = (along: number) => ({
      x: wayX ? MIDDLE + wayX * along : x,
      y: 0.85,
      z: wayZ ? MIDDLE + wayZ * along : z,
    });
    const others = bodies.slice(0, VEHICLES).map((body) => body.translation());
    let along = -ENTRY;
    while (others.some((other) => Math.hypot(other.x - at(along).x, other.z - at(along).z) < ROOM))
      along += ROOM;
    [car, trailerOf(car)].forEach((id, place) => {
      if (id === undefined) return;
      bodies[id].setTranslation(at(along - place * 5), true);
      bodies[id].setRotation(heading(car), true);
      bodies[id].setLinvel({ x: wayX * SPEED, y: 0, z: wayZ * SPEED }, true);
      bodies[id].setAngvel({ x: 0, y: 0, z: 0 }, true);
    });
  }
}
