// Answers the kernel's calls with rapier.js. It decides nothing.

import type { Mirror } from "../mirror/mirror.js";
import type { Callbacks } from "../rapier/checks.js";
import { hasContacts, Impacts } from "../rapier/manifolds.js";
import { type Collision, drain, FORCE_LENGTH, MAGNITUDE, quietly, type StepEvents } from "../rapier/queue.js";
import { replaceJoints } from "../rapier/rewind.js";
import {
  type EventQueue,
  generationOf,
  indexOf,
  type IntegrationParameters,
  type PhysicsHooks,
  type World,
} from "../rapier/types.js";
import { EDITED, MOVED } from "../rapier/watch.js";
import type { Imports } from "../wasm/exports.js";
import type { Numbers, Parts } from "../wasm/module.js";
import * as Row from "../wasm/row.js";
import { readContacts } from "./contacts.js";
import { editBody, EDITS } from "./edits.js";
import { Ghosts } from "./ghosts.js";
import { SideWorld } from "./side-world.js";
import type { Stage } from "./stage.js";

/** One serves one call of the kernel, after which it is `finish`ed. */
export class Host implements Imports {
  readonly #mirror: Mirror;
  readonly #callbacks: Callbacks;
  readonly #main: Stage;
  #side: SideWorld | undefined;
  #sideQueue: EventQueue | undefined;
  #unreadQueue: EventQueue | undefined;
  #multibodies: DataView | undefined;
  #hasMovedBodies = false;
  /** Those that the game's queue was sent. */
  readonly #starts: Collision[] = [];

  constructor(mirror: Mirror, callbacks: Callbacks) {
    this.#mirror = mirror;
    this.#callbacks = callbacks;
    this.#main = {
      world: mirror.world,
      rows: mirror.scene.rows,
      queue: callbacks.queue?.game,
      hooks: callbacks.hooks,
      damping: new Map(),
      body: (index) => mirror.body(index).body,
      collider: (index) => mirror.collider(index).collider,
      hooksOf: (index) => mirror.collider(index).hooks,
      readBodies: (velocities) => mirror.afterStep(velocities),
    };
  }

  finish(): void {
    this.close_side_world();
    this.#sideQueue?.free();
    this.#unreadQueue?.free();
    this.#dampJoints(this.#main);
    for (const start of this.#starts) {
      const scope = Impacts.scopeOf(this.#main.world, start[0], start[1]);
      if (scope) this.#callbacks.queue?.scopes.set(start, scope);
    }
    if (this.#hasMovedBodies) this.#main.world.propagateModifiedBodyPositionsToColliders();
  }

  step(address: number, isSubstep: number): void {
    const { build, world, parameters, scene, watch } = this.#mirror;
    const stage = this.#stage;
    const list = scene.module.list(address);
    const [ghosts, wanted] = [new Ghosts(stage, list), list.numbers()];
    // A snapshot of joints lacks which were added or removed since the last step, so those can't be written yet.
    if (this.#side || !watch.hasUnseenJoints) this.#dampJoints(stage);
    ghosts.around((hooks) => {
      // rapier.js calls hooks only with a queue.
      const queue = stage.queue ?? (hooks && (this.#unreadQueue ??= new build.rapier.EventQueue(true)));
      build.parameters.with(world, parameters, wanted, (given) =>
        callEngine(stage.world, given, queue, hooks),
      );
    });
    if (!this.#side) watch.hasUnseenJoints = false;
    stage.readBodies(isSubstep !== 0);
    const events = stage.queue && drain(stage.queue);
    if (events && (this.#side ?? isSubstep)) this.#keepImpacts(events);
    scene.module.send(events ? eventParts(events) : []);
  }

  edit(index: number, code: number, first: number, second: number): void {
    const [stage, edit] = [this.#stage, EDITS[code]];
    const row = this.#mirror.scene.module.floats.subarray(stage.rows + index * Row.LENGTH);
    editBody(this.#mirror.build.space, stage.body(index), edit, row, first, second);
    if (this.#side) return;
    // rapier.js may have rounded the pose, and the next tick must start from what it has.
    this.#mirror.body(index).marks |= edit === "pose" ? MOVED : edit === "disable" ? EDITED : 0;
    this.#hasMovedBodies ||= edit === "pose";
  }

  read_velocity(index: number): void {
    const [{ build, scene }, stage] = [this.#mirror, this.#stage];
    build.space.readVelocities(stage.body(index), scene.module.floats, stage.rows + index * Row.LENGTH);
  }

  disable_collider(index: number): void {
    const entry = this.#mirror.collider(index);
    entry.collider.setEnabled(false);
    entry.marks |= EDITED;
    this.#mirror.watch.colliders.isAny = true;
  }

  set_joint_damping(joint: number, ratio: number): void {
    this.#stage.damping.set(joint, ratio);
  }

  save_multibodies(): void {
    this.#multibodies = this.#mirror.build.snapshots.take(this.#main.world, "multibodyJoints");
  }

  restore_multibodies(): void {
    const { build, world } = this.#mirror;
    const raw =
      this.#multibodies &&
      build.snapshots.open(this.#multibodies, (contents) => contents.takeMultibodyJoints());
    if (raw) replaceJoints(build.rapier, world, world.multibodyJoints.raw, raw);
  }

  holds_a_soft_body(index: number): boolean {
    const [{ world }, { body, colliders }] = [this.#mirror, this.#mirror.body(index)];
    let holds = false;
    world.softBodies.forEach((soft) => {
      for (let place = 0; place < soft.numAttachments(); place++)
        holds ||= soft.attachmentBody(place) === body;
    });
    for (const { collider } of colliders) {
      world.contactPairsWith(
        collider,
        (other) => (holds ||= other.isDeformable() || !!other.parent()?.isSoftFrame()),
      );
    }
    return holds;
  }

  contacts(a: number, b: number, prediction: number, out: number): boolean {
    const stage = this.#stage;
    const [first, second] = [stage.collider(a), stage.collider(b)];
    // The game may ask for touches after it has removed a collider.
    const stands = this.#mirror.watch.isPaused || (first.isValid() && second.isValid());
    const found = stands ? readContacts(stage.world, first, second, prediction) : undefined;
    if (found) this.#mirror.scene.module.floats.set(found, out >>> 2);
    return found !== undefined;
  }

  filter_contacts(a: number, b: number): number {
    return quietly(() => this.#callbacks.hooks?.filterContactPair(...this.#hookArguments(a, b))) ?? -1;
  }

  filter_intersection(a: number, b: number): boolean {
    return (
      quietly(() => this.#callbacks.hooks?.filterIntersectionPair(...this.#hookArguments(a, b))) === true
    );
  }

  send_collision(address: number): void {
    const list = this.#mirror.scene.module.list(address);
    const [{ queue, isPredicted }, collision] = [
      this.#callbacks,
      [list.handle(), list.handle(), list.flag()] as const,
    ];
    if (isPredicted) queue?.addOnce(collision);
    else queue?.collisions.push(collision);
    if (collision[2]) this.#starts.push(collision);
  }

  send_force(address: number): void {
    const list = this.#mirror.scene.module.list(address);
    this.#callbacks.queue?.forces.push([list.handle(), list.handle(), list.numbers(FORCE_LENGTH)]);
  }

  open_side_world(address: number, rows: number): void {
    const [mirror, { queue, hooks }] = [this.#mirror, this.#callbacks];
    if (queue) this.#sideQueue ??= new mirror.build.rapier.EventQueue(false);
    this.#side = new SideWorld(mirror, mirror.scene.module.list(address), rows >>> 2, this.#sideQueue, hooks);
  }

  close_side_world(): void {
    this.#side?.world.free();
    this.#side = undefined;
  }

  get #stage(): Stage {
    return this.#side ?? this.#main;
  }

  #hookArguments(a: number, b: number): [number, number, number, number] {
    return this.#mirror.hookArguments(this.#side?.originals[a] ?? a, this.#side?.originals[b] ?? b);
  }

  #keepImpacts({ collisions, forces }: StepEvents): void {
    const [{ world }, side] = [this.#mirror, this.#side];
    if (!side) {
      for (const [a, b, started] of collisions)
        if (started) Impacts.of(world).keep(world, a, b, 0, (own) => own);
      return;
    }
    const original = (copy: number) => this.#mirror.collider(side.originals[indexOf(copy)]).collider.handle;
    for (const [a, b, numbers] of forces) {
      if (!hasContacts(world, original(a), original(b)))
        Impacts.of(world).keep(side.world, a, b, numbers[MAGNITUDE], original);
    }
  }

  #dampJoints({ world, damping }: Stage): void {
    if (damping.size > 0) this.#mirror.build.joints.setDamping(world, damping);
    damping.clear();
  }
}

/** What `world.step` does, with other parameters. A game may have pointed `world.step` at the ticker. */
function callEngine(
  world: World,
  parameters: IntegrationParameters,
  queue?: EventQueue,
  hooks?: PhysicsHooks,
): void {
  const { gravity, islands, broadPhase, narrowPhase, bodies, colliders, softBodies } = world;
  const { impulseJoints, multibodyJoints, ccdSolver, physicsPipeline } = world;
  physicsPipeline.step(
    gravity,
    parameters,
    islands,
    broadPhase,
    narrowPhase,
    bodies,
    colliders,
    softBodies,
    impulseJoints,
    multibodyJoints,
    ccdSolver,
    queue,
    hooks,
  );
  // Only a soft body that tears adds or removes anything in a step.
  if (softBodies.len() > 0) world.mapNewSoftBodies();
}

/** As `take_step_events` in `wasm/src/scene/engine/queue.rs` reads them. */
function eventParts({ collisions, forces }: StepEvents): Parts {
  const parts: (number | Numbers)[] = [collisions.length];
  for (const [a, b, started] of collisions)
    parts.push(indexOf(a), generationOf(a), indexOf(b), generationOf(b), +started);
  parts.push(forces.length);
  for (const [a, b, numbers] of forces)
    parts.push(indexOf(a), generationOf(a), indexOf(b), generationOf(b), numbers);
  return parts;
}
