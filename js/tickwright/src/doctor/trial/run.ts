import { Core } from "../../core.js";
import { type ColliderEntry, dynamicParent, ownerOf, pairKey } from "../../mirror/entries.js";
import { Mirror } from "../../mirror/mirror.js";
import type { JointSnapshot } from "../../rapier/joints.js";
import type { Space } from "../../rapier/space.js";
import { type Collider, indexOf, type RigidBody, type Touch, type World } from "../../rapier/types.js";
import { Watch } from "../../rapier/watch.js";
import type { Ticker } from "../../ticker.js";
import { DoctorContext } from "../context.js";
import { type Joint, jointsOf, type Pose } from "./joints.js";
import { Links } from "./links.js";
import { length, quaternionOf, spinOf, times, type Triple, tripleOf } from "./vectors.js";

/** A dynamic body that is awake. Its velocity is in metres a second. */
export interface Motion extends Pose {
  readonly velocity: Triple;
  readonly spin: Triple;
}

/** The deepest overlap of two bodies, in metres. */
export interface Overlap {
  readonly key: number;
  readonly sides: readonly [ColliderEntry, ColliderEntry];
  readonly depth: number;
}

/** A copy of the world as it runs, with what the checks read of it. */
export class Run {
  readonly world: World;
  readonly space: Space;
  readonly dt: number;
  readonly unit: number;
  /** A unit vector, or zero if there is no gravity. */
  readonly down: Triple;
  ticks = 0;
  /** These are as of the last tick's end. */
  awake = new Map<RigidBody, Motion>();
  touches: readonly Touch[] = [];
  joints: readonly Joint[] = [];
  jointed = new Links([]);
  #touching = new Set<RigidBody | null>();
  #jointSnapshot: JointSnapshot | undefined;
  /** Apart from the ticker's, so that looking changes no tick. */
  readonly #mirror: Mirror;
  #context: DoctorContext;

  constructor(
    readonly ticker: Ticker<World>,
    readonly nameOf: (body: RigidBody) => string,
  ) {
    const { build, world } = Core.of(ticker).mirror;
    [this.world, this.space, this.dt, this.unit] = [world, build.space, world.timestep, world.lengthUnit];
    const gravity = tripleOf(this.space, world.gravity);
    this.down = times(gravity, 1 / (length(gravity) || 1));
    this.#mirror = new Mirror(build, world, new Watch());
    this.#context = this.#look();
    this.#readJoints(this.#mirror.joints);
  }

  get seconds(): number {
    return this.ticks * this.dt;
  }

  ticksIn(seconds: number): number {
    return Math.max(Math.round(seconds / this.dt), 1);
  }

  afterTick(): void {
    this.ticks++;
    this.awake = new Map();
    const { mirror } = Core.of(this.ticker);
    for (const entry of mirror.bodies) {
      const body = entry?.enabled ? entry.body : undefined;
      if (!body?.isDynamic() || body.isSleeping()) continue;
      const velocity = times(tripleOf(this.space, body.linvel()), 1 / this.unit);
      const { translation, rotation } = this.#readPose(body);
      this.awake.set(body, { translation, rotation, velocity, spin: spinOf(body.angvel()) });
    }
    this.touches = this.ticker.touches();
    this.#touching = new Set(this.touches.flatMap(({ a, b }) => [a.body, b.body]));
    this.#readJoints(mirror.joints);
  }

  pose(body: RigidBody): Pose {
    return this.awake.get(body) ?? this.#readPose(body);
  }

  /** Whether nothing touches it, holds it or twists it. */
  turnsFreely(body: RigidBody): boolean {
    return !this.#touching.has(body) && !this.isJointed(body) && length(spinOf(body.userTorque())) === 0;
  }

  isJointed(body: RigidBody): boolean {
    let isLink = false;
    this.world.multibodyJoints.forEachJointHandleAttachedToRigidBody(body.handle, () => (isLink = true));
    return this.jointed.of(body).length > 0 || isLink;
  }

  /** About how many metres its largest collider is across. Zero if it is newer than the last look at overlaps. */
  size(body: RigidBody): number {
    const colliders = this.#mirror.bodies[indexOf(body.handle)]?.colliders ?? [];
    return colliders.reduce((most, one) => Math.max(most, 2 * this.#context.size(one).radius), 0) / this.unit;
  }

  name(body: RigidBody): string {
    return `\`${this.nameOf(body)}\``;
  }

  colliderName({ handle }: Collider): string {
    return this.#context.name(Core.of(this.ticker).mirror.collider(indexOf(handle)));
  }

  names({ sides }: Overlap): string {
    return sides.map((side) => this.#context.name(side)).join(" and ");
  }

  /** Each pair that overlaps, and whether both ask to be kept solid. It costs several steps. */
  overlaps(isLetThrough: (a: ColliderEntry, b: ColliderEntry) => boolean): (Overlap & { solid: boolean })[] {
    const context = (this.#context = this.#look());
    const deepest = new Map<number, Overlap & { solid: boolean }>();
    for (const a of context.colliders.filter(dynamicParent)) {
      for (const { other: b, solid } of context.neighbours(a)) {
        if (dynamicParent(b) && b.index < a.index) continue;
        const [key, depth] = [pairKey(ownerOf(a.party), ownerOf(b.party)), -context.gap(a, b) / this.unit];
        if (depth > (deepest.get(key)?.depth ?? 0) && !isLetThrough(a, b))
          deepest.set(key, { key, sides: [a, b], depth, solid });
      }
    }
    return [...deepest.values()];
  }

  free(): void {
    this.#mirror.scene.free();
  }

  #look(): DoctorContext {
    // Its own watch sees no change, so it has to read everything.
    this.#mirror.watch.reader = undefined;
    this.#mirror.bodySettings = new Map(Core.of(this.ticker).mirror.bodySettings);
    return new DoctorContext(this.#mirror, this.ticker.settings, [], this.nameOf);
  }

  #readPose(body: RigidBody): Pose {
    return { translation: tripleOf(this.space, body.translation()), rotation: quaternionOf(body.rotation()) };
  }

  #readJoints(snapshot: JointSnapshot | undefined): void {
    if (!snapshot || snapshot === this.#jointSnapshot) return;
    this.#jointSnapshot = snapshot;
    this.joints = jointsOf(this.#mirror.build, this.world, snapshot);
    this.jointed = new Links(this.joints.map(({ bodies }) => bodies));
  }
}
