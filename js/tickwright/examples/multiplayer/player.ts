// A client of the city, with no sockets and no page. It predicts its own car and all that is near it.

import RAPIER from "@dimforge/rapier3d-compat";
import { Ticker } from "tickwright/3d";
import { Client, type ClientFrame } from "tickwright/net";
import { CARS, loadLevel } from "./level.js";
import { driver, type Input, inputBytes, Rules } from "./rules.js";

export class Player {
  readonly level = loadLevel();
  // A client that drops time falls behind the server, which then can't use its inputs.
  readonly ticker = new Ticker(RAPIER, this.level.world, { maxTicksPerFrame: 30 });
  readonly client: Client<RAPIER.World, Input, Int8Array>;
  shots = 0;
  #reloadedAt = 30;

  constructor(readonly car: number) {
    const rules = new Rules(this.level);
    this.client = new Client(this.ticker, {
      player: car,
      radius: 25,
      tolerance: 0.01,
      inputBytes,
      onTick({ controls }: Input, { dt }) {
        rules.state.set(controls, car * 2);
        rules.play(dt);
      },
      onData: (id, data) => id !== undefined && rules.hear(id, data),
      save: () => rules.state.slice(),
      load: (state) => rules.state.set(state),
    });
    this.level.bodies.forEach((body, id) => this.client.track(id, body));
  }

  /** With no `controls`, it drives by itself. It shoots at a distant car twice a second. */
  frame(seconds: number, controls?: Input["controls"]): ClientFrame<RAPIER.World> {
    const { client, ticker, car, level } = this;
    ticker.paused = client.serverTick === undefined;
    const aim = ticker.ticks >= this.#reloadedAt ? this.#aim() : undefined;
    return client.advance(seconds, (tick) => {
      const shot = tick > this.#reloadedAt ? aim : undefined;
      if (shot) [this.shots, this.#reloadedAt] = [this.shots + 1, tick + 29];
      return { controls: controls ?? driver(car, level.bodies[car], tick), ...(shot && { shot }) };
    });
  }

  /** At the furthest car within 120 m, as the last frame showed it. */
  #aim(): Input["shot"] {
    const { client, car, level } = this;
    const own = client.pose(level.bodies[car]).translation;
    const distance = ({ x, z }: RAPIER.Vector) => Math.hypot(x - own.x, z - own.z);
    const shown = level.bodies
      .slice(0, CARS)
      .flatMap((body) => (body.isEnabled() ? client.pose(body).translation : []));
    const target = shown
      .filter((place) => distance(place) < 120)
      .sort((a, b) => distance(b) - distance(a))
      .at(0);
    return target && { x: target.x, z: target.z, view: client.view() };
  }
}
