import { check, checkCount, isObject } from "../errors.js";
import { checkBody } from "../rapier/checks.js";
import {
  type Collider,
  idParts,
  type RigidBody,
  type Rotation,
  type Shape,
  type Vector,
} from "../rapier/types.js";
import type { Ticker } from "../ticker.js";
import type { AnyWorld, BodyOf, Pose } from "../types.js";
import * as Row from "../wasm/row.js";
import { Held } from "./module.js";

/** The first thing that a cast met. */
export interface Hit<W extends AnyWorld = AnyWorld> {
  readonly collider: ReturnType<W["getCollider"]>;
  /** How far along the cast, in lengths of its direction. */
  readonly timeOfImpact: number;
}

type Filter<W extends AnyWorld> = (collider: ReturnType<W["getCollider"]>) => boolean;
/** A cast's place, rotation and direction. */
type Way = readonly [Vector, Rotation, Vector];

/** A server's record of where bodies were in the last ticks, to test a hit-scan weapon against what a client saw. */
export class PoseHistory<W extends AnyWorld = AnyWorld> {
  readonly #held: Held;
  #bodies = new Set<RigidBody>();

  /** @param ticks how many to keep. An older view is taken to be that old, which limits what a client gains by lying. */
  constructor(ticker: Ticker<W>, ticks = 60) {
    checkCount("ticks", ticks, 0, 10_000);
    this.#held = new Held(ticker, (call) => call.newHistory(ticks), "freeHistory");
  }

  /** Notes where the bodies that clients are told of are. Call it after each tick. */
  record(bodies: Iterable<BodyOf<W>>): void {
    const { core, module, call, address } = this.#held;
    check(isObject(bodies) && Symbol.iterator in bodies, "bodies", "an array", bodies);
    const all = [...bodies].map((body) => checkBody(core.mirror.world, body));
    module.send([
      all.length,
      ...all.flatMap((body) => [...idParts(body), this.#poseNow(body), +body.isEnabled()]),
    ]);
    call.recordPoses(address, core.ticks, core.mirror.world.lengthUnit);
    this.#bodies = new Set(all);
  }

  /** Where a recorded body was in a view from `Client.view`. Nothing if it was disabled then, or not yet made. */
  pose(body: BodyOf<W>, view: Uint8Array): Pose<W> | undefined {
    const { space, world } = this.#look(view);
    const seen = this.#seen(checkBody(world, body));
    return (
      seen &&
      ({
        translation: space.vector(seen, Row.TRANSLATION),
        rotation: space.rotation(seen, Row.ROTATION),
      } as Pose as Pose<W>)
    );
  }

  /**
   * The first hit of a ray. The recorded bodies are as the view had them, and all else is as it is now. It throws for a view that
   * is not valid.
   */
  castRay(
    view: Uint8Array,
    ray: { origin: W["gravity"]; dir: W["gravity"] },
    maxToi: number,
    filter?: Filter<W>,
  ): Hit<W> | undefined {
    const { build, space, world } = this.#look(view);
    check(isObject(ray) && isObject(ray.origin) && isObject(ray.dir), "ray", "a rapier.js Ray", ray);
    const way = [ray.origin, space.rotation([0, 0, 0, 1], 0), ray.dir] as unknown as Way;
    const rayOf = ([origin, , direction]: Way) => new build.rapier.Ray(origin, direction);
    return this.#first(
      way,
      filter,
      (others) => world.castRay(rayOf(way), maxToi, true, undefined, undefined, undefined, undefined, others),
      (collider, own) => collider.castRayAndGetNormal(rayOf(own), maxToi, true)?.timeOfImpact,
    );
  }

  /** As `castRay`, for a rapier.js shape that goes from a pose at a velocity. */
  castShape(
    view: Uint8Array,
    shape: object,
    pose: Pose<W>,
    velocity: W["gravity"],
    maxToi: number,
    filter?: Filter<W>,
  ): Hit<W> | undefined {
    const { build, space, world } = this.#look(view);
    check(shape instanceof build.rapier.Shape, "shape", "a rapier.js Shape", shape);
    check(isObject(pose) && isObject(pose.translation), "pose", "a translation and a rotation", pose);
    check(isObject(velocity), "velocity", "a vector", velocity);
    const way = [pose.translation, pose.rotation, velocity] as unknown as Way;
    const still = space.vector([0, 0, 0], 0);
    const own: Shape = shape;
    return this.#first(
      way,
      filter,
      (others) => {
        const hit = world.castShape(
          ...way,
          own,
          0,
          maxToi,
          true,
          undefined,
          undefined,
          undefined,
          undefined,
          others,
        );
        return hit && { collider: hit.collider, timeOfImpact: hit.time_of_impact };
      },
      (collider, from) => collider.castShape(still, own, ...from, 0, maxToi, true)?.time_of_impact,
    );
  }

  /** Frees what it holds in WebAssembly. */
  free(): void {
    this.#held.free();
  }

  #look(view: Uint8Array) {
    const { core, call, address } = this.#held;
    this.#held.read("view", "view", view, () => call.setView(address));
    return core.mirror;
  }

  #poseNow(body: RigidBody): Float32Array {
    const pose = new Float32Array(Row.POSE_LENGTH);
    this.#held.core.mirror.space.readPose(body, pose, 0);
    return pose;
  }

  #seen(body: RigidBody): Float32Array | undefined {
    const { module, call, address } = this.#held;
    module.send(idParts(body));
    const pose = module.list(call.seenPose(address)).numbers();
    return pose.length > 0 ? pose : undefined;
  }

  /** No body is moved back: the cast is moved to where it would be beside each body as that is now. */
  #first(
    [place, rotation, direction]: Way,
    filter: Filter<W> | undefined,
    inTheRest: (
      others: (collider: Collider) => boolean,
    ) => { collider: Collider; timeOfImpact: number } | null,
    inOne: (collider: Collider, way: Way) => number | undefined,
  ): Hit<W> | undefined {
    const { core, module, call } = this.#held;
    const [{ space, world }, way] = [core.mirror, new Float32Array(Row.POSE_LENGTH + 3)];
    const isWanted = (collider: Collider) => filter?.(collider as ReturnType<W["getCollider"]>) ?? true;
    space.putVector(way, Row.TRANSLATION, place);
    space.putRotation(way, Row.ROTATION, rotation);
    space.putVector(way, Row.POSE_LENGTH, direction);
    const recorded = new Map<Collider, Way>();
    const skipped = new Set<Collider>();
    for (const body of this.#bodies) {
      if (world.bodies.get(body.handle) !== body) continue;
      const colliders = Array.from({ length: body.numColliders() }, (_, at) => body.collider(at));
      const seen = this.#seen(body);
      colliders.forEach((collider) => skipped.add(collider));
      if (!seen) continue;
      module.send([seen, this.#poseNow(body), way]);
      const own = module.list(call.carryOver()).numbers();
      const moved: Way = [
        space.vector(own, Row.TRANSLATION),
        space.rotation(own, Row.ROTATION),
        space.vector(own, Row.POSE_LENGTH),
      ];
      for (const collider of colliders)
        if (collider.isEnabled() || !body.isEnabled()) recorded.set(collider, moved);
    }
    world.propagateModifiedBodyPositionsToColliders();
    let first = inTheRest((collider) => !skipped.has(collider) && isWanted(collider));
    for (const [collider, moved] of recorded) {
      const timeOfImpact = inOne(collider, moved) ?? Infinity;
      if (timeOfImpact < (first?.timeOfImpact ?? Infinity) && isWanted(collider))
        first = { collider, timeOfImpact };
    }
    return first ? ({ collider: first.collider, timeOfImpact: first.timeOfImpact } as Hit<W>) : undefined;
  }
}
