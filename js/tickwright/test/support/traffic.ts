// Crashes, near misses and a town, on ice.

import { type Box, HZ, type Triple } from "./boxes.js";

export const CAR = { box: [1.8, 1.2, 4.4], mass: 1200 } as const;
export const PERSON = { box: [0.5, 1.8, 0.4], mass: 75 } as const;
type Model = typeof CAR | typeof PERSON;

const ice = (size: number): Box => ({
  kind: "fixed",
  box: [size, 1, size],
  position: [0, -0.5, 0],
  friction: 0,
});

/** A body on the ground that goes along z, in a scene that is turned by `heading`. */
function driving(model: Model, x: number, z: number, yaw: number, speed: number, heading: number): Box {
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
  const turned = (right: number, up: number, ahead: number): Triple => [
    right * cos + ahead * sin,
    up,
    ahead * cos - right * sin,
  ];
  const half = (yaw + heading) / 2;
  return {
    ...model,
    friction: 0.5,
    position: turned(x, model.box[1] / 2, z),
    rotation: [0, Math.sin(half), 0, Math.cos(half)],
    velocity: turned(0, 0, speed),
  };
}

export interface Approach {
  /** In metres a second. */
  readonly closing: number;
  readonly other?: Model;
  /** How far the other body is to the side, and how it is turned, in degrees. */
  readonly offset?: number;
  readonly yaw?: number;
  /** Whether the other body stands still. */
  readonly parked?: boolean;
  /** How many ticks after the second they meet. */
  readonly phase?: number;
  readonly heading?: number;
}

/** A car, what it meets, and the ground. */
export function approach({
  closing,
  other = CAR,
  offset = 0,
  yaw = 0,
  parked,
  phase = 0.3,
  heading = 0,
}: Approach): Box[] {
  const turn = (yaw * Math.PI) / 180;
  const lengths =
    CAR.box[2] + Math.abs(other.box[2] * Math.cos(turn)) + Math.abs(other.box[0] * Math.sin(turn));
  const distance = lengths / 2 + 0.15 + (closing / HZ) * (2 + phase);
  const own = parked ? closing : closing / 2;
  return [
    driving(CAR, 0, 0, 0, own, heading),
    driving(other, offset, distance, turn, own - closing, heading),
    ice(400),
  ];
}

export interface Case {
  readonly group: "car" | "person" | "miss";
  /** A crash's closing speed, or a near miss's clearance. */
  readonly level: number;
  readonly bodies: readonly Box[];
}

/** Thirty cases for each speed, phase and heading: 1,920 by default. */
export function grid(
  speeds = [10, 30, 60, 100],
  phases = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => i / 8),
  headings = [0, 0.65],
): Case[] {
  const each = (offsets: number[], yaws: number[]) =>
    offsets.flatMap((offset) => yaws.map((yaw) => ({ offset, yaw })));
  const moments = speeds.flatMap((closing) =>
    phases.flatMap((phase) => headings.map((heading) => ({ closing, phase, heading }))),
  );
  return moments.flatMap((moment) => {
    const make = (group: Case["group"], level: number, rest: Partial<Approach>): Case => ({
      group,
      level,
      bodies: approach({ ...moment, ...rest }),
    });
    return [
      ...each([0, 0.6, 1.2, 1.7], [0, 5, 20]).map((pose) => make("car", moment.closing, pose)),
      ...each([0, 1.8], [90]).map((pose) => make("car", moment.closing, { ...pose, parked: true })),
      ...each([0, 0.4, 0.8, 1.05], [0, 20, 45]).map((pose) =>
        make("person", moment.closing, { ...pose, other: PERSON, parked: true }),
      ),
      ...[0.03, 0.05, 0.15, 0.4].map((clearance) =>
        make("miss", clearance, { offset: CAR.box[0] + clearance }),
      ),
    ];
  });
}

export const TOWN_TICKS = 120;

/** Two-way traffic at 20 m/s, and beside it head-ons at 40 m/s that are spread evenly over the run. */
export function town(cars: number, crashes: number): Box[] {
  const lanes = Math.floor(Math.sqrt(cars));
  const traffic = Array.from({ length: cars }, (_, car) => {
    const [lane, row] = [car % lanes, Math.floor(car / lanes)];
    return driving(CAR, lane * 3.5, (row - lanes / 2) * 9, 0, lane % 2 ? -20 : 20, 0.4);
  });
  const wrecks = Array.from({ length: crashes }, (_, crash) => {
    const pair = approach({
      closing: 40,
      offset: 0.6,
      yaw: 5,
      phase: (crash * (TOWN_TICKS - 10)) / crashes,
    }).slice(0, 2);
    return pair.map(({ position: [x, y, z], ...car }): Box => ({
      ...car,
      position: [x - lanes * 4 - 60 - crash * 25, y, z],
    }));
  });
  return [...traffic, ...wrecks.flat(), ice(3000)];
}
