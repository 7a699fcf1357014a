// The multiplayer example's city, over a simulated network.

import type RAPIER from "@dimforge/rapier3d-compat";
import { City } from "../../examples/multiplayer/city.js";
import { CARS } from "../../examples/multiplayer/level.js";
import { Player } from "../../examples/multiplayer/player.js";
import { seeded } from "../random.js";
import { least, mean, percentile, timed } from "./figures.js";

/** The ticks of a run, and the first of them, in which the client joins and nothing is measured. */
const [TICKS, JOINING] = [720, 120];
/** The players' cars, each in a run of its own: on an avenue, on a street, and with a trailer. */
const PLAYERS = [47, 52, 44];
const [LOSS, JITTER] = [0.05, 0.01];

class Way {
  bytes = 0;
  #packets: { due: number; packet: Uint8Array }[] = [];

  constructor(
    readonly random: () => number,
    readonly delay: number,
  ) {}

  send(now: number, packet: Uint8Array): void {
    this.bytes += packet.length;
    const due = now + this.delay + (this.random() * 2 - 1) * JITTER;
    if (this.random() >= LOSS) this.#packets.push({ due, packet });
  }

  poll(now: number): Uint8Array[] {
    const come = this.#packets.filter(({ due }) => due <= now);
    this.#packets = this.#packets.filter(({ due }) => due > now);
    return come.map(({ packet }) => packet);
  }
}

/** Times are in milliseconds, and distances in metres. */
class Figures {
  frames: number[] = [];
  readonly counts = { down: 0, up: 0, missed: 0, hits: 0, shots: 0 };
  readonly errors = { player: [] as number[], rivals: [] as number[], proxies: [] as number[] };
  /** How much a car's drawn step differs from its last. */
  readonly jumps = { changing: [] as number[], all: [] as number[] };
}

const length = (part: (axis: "x" | "y" | "z") => number) => Math.hypot(part("x"), part("y"), part("z"));

function run(car: number, roundTrip: number, { frames, counts, errors, jumps }: Figures): void {
  const [city, player, down, up] = [
    new City(),
    new Player(car),
    new Way(seeded(1), roundTrip / 2),
    new Way(seeded(2), roundTrip / 2),
  ];
  const { connection } = city.join(car, (packet) => down.send(city.ticker.ticks / 60, packet));
  const [{ client, ticker, level }, trails] = [
    player,
    new Map<number, { places: RAPIER.Vector[]; wasProxy: boolean }>(),
  ];
  const checks: (() => void)[][] = Array.from({ length: TICKS * 2 }, () => []);
  for (let tick = 1; tick <= TICKS; tick++) {
    for (const packet of up.poll(tick / 60)) connection.receive(packet);
    city.tick();
    // The client's frames fall between the server's ticks.
    const [now, packets] = [(tick + 0.5) / 60, down.poll((tick + 0.5) / 60)];
    const time = timed(() => {
      for (const packet of packets) client.receive(packet);
      player.frame(1 / 60);
      up.send(now, client.packet());
    });
    if (tick === JOINING)
      [down.bytes, up.bytes, counts.missed] = [0, 0, counts.missed - connection.missedInputs];
    if (tick <= JOINING) continue;
    frames.push(time);

    const view = client.view();
    level.bodies.slice(0, CARS).forEach((body, id) => {
      if (!body.isEnabled()) return void trails.delete(id);
      const [drawn, isProxy, trail, served] = [
        client.pose(body).translation,
        client.isProxy(body),
        trails.get(id),
        city.level.bodies[id],
      ];
      if (trail?.places.length === 2) {
        const jump = length((axis) => drawn[axis] - 2 * trail.places[1][axis] + trail.places[0][axis]);
        jumps.all.push(jump);
        if (isProxy !== trail.wasProxy) jumps.changing.push(jump);
      }
      trails.set(id, { places: [...(trail?.places.slice(-1) ?? []), drawn], wasProxy: isProxy });
      const place = isProxy ? drawn : body.translation();
      checks[ticker.ticks].push(() => {
        const truth = isProxy ? city.history.pose(served, view)?.translation : served.translation();
        if (truth)
          errors[isProxy ? "proxies" : id === car ? "player" : "rivals"].push(
            length((axis) => place[axis] - truth[axis]),
          );
      });
    });
    for (const check of checks[tick]) check();
  }
  const own = {
    down: down.bytes,
    up: up.bytes,
    missed: connection.missedInputs,
    hits: client.data()?.at(0) ?? 0,
    shots: player.shots,
  };
  for (const name of Object.keys(own) as (keyof typeof own)[]) counts[name] += own[name];
  for (const part of [client, ticker, level.world, city.ticker, city.level.world]) part.free();
}

/** The milliseconds of each of rapier.js's own steps of the server's whole world. */
function plainSteps(): number[] {
  const city = new City();
  const step = (_: unknown, tick: number) => {
    city.play(tick + 1);
    return timed(() => city.level.world.step());
  };
  return Array.from({ length: TICKS }, step).slice(JOINING);
}

function rows({ frames, counts, errors, jumps }: Figures, step: number): Record<string, string> {
  const spread = (values: number[], unit = 0.01) =>
    [mean(values), percentile(values, 0.95), percentile(values, 1)]
      .map((value) => (value / unit).toFixed(1))
      .join(" / ");
  return {
    "a frame, in plain steps": spread(frames, step),
    "kB/s, down and up": [counts.down, counts.up]
      .map((bytes) => ((bytes * 0.06) / frames.length).toFixed(1))
      .join(", "),
    "ticks without their own input": `${counts.missed} of ${frames.length}`,
    "the player's error, cm": spread(errors.player),
    "a simulated rival's error, cm": spread(errors.rivals),
    "a drawn proxy's error, cm": spread(errors.proxies),
    "a car's jump as it changes mode, cm": spread(jumps.changing),
    "a car's jump in any frame, cm": spread(jumps.all),
    "shots that hit a distant car": `${counts.hits} of ${counts.shots}`,
  };
}

export function printCity(rounds: number): void {
  const step = mean(least(Array.from({ length: rounds }, plainSteps)));
  const [first, second] = [0.1, 0.2].map((roundTrip) => {
    const all = Array.from({ length: rounds }, () => new Figures());
    for (const figures of all) for (const car of PLAYERS) run(car, roundTrip, figures);
    all[0].frames = least(all.map(({ frames }) => frames));
    return rows(all[0], step);
  });
  console.log(
    `\nA plain step of the server's world takes ${step.toFixed(2)} ms.\n\n| | 100 ms | 200 ms |\n| --- | ---: | ---: |`,
  );
  for (const name of Object.keys(first)) console.log(`| ${name} | ${first[name]} | ${second[name]} |`);
}
