// Copies bodies and colliders of the main world to a side world.

import type { BodyEntry, ColliderEntry } from "../mirror/entries.js";
import type { Mirror } from "../mirror/mirror.js";
import { readState, writeTarget } from "../rapier/space.js";
import { DRIVEN, DYNAMIC, FIXED, type RigidBody, type Shape, type World } from "../rapier/types.js";
import * as Row from "../wasm/row.js";

export class Copy {
  readonly world: World;
  readonly bodies = new Map<BodyEntry, RigidBody>();
  /** Each collider's original, by the copy's index. */
  readonly colliders: ColliderEntry[] = [];

  constructor(readonly main: Mirror) {
    this.world = new main.rapier.World(main.world.gravity);
  }

  addCollider(entry: ColliderEntry): void {
    const { rapier, space, scene, world } = this.main;
    const { collider, parent } = entry;
    // The shape is shared and not rebuilt, and it weighs nothing: its body has the original's mass.
    const shape = Object.create(rapier.Shape.prototype) as Shape;
    shape.intoRaw = () => world.colliders.raw.coShape(collider.handle);
    const desc = new rapier.ColliderDesc(shape)
      .setDensity(0)
      .setFriction(collider.friction())
      .setRestitution(collider.restitution())
      .setFrictionCombineRule(collider.frictionCombineRule())
      .setRestitutionCombineRule(collider.restitutionCombineRule())
      .setCollisionGroups(collider.collisionGroups())
      .setSolverGroups(collider.solverGroups())
      .setActiveCollisionTypes(collider.activeCollisionTypes())
      .setContactSkin(collider.contactSkin());
    if (parent && parent.kind !== FIXED) {
      desc.translation = collider.translationWrtParent() ?? desc.translation;
      desc.rotation = collider.rotationWrtParent() ?? desc.rotation;
      this.world.createCollider(desc, this.addBody(parent));
    } else {
      const { pose } = scene.describe(entry.index);
      desc.translation = space.vector(pose, Row.TRANSLATION);
      desc.rotation = space.rotation(pose, Row.ROTATION);
      this.world.createCollider(desc);
    }
    this.colliders.push(entry);
  }

  addBody(entry: BodyEntry): RigidBody {
    const known = this.bodies.get(entry);
    if (known) return known;
    const { rapier, space, scene } = this.main;
    const { body, kind } = entry;
    // A mass that the game has just set is worked out only by the next step, or by this.
    if (kind === DYNAMIC) body.recomputeMassPropertiesFromColliders();
    const desc = new rapier.RigidBodyDesc(body.bodyType())
      .setAdditionalMassProperties(
        body.mass(),
        body.localCom(),
        body.principalInertia(),
        space.inertiaAxes(body),
      )
      .setGravityScale(body.gravityScale())
      .setLinearDamping(body.linearDamping())
      .setAngularDamping(body.angularDamping())
      .setDominanceGroup(body.dominanceGroup())
      .setSoftCcdPrediction(body.softCcdPrediction())
      .setAdditionalSolverIterations(body.additionalSolverIterations())
      .setAdditionalPgsIterations(body.additionalPgsIterations())
      .setCanSleep(false);
    const state = readState(space, body);
    desc.translation = space.vector(state, Row.TRANSLATION);
    desc.rotation = space.rotation(state, Row.ROTATION);
    if (entry.awake) {
      desc.linvel = space.vector(state, Row.VELOCITY);
      desc.angvel = space.spin(state, Row.SPIN);
    }
    if (kind === DYNAMIC) space.copyLocks(body, desc);
    const copy = this.world.createRigidBody(desc);
    copy.recomputeMassPropertiesFromColliders();
    copy.addForce(body.userForce(), false);
    copy.addTorque(body.userTorque(), false);
    if (kind === DRIVEN && entry.awake)
      writeTarget(space, copy, scene.read(entry.index, Row.TARGET, Row.POSE_LENGTH));
    this.bodies.set(entry, copy);
    return copy;
  }
}
