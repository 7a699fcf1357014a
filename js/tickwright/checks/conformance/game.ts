// Makes a scene into a rapier.js world, and plays its script.

import assert from "node:assert/strict";
import type RAPIER from "@dimforge/rapier3d-compat";
import type { Quaternion, Vector3 } from "three";
import type { Action, Body, Joint, Scene, Shape, Triple } from "./scene.js";
import { lifted, type Space, SPACES, Z_AXIS } from "./space.js";

/** In kilograms a cubic metre, for a body that gives no mass. */
const DENSITY = 1000;
const FRICTION = 0.5;

export class Game {
  readonly space: Space;
  readonly world: RAPIER.World;
  /** By their indices in the scene. Those that have yet to arrive are holes. */
  readonly bodies: RAPIER.RigidBody[] = [];
  readonly joints: RAPIER.ImpulseJoint[] = [];
  /** The whole world is turned by this. */
  readonly #frame: Quaternion;

  constructor(readonly scene: Scene) {
    const { dimensions, gravity, heading, hz } = scene.settings;
    this.space = SPACES[dimensions];
    this.#frame = this.space.heading(heading);
    this.world = new this.space.rapier.World({ x: 0, y: -gravity, z: 0 });
    this.world.timestep = 1 / hz;
    this.prepare(undefined);
  }

  /** Does what comes before this tick, or with `undefined`, what has no tick. */
  prepare(tick: number | undefined): void {
    const { body: bodies, joint: joints, action: actions } = this.scene;
    for (const [index, body] of bodies.entries())
      if (body.tick === tick) this.bodies[index] = this.#spawn(body);
    for (const [index, joint] of joints.entries())
      if (joint.tick === tick) this.joints[index] = this.#join(joint);
    for (const [index, { motor = [] }] of joints.entries()) {
      for (const { velocity, damping, max_force } of motor.filter((setting) => setting.tick === tick)) {
        const joint = this.#withOneAxis(this.joints[index]);
        joint.configureMotorVelocity(velocity, damping);
        joint.setMotorMaxForce(max_force);
        for (const body of [joint.body1(), joint.body2()]) body.wakeUp();
      }
    }
    for (const action of actions) if (action.tick === tick) this.#act(action);
  }

  /** The bodies of this name that are in the world. */
  named(name: string | undefined): RAPIER.RigidBody[] {
    return this.bodies.filter((_, index) => this.scene.body[index].body === name);
  }

  /** One of the world's vectors, in the scene's axes. */
  inScene(vector: RAPIER.Vector): Vector3 {
    return lifted(vector).applyQuaternion(this.#frame.clone().invert());
  }

  #inWorld(numbers?: Triple): Vector3 {
    return this.space.vector(numbers).applyQuaternion(this.#frame);
  }

  #spawn(given: Body): RAPIER.RigidBody {
    const { space, world } = this;
    const { RigidBodyDesc, RigidBodyType, CoefficientCombineRule } = space.rapier;
    const types = {
      dynamic: RigidBodyType.Dynamic,
      fixed: RigidBodyType.Fixed,
      kinematic: RigidBodyType.KinematicVelocityBased,
      driven: RigidBodyType.KinematicPositionBased,
    };
    const desc = new RigidBodyDesc(types[given.kind ?? "dynamic"])
      .setTranslation(...this.#inWorld(given.position).toArray())
      .setRotation(space.rotation(given.angle ?? 0, this.#frame))
      .setLinvel(...this.#inWorld(given.velocity).toArray())
      .setAngvel(
        space.spin(
          Z_AXIS.clone()
            .applyQuaternion(this.#frame)
            .multiplyScalar(given.spin ?? 0),
        ),
      )
      .setLinearDamping(given.drag ?? 0)
      .setGravityScale(given.weightless ? 0 : 1)
      .setCanSleep(!given.never_sleeps);
    const body = world.createRigidBody(given.upright ? desc.lockRotations() : desc);
    if (given.shape) {
      const collider = this.#shape(given.shape)
        .setTranslation(...space.vector(given.offset).toArray())
        .setFriction(given.friction ?? FRICTION)
        .setRestitution(given.restitution ?? 0)
        .setRestitutionCombineRule(CoefficientCombineRule.Max);
      if (given.mass === 0) {
        // Rapier would put the centre of mass at the collider's offset, even with no mass.
        const origin = space.vector(given.offset).negate();
        collider.setMassProperties(0, origin, space.spin(space.vector()), space.rotation(0));
      } else if (given.mass === undefined) collider.setDensity(DENSITY);
      else collider.setMass(given.mass);
      world.createCollider(collider, body);
    }
    return body;
  }

  #shape(shape: Shape): RAPIER.ColliderDesc {
    const { space } = this;
    const { ColliderDesc } = space.rapier;
    if ("box" in shape) return ColliderDesc.cuboid(...space.vector(shape.box).divideScalar(2).toArray());
    if ("ball" in shape) return ColliderDesc.ball(shape.ball);
    if ("capsule" in shape) return ColliderDesc.capsule(shape.capsule[1] / 2, shape.capsule[0]);
    if ("mesh" in shape) return space.sheet(shape.mesh);
    if ("height_field" in shape) return space.field(shape.height_field.reach);
    if ("hull" in shape) {
      const points = shape.hull.flatMap((point) => point.slice(0, this.scene.settings.dimensions));
      return ColliderDesc.convexHull(new Float32Array(points)) ?? assert.fail("a flat hull");
    }
    return ColliderDesc.compound(
      shape.compound.map(([, part]) => this.#shape(part).shape),
      shape.compound.map(([place]) => space.vector(place)),
      shape.compound.map(() => space.rotation(0)),
    );
  }

  #join(given: Joint): RAPIER.ImpulseJoint {
    const [a, b] = [this.bodies[given.a], this.bodies[given.b]];
    const joint = this.world.createImpulseJoint(this.#jointData(given), a, b, true);
    joint.setContactsEnabled(false);
    if (given.limits) this.#withOneAxis(joint).setLimits(...given.limits);
    return joint;
  }

  #withOneAxis(joint: RAPIER.ImpulseJoint): RAPIER.UnitImpulseJoint {
    assert.ok(
      joint instanceof this.space.rapier.UnitImpulseJoint,
      "only a hinge or a slider has limits or a motor",
    );
    return joint;
  }

  #jointData({ joint, anchor_a, anchor_b }: Joint): RAPIER.JointData {
    const { space } = this;
    const { JointData } = space.rapier;
    const [a, b] = [space.vector(anchor_a), space.vector(anchor_b)];
    if (joint === "ball") return space.socket(a, b);
    if (joint === "hinge") return JointData.revolute(a, b, Z_AXIS);
    if (joint === "slider") return JointData.prismatic(a, b, space.vector([1, 0, 0]));
    if ("rope" in joint) return JointData.rope(joint.rope.length, a, b);
    return JointData.spring(0, joint.spring.stiffness, joint.spring.damping, a, b);
  }

  #act(action: Action): void {
    switch (action.action) {
      case "shove":
        this.bodies[action.on].setLinvel(this.#inWorld(action.velocity), true);
        break;
      case "walk": {
        const body = this.bodies[action.on];
        body.setLinvel(this.#inWorld([action.speed, body.linvel().y, 0]), true);
        break;
      }
      case "turn":
        this.bodies[action.on].setNextKinematicRotation(this.space.rotation(action.angle, this.#frame));
        break;
      case "nan_force":
        this.bodies[action.on].addForce({ x: NaN, y: NaN, z: NaN }, true);
        break;
      case "explode":
        this.#explode(action);
    }
  }

  #explode({ centre, radius, speed, spin }: Action & { action: "explode" }): void {
    for (const body of this.bodies.filter((one) => one.isDynamic())) {
      const away = lifted(body.worldCom()).sub(this.#inWorld(centre));
      if (away.length() >= radius) continue;
      body.setLinvel(away.setLength(speed / (1 + away.length())), true);
      body.setAngvel(this.space.spin(lifted({ x: spin[0], y: spin[1], z: spin[2] })), true);
    }
  }
}
