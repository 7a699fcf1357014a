// Copies part of the game's world to a world of its own.

import type { Mirror } from "../mirror/mirror.js";
import { type Space, writeTarget } from "../rapier/space.js";
import {
  bodyType,
  type Collider,
  DRIVEN,
  DYNAMIC,
  type EventQueue,
  FIXED,
  indexOf,
  type PhysicsHooks,
  type Rapier,
  type RigidBody,
  type Shape,
  SOFT_FRAME,
  type World,
} from "../rapier/types.js";
import type { List } from "../wasm/list.js";
import * as Row from "../wasm/row.js";
import type { Stage } from "./stage.js";

export class SideWorld implements Stage {
  readonly world: World;
  readonly hooks: PhysicsHooks | undefined;
  readonly damping = new Map<number, number>();
  /** The index of each collider's original. */
  readonly originals: number[] = [];
  readonly #main: Mirror;
  readonly #bodies: RigidBody[];
  readonly #colliders: Collider[];

  /** `list` is what `in_side_world` in `wasm/src/scene/engine/main_world.rs` writes. */
  constructor(
    main: Mirror,
    list: List,
    readonly rows: number,
    readonly queue: EventQueue | undefined,
    hooks: PhysicsHooks | undefined,
  ) {
    const { rapier, space, joints } = main.build;
    const counts = { bodies: list.word(), colliders: list.word(), joints: list.word() };
    const row = (place: number) => main.scene.module.floats.subarray(rows + place * Row.LENGTH);
    this.#main = main;
    this.world = new rapier.World(main.world.gravity);
    this.#bodies = list
      .items(() => main.body(list.word()).body, counts.bodies)
      .map((body, place) => copyBody(rapier, space, body, row(place), this.world));
    this.#colliders = list.items(
      () => this.#copyCollider(list.word(), list.word(), list.numbers(Row.POSE_LENGTH)),
      counts.colliders,
    );
    const copies = list.items(() => [list.word(), this.body(list.word()), this.body(list.word())] as const);
    if (main.joints && copies.length > 0) joints.copy(main.joints, copies, this.world);
    this.hooks = hooks && {
      filterContactPair: (a, b) => hooks.filterContactPair(...this.#inMainWorld(a, b)),
      filterIntersectionPair: (a, b) => hooks.filterIntersectionPair(...this.#inMainWorld(a, b)),
    };
  }

  body(index: number): RigidBody {
    return this.#bodies[index];
  }

  collider(index: number): Collider {
    return this.#colliders[index];
  }

  hooksOf(index: number): number {
    return this.#main.collider(this.originals[index]).hooks;
  }

  readBodies(): void {
    const [{ space }, floats] = [this.#main.build, this.#main.scene.module.floats];
    this.#bodies.forEach((body, place) => {
      const at = this.rows + place * Row.LENGTH;
      if (floats[at + Row.AWAKE] === 0) return;
      space.readPose(body, floats, at);
      space.readVelocities(body, floats, at);
      floats[at + Row.CHANGED] = 1;
    });
  }

  #inMainWorld(a: number, b: number): [number, number, number, number] {
    return this.#main.hookArguments(this.originals[indexOf(a)], this.originals[indexOf(b)]);
  }

  #copyCollider(index: number, parent: number, offset: Float32Array): Collider {
    const { rapier, space } = this.#main.build;
    const { collider } = this.#main.collider(index);
    // The shape is shared and not rebuilt, and it weighs nothing: its body has the original's mass.
    const shape = Object.create(rapier.Shape.prototype) as Shape;
    shape.intoRaw = () => this.#main.world.colliders.raw.coShape(collider.handle);
    const desc = new rapier.ColliderDesc(shape)
      .setDensity(0)
      .setSensor(collider.isSensor())
      .setFriction(collider.friction())
      .setRestitution(collider.restitution())
      .setFrictionCombineRule(collider.frictionCombineRule())
      .setRestitutionCombineRule(collider.restitutionCombineRule())
      .setCollisionGroups(collider.collisionGroups())
      .setSolverGroups(collider.solverGroups())
      .setActiveCollisionTypes(collider.activeCollisionTypes())
      .setActiveHooks(collider.activeHooks())
      .setContactSkin(collider.contactSkin());
    // The kernel makes both kinds of event from the forces.
    if (this.queue && (collider.activeEvents() as number) !== 0)
      desc.setActiveEvents(rapier.ActiveEvents.CONTACT_FORCE_EVENTS).setContactForceEventThreshold(0);
    desc.translation = space.vector(offset, Row.TRANSLATION);
    desc.rotation = space.rotation(offset, Row.ROTATION);
    this.originals.push(index);
    return this.world.createCollider(desc, this.#bodies.at(parent));
  }
}

/** Its motion is that of its `row`, which is from the start of the tick even where the original has taken a step since. */
function copyBody(rapier: Rapier, space: Space, body: RigidBody, row: Float32Array, world: World): RigidBody {
  const kind = row[Row.KIND] === SOFT_FRAME ? FIXED : row[Row.KIND];
  const desc = new rapier.RigidBodyDesc(bodyType(kind))
    .setCanSleep(false)
    .setDominanceGroup(row[Row.DOMINANCE]);
  desc.translation = space.vector(row, Row.TRANSLATION);
  desc.rotation = space.rotation(row, Row.ROTATION);
  if (kind === FIXED) return world.createRigidBody(desc);

  // A mass that the game has just set is worked out only by the next step, or by this.
  if (kind === DYNAMIC) body.recomputeMassPropertiesFromColliders();
  // A kinematic body must turn about the same point, and a centre of mass with no mass at it would be lost.
  const mass = kind === DYNAMIC ? body.mass() : 1;
  desc
    .setAdditionalMassProperties(mass, body.localCom(), body.principalInertia(), space.inertiaAxes(body))
    .setGravityScale(row[Row.GRAVITY_SCALE])
    .setLinearDamping(row[Row.DAMPING])
    .setAngularDamping(row[Row.DAMPING + 1])
    .setSoftCcdPrediction(row[Row.SOFT_CCD])
    .setCcdEnabled(row[Row.HAS_CCD] !== 0)
    .setAdditionalSolverIterations(body.additionalSolverIterations())
    .setAdditionalPgsIterations(body.additionalPgsIterations());
  desc.linvel = space.vector(row, Row.VELOCITY);
  desc.angvel = space.spin(row, Row.SPIN);
  if (kind === DYNAMIC) space.copyLocks(body, desc);
  const copy = world.createRigidBody(desc);
  copy.recomputeMassPropertiesFromColliders();
  copy.addForce(space.vector(row, Row.FORCE), false);
  copy.addTorque(space.spin(row, Row.TORQUE), false);
  if (kind === DRIVEN) writeTarget(space, copy, row.subarray(Row.TARGET));
  return copy;
}
