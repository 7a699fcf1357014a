// `seam`: a body that is jolted on flat ground, with nothing there to stop it.

import { hasInnerSeams } from "../../rapier/inner-seams.js";
import type { Collider, Rapier, RigidBody, Vector } from "../../rapier/types.js";
import { figure } from "../context.js";
import type { Seen } from "../ranking.js";
import type { Run } from "../trial/run.js";
import { dot, length, minus, plus, times, type Triple, tripleOf } from "../trial/vectors.js";
import { type Check, warning } from "./check.js";

/** In metres. The ticker smooths a lip up to the first, and a step over the second was meant. */
const [FLUSH, LIP] = [0.002, 0.01];
/** In metres a second, and in ticks of gravity. A change of velocity in one tick that is over both is no friction. */
const [JOLT, GRAVITY_TICKS] = [0.3, 3];
/** The sine of the steepest that a body goes into or out of a face that it slides on. */
const SLIDING = 0.03;
/** In metres: further than a body reaches. */
const FAR = 100;
/** How many rays feel the ground along a body's way. */
const RAYS = 9;

/** A collider that started a tick sliding or rolling on the level, in the world's units. */
interface Start {
  readonly collider: Collider;
  readonly place: Triple;
  readonly velocity: Triple;
  /** The normal of the face that it was on. */
  readonly up: Triple;
}

const vector = ([x, y, z]: Triple): Vector => ({ x, y, z });

export class Seams implements Check {
  #starts = new Map<RigidBody, Start>();
  readonly #found = new Map<RigidBody, Seen>();

  constructor(
    readonly run: Run,
    readonly rapier: Rapier,
  ) {}

  beforeTick(): void {
    const { space, touches, unit } = this.run;
    this.#starts = new Map();
    for (const { a, b, normal } of touches) {
      const [own, other, sign] = a.body?.isDynamic() ? [a, b, -1] : [b, a, 1];
      const { body, collider } = own;
      if (!body?.isValid() || !collider.isValid() || other.body?.isDynamic() || this.#found.has(body))
        continue;
      const [velocity, up] = [tripleOf(space, body.linvel()), times(tripleOf(space, normal), sign)];
      const isFree = length(tripleOf(space, body.userForce())) === 0;
      if (
        !isFree ||
        length(velocity) < JOLT * unit ||
        Math.abs(dot(velocity, up)) > SLIDING * length(velocity)
      )
        continue;
      this.#starts.set(body, {
        collider,
        place: tripleOf(space, collider.translation()),
        velocity,
        up,
      });
    }
  }

  afterTick(): void {
    const { run } = this;
    const least = Math.max(
      JOLT * run.unit,
      GRAVITY_TICKS * length(tripleOf(run.space, run.world.gravity)) * run.dt,
    );
    for (const [body, start] of this.#starts) {
      if (!run.awake.has(body)) continue;
      const change = minus(tripleOf(run.space, body.linvel()), start.velocity);
      // A joint passes on the crashes of others, which seldom throw a wheel straight up.
      const jolt = run.isJointed(body)
        ? Math.min(2 * dot(change, start.up) - length(change), length(change))
        : length(change);
      const isStruck = () =>
        run.touches.some(
          ({ a, b }) => (a.body === body || b.body === body) && a.body?.isDynamic() && b.body?.isDynamic(),
        );
      const cause = jolt > least && !isStruck() && this.#cause(body, start);
      if (!cause) continue;
      const speed = length(change) / run.unit;
      const place = start.place
        .slice(0, run.space.dimensions)
        .map((part) => part.toFixed(2))
        .join(", ");
      const message = `${run.name(body)} is jolted by ${figure(speed)} m/s on flat ground near (${place}), ${cause[0]}`;
      this.#found.set(body, warning("seam", [body], [speed, JOLT, "m/s"], message, cause[1]));
    }
  }

  findings(): Seen[] {
    return [...this.#found.values()];
  }

  /** What it caught on and the fix, unless there is a real obstacle, slope or gap. */
  #cause(
    body: RigidBody,
    { collider, place, velocity, up: touchNormal }: Start,
  ): [string, string] | undefined {
    const [{ rapier }, { world, unit, dt, ticker }] = [this, this.run];
    const [flags, groups] = [rapier.QueryFilterFlags.EXCLUDE_SENSORS, collider.collisionGroups()];
    const lift = 1.2 * LIP * unit;
    const travel = length(velocity) * dt + 2 * LIP * unit;
    const cast = (from: Triple, against: Triple, within: number) =>
      world.castRayAndGetNormal(
        new rapier.Ray(vector(from), vector(times(against, -1))),
        within,
        true,
        flags,
        groups,
        undefined,
        body,
      );
    // A touch's normal is tilted by the very ghosts that are looked for.
    const ground = cast(place, touchNormal, FAR * unit);
    if (!ground) return undefined;
    const normal = tripleOf(this.run.space, ground.normal);
    const up = times(normal, Math.sign(dot(normal, touchNormal)));
    const height = ground.timeOfImpact * dot(up, touchNormal);
    const along = minus(velocity, times(up, dot(velocity, up)));
    const heading = times(along, 1 / length(along));
    // A wheel that rolls fast sits up to a centimetre deep, so it is lifted by that too.
    const lifted = vector(plus(place, times(up, 2 * lift)));
    const blocked = world.castShape(
      lifted,
      collider.rotation(),
      vector(heading),
      collider.shape,
      0,
      travel,
      true,
      flags,
      groups,
      undefined,
      body,
    );
    const front = collider.projectPoint(vector(plus(place, times(heading, FAR * unit))), true)?.point;
    const reach =
      travel +
      (front
        ? dot(
            minus(tripleOf(this.run.space, front), tripleOf(this.run.space, collider.translation())),
            heading,
          )
        : 0);
    const under = minus(place, times(up, height - 3 * lift));
    const feel = (_: unknown, ray: number) =>
      cast(plus(under, times(heading, (reach * ray) / (RAYS - 1))), up, 6 * lift);
    const hits = Array.from({ length: RAYS }, feel).filter((hit) => hit !== null);
    const depths = hits.map((hit) => hit.timeOfImpact / unit);
    const lip = Math.max(...depths) - Math.min(...depths);
    if (blocked || hits.length < RAYS || lip > LIP) return undefined;

    const pieces = [...new Set(hits.map((hit) => hit.collider))];
    const named = pieces.map((piece) => this.run.colliderName(piece)).join(" and ");
    const isSeamed = pieces.some((piece) =>
      hasInnerSeams(rapier, rapier.Shape.fromRaw(world.colliders.raw, piece.handle)),
    );
    const { policy, smoothSeams } = ticker.settings;
    const [seam, isOff] = [
      `at a seam ${pieces.length > 1 ? "between" : "within"} ${named}`,
      policy === "plain" || !smoothSeams,
    ];
    if (pieces.length > 1 && lip > FLUSH)
      return [`${seam}, which has a lip of ${figure(lip * 1000)} mm`, "line the pieces up to within 2 mm"];
    if (isOff && (pieces.length > 1 || isSeamed))
      return [seam, policy === "plain" ? 'set policy to "local"' : "set smoothSeams to true"];
    if (isSeamed && lip <= FLUSH) return [seam, `call weld(RAPIER, world, collider) for ${named}`];
    const isSharp = collider.shapeType() === rapier.ShapeType.Cylinder && lip <= FLUSH;
    return isSharp
      ? ["where it rolls on a cylinder's sharp rim", "make it a roundCylinder, with a border of 2 cm or more"]
      : undefined;
  }
}
