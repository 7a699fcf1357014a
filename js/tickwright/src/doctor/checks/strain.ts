// `joint-stretch` and `joint-bend`.

import type { RigidBody } from "../../rapier/types.js";
import { figure } from "../context.js";
import type { Seen } from "../ranking.js";
import type { Readings } from "../trial/gauges.js";
import { type Joint, strainOf } from "../trial/joints.js";
import type { Run } from "../trial/run.js";
import { type Check, warning } from "./check.js";

/** In metres. A large body's joint may open by a hundredth of its size. */
const STRETCH = 0.01;
/** For how many seconds in all a joint must be open. */
const OPEN_SECONDS = 0.1;
/** In degrees. */
const BEND = 1;
/** For how many seconds on end a joint must be bent. A crash bends any for a moment. */
const BENT_SECONDS = 0.5;
/** A joint that starts apart or bent gets this many seconds to close. */
const CLOSING = 1;

interface Track {
  readonly bodies: readonly RigidBody[];
  /** The run's time from which each is measured. */
  readonly from: { gap: number; bend: number };
  open: number;
  gap: number;
  limit: number;
  /** The run's time at which it was last straight, and the largest angle that lasted. */
  straight: number;
  bend: number;
}

export class Strain implements Check {
  readonly #tracks = new Map<string, Track>();
  readonly #keys = new WeakMap<Joint, string>();

  constructor(
    readonly run: Run,
    readonly readings: Readings,
  ) {
    this.#nameJoints();
    for (const joint of run.joints) this.#track(joint);
  }

  afterTick(): void {
    const { run, readings } = this;
    this.#nameJoints();
    for (const joint of run.joints) {
      const track = this.#track(joint);
      const { bodies } = joint;
      const isHeld = bodies.every((body) => body.isEnabled()) && bodies.some((body) => body.isDynamic());
      const { gap, bend } = isHeld ? this.#strain(joint) : { gap: 0, bend: 0 };
      if (run.seconds > track.from.gap) {
        readings.note("stretch", bodies, gap);
        if (gap > STRETCH) {
          const sizes = bodies.filter((body) => body.isDynamic()).map((body) => run.size(body));
          track.limit = Math.max(STRETCH, Math.min(...sizes) / 100);
          track.open += gap > track.limit ? run.dt : 0;
          track.gap = Math.max(track.gap, gap);
        }
      }
      const isMeasured = run.seconds > track.from.bend;
      if (isMeasured) readings.note("bend", bodies, bend);
      if (!isMeasured || bend <= BEND) track.straight = run.seconds;
      if (run.seconds - track.straight > BENT_SECONDS) track.bend = Math.max(track.bend, bend);
    }
  }

  findings(): Seen[] {
    const stiffen = "raise the additionalSolverIterations of one of them";
    return [...this.#tracks.values()].flatMap(({ bodies, open, gap, limit, bend }) => {
      const names = () => bodies.map((body) => this.run.name(body)).join(" and ");
      const found = [];
      if (open > OPEN_SECONDS) {
        const message = `${names()} pull their joint apart by ${figure(gap)} m, over the limit of ${figure(limit)} m`;
        found.push(
          warning("joint-stretch", bodies, [gap, limit, "m"], message, `${stiffen}, or even out the masses`),
        );
      }
      if (bend > 0) {
        const message = `${names()} bend their joint by ${figure(bend)} degrees, over the limit of ${BEND}`;
        found.push(
          warning(
            "joint-bend",
            bodies,
            [bend, BEND, "degrees"],
            message,
            `${stiffen}, or make the two one body`,
          ),
        );
      }
      return found;
    });
  }

  #strain(joint: Joint): { gap: number; bend: number } {
    const { gap, bend } = strainOf(
      joint,
      joint.bodies.map((body) => this.run.pose(body)),
    );
    return { gap: gap / this.run.unit, bend };
  }

  /** Joints are read anew when the game edits any, so each goes by its bodies and its place among their joints. */
  #nameJoints(): void {
    const { joints } = this.run;
    if (joints.length === 0 || this.#keys.has(joints[0])) return;
    const counts = new Map<string, number>();
    for (const joint of joints) {
      const pair = joint.bodies.map(({ handle }) => handle).join();
      counts.set(pair, (counts.get(pair) ?? 0) + 1);
      this.#keys.set(joint, `${pair} ${counts.get(pair) ?? 0}`);
    }
  }

  #track(joint: Joint): Track {
    const key = this.#keys.get(joint) ?? "";
    const known = this.#tracks.get(key);
    if (known) return known;
    const [{ gap, bend }, now] = [this.#strain(joint), this.run.seconds];
    const from = {
      gap: gap > STRETCH / 2 ? now + CLOSING : now,
      bend: bend > BEND / 2 ? now + CLOSING : now,
    };
    const track = { bodies: joint.bodies, from, open: 0, gap: 0, limit: STRETCH, straight: now, bend: 0 };
    this.#tracks.set(key, track);
    return track;
  }
}
