// The one true game, with no sockets. It tells each client of its part of it every third tick.

import RAPIER from "@dimforge/rapier3d-compat";
import { Ticker } from "tickwright/3d";
import { Connection, PoseHistory } from "tickwright/net";
import { CARS, loadLevel, PEOPLE_END, trailerOf } from "./level.js";
import { driver, type Input, readInput, Rules } from "./rules.js";
import { bringBack, walk } from "./traffic.js";

export interface Seat {
  readonly car: number;
  readonly connection: Connection<RAPIER.World>;
  readonly send: (packet: Uint8Array) => void;
  /** The last shot's view, since a lost input repeats the one before it. */
  lastShot: string;
  hits: number;
}

export class City {
  readonly level = loadLevel();
  readonly ticker = new Ticker(RAPIER, this.level.world);
  readonly history = new PoseHistory(this.ticker);
  readonly seats = new Set<Seat>();
  readonly #rules = new Rules(this.level);

  /** A player takes over a car, at any time. */
  join(car: number, send: Seat["send"]): Seat {
    const seat = { car, connection: new Connection(this.ticker), send, lastShot: "", hits: 0 };
    this.seats.add(seat);
    return seat;
  }

  /** The game's own work before a tick. */
  play(tick: number): void {
    const [{ world, bodies }, { state }] = [this.level, this.#rules];
    for (let car = 0; car < CARS; car++) state.set(driver(car, bodies[car], tick), car * 2);
    for (const seat of this.seats) {
      // Until a player's inputs come, the server goes on driving.
      const input = readInput(seat.connection.input(tick) ?? new Uint8Array());
      if (input) state.set(input.controls, seat.car * 2);
      if (input?.shot && input.shot.view.join() !== seat.lastShot) this.#shoot(seat, input.shot);
    }
    walk(this.level, tick);
    bringBack(this.level);
    this.#rules.play(world.timestep);
  }

  tick(): void {
    const { bodies } = this.level;
    this.play(this.ticker.ticks + 1);
    this.ticker.tick();
    this.history.record(bodies.slice(0, PEOPLE_END));
    if (this.ticker.ticks % 3 !== 0) return;
    for (const { car, connection, send, hits } of this.seats) {
      const replicas = bodies.map((body, id) => ({
        id,
        body,
        owned: id === car || id === trailerOf(car),
        data: this.#rules.data(id),
      }));
      send(connection.packet(bodies[car].translation(), replicas, Uint8Array.of(hits)));
    }
  }

  #shoot(seat: Seat, { x, z, view }: NonNullable<Input["shot"]>): void {
    seat.lastShot = view.join();
    try {
      const target = this.history
        .castRay(view, new RAPIER.Ray({ x, y: 9, z }, { x: 0, y: -1, z: 0 }), 20)
        ?.collider.parent();
      if (target && this.level.bodies.indexOf(target) < CARS) seat.hits++;
    } catch {
      // A shot whose view is not valid misses.
    }
  }
}
