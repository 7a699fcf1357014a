// What the server and its clients both run in each tick.

import RAPIER from "@dimforge/rapier3d-compat";
import { CARS, lane, type Level, PEOPLE_END, SPEED, VEHICLES } from "./level.js";

/** What a player does in one tick. */
export interface Input {
  /** Throttle and steering, each from -100 to 100. */
  readonly controls: readonly [number, number];
  /** A shot from above at a place on the ground, with what the player saw. */
  readonly shot?: { readonly x: number; readonly z: number; readonly view: Uint8Array };
}

export function inputBytes({ controls, shot }: Input): Uint8Array {
  const rest = shot ? [...new Uint8Array(Float32Array.of(shot.x, shot.z).buffer), ...shot.view] : [];
  return Uint8Array.of(...controls, ...rest);
}

export function readInput(bytes: Uint8Array): Input | undefined {
  const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < 2) return undefined;
  const controls = [data.getInt8(0), data.getInt8(1)] as const;
  if (bytes.length < 10) return { controls };
  return {
    controls,
    shot: { x: data.getFloat32(2, true), z: data.getFloat32(6, true), view: bytes.subarray(10) },
  };
}

export class Rules {
  /** All that the rules keep between ticks, two bytes for each body: a car's controls, or whether a person has fallen. */
  readonly state = new Int8Array(PEOPLE_END * 2);

  constructor(readonly level: Level) {}

  /** The bytes that go with a body to the clients. */
  data(id: number): Uint8Array {
    return new Uint8Array(
      this.state.buffer,
      Math.min(id, PEOPLE_END) * 2,
      id < CARS ? 2 : +(id >= VEHICLES && id < PEOPLE_END),
    );
  }

  /** Takes such bytes, and gives whether they were news. */
  hear(id: number, bytes: Uint8Array): boolean {
    const [own, told] = [this.data(id), id < CARS ? bytes : bytes.map((fallen) => +(fallen > 0))];
    if (told.length !== own.length || told.every((byte, at) => byte === own[at])) return false;
    own.set(told);
    return true;
  }

  play(dt: number): void {
    const { bodies, vehicles } = this.level;
    const cars: RAPIER.RigidBody[] = [];
    vehicles.forEach((vehicle, id) => {
      // A proxy is kinematic, and needs no wheels.
      if (!bodies[id].isDynamic()) return;
      for (let wheel = 0; wheel < 4; wheel++) {
        vehicle.setWheelEngineForce(wheel, this.state[id * 2] * 10);
        vehicle.setWheelSteering(wheel, wheel < 2 ? this.state[id * 2 + 1] * 0.004 : 0);
      }
      vehicle.updateVehicle(dt, RAPIER.QueryFilterFlags.ONLY_FIXED);
      cars.push(bodies[id]);
    });
    this.#knockDown(cars, dt);
  }

  /** Nothing can push a kinematic body, so a person is made dynamic just before a car hits. */
  #knockDown(cars: readonly RAPIER.RigidBody[], dt: number): void {
    const places = cars.map((car) => car.translation());
    for (let id = VEHICLES; id < PEOPLE_END; id++) {
      const person = this.level.bodies[id];
      if (!person.isEnabled() || person.isDynamic()) continue;
      const { x, z } = person.translation();
      const hits = (car: RAPIER.RigidBody, at: number) =>
        Math.abs(places[at].x - x) + Math.abs(places[at].z - z) < 6 &&
        car.collider(0).castCollider(car.linvel(), person.collider(0), person.linvel(), 0.1, 2 * dt, true) !==
          null;
      if (!this.state[id * 2] && !cars.some(hits)) continue;
      this.state[id * 2] = 1;
      person.setBodyType(RAPIER.RigidBodyType.Dynamic, true);
    }
  }
}

/** Stands in for a person at the wheel, who weaves a little and whom no other machine can foresee. */
export function driver(car: number, body: RAPIER.RigidBody, tick: number): [number, number] {
  const [road, mood] = [lane(car), [0, 0.5, -0.3, 0.2, -0.5][(Math.floor(tick / 40) + car) % 5]];
  const [place, { x, y, z, w }, velocity] = [body.translation(), body.rotation(), body.linvel()];
  const aimX = road.wayX ? road.wayX * 15 : road.x - place.x - road.wayZ * mood;
  const aimZ = road.wayZ ? road.wayZ * 15 : road.z - place.z + road.wayX * mood;
  const aside = aimX * 2 * (x * z + y * w) + aimZ * (1 - 2 * (x * x + y * y));
  const throttle = Math.hypot(velocity.x, velocity.y, velocity.z) < SPEED + 4 * mood ? 70 : 0;
  return [throttle, Math.max(-100, Math.min(100, Math.round(-aside * 2) * 4))];
}
