// Where a city's buildings, vehicles and people start. Its crossings have no lights, so vehicles crash there.

import { Quaternion, Vector3 } from "three";
import type { Triple } from "../test/support/boxes.js";
import { seeded } from "./random.js";
import type { Solid } from "./solids.js";

/** So many roads of two lanes run along x, and so many along z. */
const ROADS = 4;
/** From the middle of a road to that of the next, of its lanes and of its pavements, and to its buildings. */
const [BLOCK, LANE, PAVEMENT, FRONT] = [60, 2, 5.5, 8];
const [VEHICLES, TRAILERS, PEOPLE] = [52, 4, 100];
/** One person in so many walks across the road, and the rest along it. */
const JAYWALKERS = 3;
const FRICTION = 0.5;

/** In metres a second. */
export const [DRIVING, WALKING] = [14, 1.4];
/** From the middle of a vehicle or of its trailer to their hitch. */
export const HITCH = 2.6;

export interface CityPlan {
  readonly solids: readonly Solid[];
  /** The rest are indices of `solids`. Vehicles and trailers face along their own x. */
  readonly vehicles: readonly number[];
  readonly trailers: readonly { readonly trailer: number; readonly tractor: number }[];
  readonly people: readonly number[];
}

const UP = new Vector3(0, 1, 0);
const middleOf = (road: number) => (road - (ROADS - 1) / 2) * BLOCK;

/** Turns a lane's own axes into the city's: x is the way of its traffic, and z is out towards its pavement. */
function laneOf(lane: number) {
  const turn = new Quaternion().setFromAxisAngle(UP, ((lane % 4) * Math.PI) / 2);
  const turned = (...local: Triple): Triple => new Vector3(...local).applyQuaternion(turn).toArray();
  const middle = middleOf(Math.floor(lane / 4) % ROADS);
  return {
    rotation: turn.toArray(),
    turned,
    place: (along: number, height: number, out: number) => turned(along, height, middle + out),
  };
}

function level(): Solid[] {
  const buildings = Array.from({ length: (ROADS + 1) ** 2 }, (_, block): Solid => {
    const [x, z] = [block % (ROADS + 1), Math.floor(block / (ROADS + 1))].map((at) => middleOf(at - 0.5));
    const width = BLOCK - 2 * FRONT;
    return { kind: "fixed", box: [width, 20, width], position: [x, 10, z], friction: FRICTION };
  });
  return [...buildings, { kind: "fixed", box: [600, 1, 600], position: [0, -0.5, 0], friction: FRICTION }];
}

export function cityPlan(): CityPlan {
  const [random, solids, lanes] = [seeded(20_250), level(), ROADS * 4];
  const add = (solid: Solid) => solids.push(solid) - 1;
  // Everything starts beside a building, so that nothing starts in a crossing.
  const beside = (block: number, room: number) =>
    middleOf(block - 0.5) + (random() - 0.5) * (BLOCK - 2 * FRONT - room);

  const trailers: CityPlan["trailers"][number][] = [];
  const vehicles = Array.from({ length: VEHICLES }, (_, number) => {
    const { rotation, turned, place } = laneOf(number);
    const along = beside(Math.floor(number / lanes), 4 * HITCH);
    const chassis = (back: number, mass: number): Solid => ({
      box: [4.2, 1, 1.8],
      mass,
      friction: FRICTION,
      position: place(along - back, 0.95, LANE),
      rotation,
      velocity: turned(DRIVING, 0, 0),
    });
    const tractor = add(chassis(0, 1300));
    if (number % (VEHICLES / TRAILERS) === 0)
      trailers.push({ tractor, trailer: add(chassis(2 * HITCH, 600)) });
    return tractor;
  });

  const people = Array.from({ length: PEOPLE }, (_, number) => {
    const { turned, place } = laneOf(number);
    const row = Math.floor(number / lanes);
    return add({
      box: [0.6, 1.8, 0.6],
      round: "capsule",
      mass: 75,
      friction: FRICTION,
      position: place(beside(row % ROADS, 0), 0.9, PAVEMENT + Math.floor(row / ROADS)),
      velocity: number % JAYWALKERS === 0 ? turned(0, 0, -WALKING) : turned(WALKING, 0, 0),
    });
  });
  return { solids, vehicles, trailers, people };
}
