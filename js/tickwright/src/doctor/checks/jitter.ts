// `jitter`. It follows one point of each awake body, to tell shaking from moving and from lying still.

import type { RigidBody } from "../../rapier/types.js";
import { figure } from "../context.js";
import type { Seen } from "../ranking.js";
import type { Readings } from "../trial/gauges.js";
import type { Run } from "../trial/run.js";
import {
  distance,
  dot,
  length,
  minus,
  plus,
  rotated,
  times,
  type Triple,
  tripleOf,
} from "../trial/vectors.js";
import { type Check, warning } from "./check.js";

/** In metres a second: about a millimetre a tick. */
export const JITTER = 0.05;
/** Shaking is measured over windows of this many seconds, and must last for three of them. */
const WINDOW = 0.5;
/** How often a point must turn back in a window. A swing or a spring does so less often. */
const TURNS = 6;
/** The point, in shares of the body's size from its centre: off its axes, so that any turn moves it. */
const ASKEW: Triple = [0.25, 0.18, 0.13];

interface Track {
  readonly marker: Triple;
  last: Triple;
  stride: Triple;
  window: { start: Triple; path: number; turns: number };
  /** The speeds of shaking in the last three windows. */
  speeds: number[];
}

export class Jitter implements Check {
  #tracks = new Map<RigidBody, Track>();
  readonly #shaken = new Set<RigidBody>();

  constructor(
    readonly run: Run,
    readonly readings: Readings,
  ) {}

  afterTick(): void {
    const { run } = this;
    const [ticks, before] = [Math.max(run.ticksIn(WINDOW), TURNS + 2), this.#tracks];
    this.#tracks = new Map();
    for (const [body, { translation, rotation, spin }] of run.awake) {
      const known = before.get(body);
      const marker =
        known?.marker ?? plus(tripleOf(run.space, body.localCom()), times(ASKEW, run.size(body) * run.unit));
      const point = times(plus(translation, rotated(rotation, marker)), 1 / run.unit);
      const fresh = { start: point, path: 0, turns: 0 };
      const track = known ?? { marker, last: point, stride: [0, 0, 0], window: fresh, speeds: [0, 0, 0] };
      this.#tracks.set(body, track);
      const [stride, { window }] = [minus(point, track.last), track];
      // A point on a wheel that turns far in a tick seems to turn back.
      window.turns += +(dot(stride, track.stride) < 0 && length(spin) * run.dt <= 1);
      window.path += length(stride);
      [track.last, track.stride] = [point, stride];
      if (run.ticks % ticks !== 0) continue;
      const shakes = window.turns >= TURNS && distance(point, window.start) < window.path / 3;
      track.speeds = [...track.speeds.slice(1), shakes ? window.path / (ticks * run.dt) : 0];
      track.window = fresh;
      const lasting = Math.min(...track.speeds);
      this.readings.note("shaking", [body], lasting);
      if (lasting > JITTER) this.#shaken.add(body);
    }
  }

  findings(): Seen[] {
    return [...this.#shaken].map((body) => {
      const [name, speed] = [this.run.name(body), this.readings.worst("shaking", [body])];
      return warning(
        "jitter",
        [body],
        [speed, JITTER, "m/s"],
        `${name} shakes in its place at ${figure(speed)} m/s, over the limit of ${JITTER}`,
        `even out the masses around ${name}, soften what steers it, or lower its restitution`,
      );
    });
  }
}
