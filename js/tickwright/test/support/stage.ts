// Small worlds in the plane z = 0, which one test can run on any build of rapier.js, in 2D or 3D.

import assert from "node:assert/strict";
import RAPIER2 from "@dimforge/rapier2d-compat";
import { type Settings, Ticker } from "tickwright";
import { RAPIER } from "./rapier.js";
import { add, type Game, vector } from "./scenes.js";

await RAPIER2.init();

export interface Build {
  readonly name: string;
  /** A 2D build passes over the z of what it is given, so the types of 3D serve for both. */
  readonly rapier: typeof RAPIER;
  readonly flat: boolean;
}

export const DIMENSIONS: readonly Build[] = [
  { name: "3D", rapier: RAPIER, flat: false },
  { name: "2D", rapier: RAPIER2 as unknown as typeof RAPIER, flat: true },
];

export const GRAVITY = 9.81;

export function near(value: number, due: number, within: number, what = "it"): void {
  assert.ok(Math.abs(value - due) <= within, `${what} is ${value}, and not within ${within} of ${due}`);
}

/** How deep two bodies' first colliders are in each other. */
export function depthOf(a: RAPIER.RigidBody, b: RAPIER.RigidBody): number {
  return -(a.collider(0).contactCollider(b.collider(0), 0)?.distance ?? 0);
}

export class Stage {
  readonly rapier: typeof RAPIER;
  readonly world: RAPIER.World;
  readonly ticker: Game;
  readonly #flat: boolean;

  constructor({ rapier, flat }: Build, settings: Partial<Settings> = {}, fall = 0) {
    [this.rapier, this.#flat] = [rapier, flat];
    this.world = new rapier.World(vector(0, -fall, 0));
    this.ticker = new Ticker(rapier, this.world, settings);
  }

  /** Of 1 kg, and as deep as it is high. */
  box(halfWidth = 0.5, halfHeight = halfWidth): RAPIER.ColliderDesc {
    return this.rapier.ColliderDesc.cuboid(halfWidth, halfHeight, halfHeight).setMass(1);
  }

  /** Of 1 kg. */
  ball(radius = 0.5): RAPIER.ColliderDesc {
    return this.rapier.ColliderDesc.ball(radius).setMass(1);
  }

  /** A dynamic body that goes along x. */
  moving(x: number, y: number, speed: number, shape = this.box()): RAPIER.RigidBody {
    const desc = this.rapier.RigidBodyDesc.dynamic().setTranslation(x, y, 0).setLinvel(speed, 0, 0);
    return add(this.world, desc, shape);
  }

  fixed(x: number, y: number, ...shapes: RAPIER.ColliderDesc[]): RAPIER.RigidBody {
    return add(this.world, this.rapier.RigidBodyDesc.fixed().setTranslation(x, y, 0), ...shapes);
  }

  /** Its top is at y = 0. */
  ground(): RAPIER.RigidBody {
    return this.fixed(0, -0.5, this.rapier.ColliderDesc.cuboid(20, 0.5, 20));
  }

  /** Two bodies a metre wide at the height `y`, which meet at x = 0 in the middle of the tick of that number. */
  headOn({ speed = 30, y = 0, tick = 2, shape = this.box() } = {}): RAPIER.RigidBody[] {
    const x = 0.5 + speed * this.world.timestep * (tick - 0.5);
    return [-1, 1].map((side) => this.moving(side * x, y, -side * speed, shape));
  }

  /** A body's turn about z, in radians. */
  angleOf(body: RAPIER.RigidBody): number {
    const rotation = body.rotation();
    return this.#flat ? (rotation as unknown as number) : 2 * Math.atan2(rotation.z, rotation.w);
  }

  /** A body's spin about z, in radians a second. */
  spinOf(body: RAPIER.RigidBody): number {
    return this.#flat ? (body.angvel() as unknown as number) : body.angvel().z;
  }

  /** A revolute joint about z, at a point that is given in each body's own frame. */
  hinge(a: RAPIER.RigidBody, onA: RAPIER.Vector, b: RAPIER.RigidBody, onB: RAPIER.Vector) {
    const data = this.rapier.JointData.revolute(onA, onB, vector(0, 0, 1));
    const joint = this.world.createImpulseJoint(data, a, b, true);
    assert.ok(joint instanceof this.rapier.RevoluteImpulseJoint);
    joint.setContactsEnabled(false);
    return joint;
  }

  /** Uses up some handles, so that later ones differ from a new world's in both index and generation. */
  ageHandles(): void {
    const spent = [0, 1, 2, 3, 4, 5, 6].map((slot) => this.fixed(slot * 2, -500, this.box()));
    for (const body of spent.slice(3)) this.world.removeRigidBody(body);
  }
}
