import { Core } from "../core.js";
import { check, checkFunction, checkKeys, isObject } from "../errors.js";
import { readTarget, type Space } from "../rapier/space.js";
import { DRIVEN, DYNAMIC, indexOf, type RigidBody } from "../rapier/types.js";
import type { Ticker } from "../ticker.js";
import type { AnyWorld, Frame } from "../types.js";
import { figure } from "./context.js";
import type { Diagnosis } from "./diagnosis.js";
import type { ExamineOptions } from "./examine.js";
import { checkSilence, ranked, type Seen, unproved } from "./ranking.js";

/** Something that happens in this many frames is recurring. Fewer are a jump, an explosion or a hitch. */
const RECURRING = 10;
/** The share of all frames that may drop time. */
const MAX_DROPPING = 0.05;

/** What the game may write to a body between frames. */
interface Written {
  /** Writing the same ones each time does not depend on the frame rate. */
  readonly velocities: number[];
  /** A dynamic body's force and torque, or a kinematic one's target. */
  readonly pushes: number[];
  /** A kinematic body that is put somewhere has its target set too, and is not driven there. */
  readonly pose: Float32Array;
}

function written(space: Space, body: RigidBody): Written | undefined {
  const now = { velocities: [] as number[], pushes: [] as number[], pose: new Float32Array(7) };
  const kind: number = body.bodyType();
  if (kind === DRIVEN) {
    readTarget(space, body, now.pushes, 0);
    space.readPose(body, now.pose, 0);
  } else if (kind === DYNAMIC) {
    space.putVector(now.velocities, 0, body.linvel());
    space.putSpin(now.velocities, 3, body.angvel());
    space.putVector(now.pushes, 0, body.userForce());
    space.putSpin(now.pushes, 3, body.userTorque());
  }
  return now.pushes.length > 0 ? now : undefined;
}

/**
 * Watches a game's own loop for what a copy of the world can't show: forces and kinematic targets that are set once a
 * frame, and dropped time. It looks at every body in each frame, so it is for development.
 */
export class LoopWatch<W extends AnyWorld = AnyWorld> {
  readonly #ticker: Ticker<W>;
  #left = new Map<RigidBody, Written>();
  readonly #streaks = new Map<
    RigidBody,
    { last: Written; frame: number; length: number; longest: number; isKinematic: boolean }
  >();
  #frames = 0;
  #dropping = 0;
  #dropped = 0;

  /** @param ticker the one whose `advance` is watched. */
  constructor(ticker: Ticker<W>) {
    Core.of(ticker);
    this.#ticker = ticker;
  }

  /** Call it just before `ticker.advance`. */
  beforeFrame(): void {
    const { space, world } = Core.of(this.#ticker).mirror;
    for (const [body, left] of this.#left) {
      const now = world.bodies.get(body.handle) === body ? written(space, body) : undefined;
      if (!now || now.pose.join() !== left.pose.join()) continue;
      const known = this.#streaks.get(body);
      const isNew = (part: number, at: number) =>
        part !== left.velocities[at] && part !== known?.last.velocities[at];
      if (now.pushes.join() === left.pushes.join() && !now.velocities.some(isNew)) continue;
      const length = known?.frame === this.#frames - 1 ? known.length + 1 : 1;
      const longest = Math.max(known?.longest ?? 0, length);
      const isKinematic = body.isKinematic();
      this.#streaks.set(body, { last: now, frame: this.#frames, length, longest, isKinematic });
    }
  }

  /** Call it just after `ticker.advance`, with what that gave. */
  afterFrame(frame: Frame<W>): void {
    const { space, world } = Core.of(this.#ticker).mirror;
    check(isObject(frame) && typeof frame.dropped === "number", "frame", "what advance gave", frame);
    this.#frames++;
    this.#dropping += +(frame.dropped > 0);
    this.#dropped += frame.dropped;
    this.#left = new Map();
    world.bodies.forEach((body) => {
      const now = written(space, body);
      if (now) this.#left.set(body, now);
    });
  }

  /** What it has seen so far. None has a proof, since no setting cures them. */
  findings(options: Pick<ExamineOptions<W>, "name" | "silence"> = {}): Diagnosis<W>[] {
    checkKeys("options", options, ["name", "silence"]);
    const { name = ({ handle }: RigidBody) => `body ${indexOf(handle)}`, silence = [] } = options;
    checkFunction("name", name);
    checkSilence(silence);
    const found: Seen[] = [];
    for (const [body, { longest, isKinematic }] of this.#streaks) {
      if (longest < RECURRING) continue;
      const done = isKinematic ? "was given a kinematic target" : "was pushed";
      found.push({
        rule: "force-outside-tick",
        severity: "warning",
        bodies: [body],
        value: longest,
        limit: RECURRING,
        unit: "frames",
        message: `\`${(name as (body: RigidBody) => string)(body)}\` ${done} outside the tick in ${longest} frames in a row, so its motion depends on the frame rate`,
        fix: `${isKinematic ? "set kinematic targets" : "apply forces and impulses"} in the callback of \`advance\``,
      });
    }
    if (this.#dropping >= RECURRING && this.#dropping > MAX_DROPPING * this.#frames) {
      found.push({
        rule: "dropped-time",
        severity: "warning",
        bodies: [],
        value: this.#dropping / this.#frames,
        limit: MAX_DROPPING,
        unit: "of frames",
        message: `${this.#dropping} of ${this.#frames} frames dropped time, ${figure(this.#dropped)} s in all, so the game runs slow`,
        fix: "raise world.timestep, or raise maxTicksPerFrame if ticks are not what makes frames slow",
      });
    }
    return ranked(found, silence).map(unproved) as unknown as Diagnosis<W>[];
  }
}
