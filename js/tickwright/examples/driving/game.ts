// The game's world, in ordinary rapier.js.

import RAPIER from "@dimforge/rapier3d-compat";
import { Layers } from "tickwright/3d";

export const layers = new Layers(["level", "cars", "crates"])
  .collide("cars", "level")
  .collide("cars", "cars")
  .collide("crates", "level")
  .collide("crates", "cars")
  .collide("crates", "crates");

/** A box to draw. */
export interface Thing {
  readonly body: RAPIER.RigidBody;
  readonly size: readonly [number, number, number];
  readonly colour: string;
  readonly layer: (typeof layers.names)[number];
}

export interface Controls {
  /** Both from -1 to 1. */
  readonly throttle: number;
  readonly steer: number;
}

const ROAD = 600;
const CAR = [1.8, 1.2, 4.4] as const;

export class Game {
  readonly world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  readonly things: Thing[] = [];
  readonly player: RAPIER.RigidBody;
  readonly traffic: RAPIER.RigidBody[] = [];
  readonly #vehicle: RAPIER.DynamicRayCastVehicleController;

  constructor() {
    const fixed = (x: number, y: number, z: number) => RAPIER.RigidBodyDesc.fixed().setTranslation(x, y, z);
    const dynamic = (x: number, y: number, z: number) =>
      RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y, z);
    this.#add(fixed(0, -0.5, 0), [20, 1, ROAD], "#4b5058", "level");
    for (const side of [-1, 1]) {
      this.#add(fixed(side * 10, 0.75, 0), [0.1, 1.5, ROAD], "#d9dde2", "level");
      this.#add(fixed(0, 1.5, (side * ROAD) / 2), [20, 3, 0.1], "#d9dde2", "level");
    }
    for (let crate = 0; crate < 18; crate++) {
      this.#add(
        dynamic(5 + (crate % 2), 0.5 + ((crate % 6) >> 1), 30 + Math.floor(crate / 6) * 60),
        [0.9, 1, 0.9],
        "#c9974b",
        "crates",
        20,
      );
    }
    for (let car = 0; car < 8; car++) {
      const body = this.#add(
        dynamic([0.5, -4, 3][car % 3], 0.6, 50 + car * 30).setLinvel(0, 0, -20),
        CAR,
        "#3f86d6",
        "cars",
        1200,
      );
      // Traffic has no wheels, and slides.
      body.collider(0).setFriction(0);
      body.collider(0).setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min);
      this.traffic.push(body);
    }

    this.player = this.#add(
      dynamic(0, 0.9, 0).setCanSleep(false).setAngularDamping(1),
      CAR,
      "#e2483d",
      "cars",
      1200,
    );
    this.#vehicle = this.world.createVehicleController(this.player);
    this.#vehicle.setIndexForwardAxis = 2;
    for (let wheel = 0; wheel < 4; wheel++) {
      const at = { x: wheel % 2 ? 0.9 : -0.9, y: -0.3, z: wheel < 2 ? 1.5 : -1.5 };
      this.#vehicle.addWheel(at, { x: 0, y: -1, z: 0 }, { x: -1, y: 0, z: 0 }, 0.3, 0.35);
      this.#vehicle.setWheelSuspensionStiffness(wheel, 40);
      this.#vehicle.setWheelSuspensionCompression(wheel, 4);
      this.#vehicle.setWheelSuspensionRelaxation(wheel, 4);
      this.#vehicle.setWheelFrictionSlip(wheel, 1.5);
    }
  }

  /** All that the game does in a tick. */
  drive({ throttle, steer }: Controls, dt: number): void {
    for (let wheel = 0; wheel < 4; wheel++) {
      this.#vehicle.setWheelEngineForce(wheel, throttle * 3000);
      if (wheel < 2) this.#vehicle.setWheelSteering(wheel, steer * 0.3);
    }
    this.#vehicle.updateVehicle(dt);
  }

  #add(
    desc: RAPIER.RigidBodyDesc,
    size: Thing["size"],
    colour: string,
    layer: Thing["layer"],
    mass = 0,
  ): RAPIER.RigidBody {
    const body = this.world.createRigidBody(desc);
    const shape = RAPIER.ColliderDesc.cuboid(size[0] / 2, size[1] / 2, size[2] / 2);
    this.world.createCollider(shape.setMass(mass).setCollisionGroups(layers.groups(layer)), body);
    this.things.push({ body, size, colour, layer });
    return body;
  }
}
