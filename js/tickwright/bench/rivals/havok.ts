import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import load from "@babylonjs/havok";
import { GRAVITY, HZ, stateOf } from "../../test/support/boxes.js";
import { roundSize, type Solid, type SolidEngine } from "../solids.js";

const file = createRequire(import.meta.url).resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm");
const Havok = await load({ wasmBinary: new Uint8Array(readFileSync(file)).buffer });

function createShape(solid: Solid) {
  const { radius, half } = roundSize(solid);
  switch (solid.round) {
    case "ball":
      return Havok.HP_Shape_CreateSphere([0, 0, 0], radius);
    case "capsule":
      return Havok.HP_Shape_CreateCapsule([0, -half, 0], [0, half, 0], radius);
    case "cylinder":
      return Havok.HP_Shape_CreateCylinder([0, -half, 0], [0, half, 0], radius);
    case undefined:
      return Havok.HP_Shape_CreateBox([0, 0, 0], [0, 0, 0, 1], [...solid.box]);
  }
}

/** Havok is called directly, with none of Babylon.js. Its default damping is off, since the scenes have none. */
export function havok({ steps = 1 } = {}): SolidEngine {
  return (solids) => {
    const [, world] = Havok.HP_World_Create();
    Havok.HP_World_SetGravity(world, [0, -GRAVITY, 0]);
    Havok.HP_World_SetIdealStepTime(world, 1 / HZ / steps);
    const made = solids.map((solid) => {
      const { kind, position, rotation, velocity, mass, friction } = solid;
      const [, shape] = createShape(solid);
      const { MINIMUM } = Havok.MaterialCombine;
      Havok.HP_Shape_SetMaterial(shape, [friction, friction, 0, MINIMUM, MINIMUM]);
      const [, body] = Havok.HP_Body_Create();
      Havok.HP_Body_SetShape(body, shape);
      Havok.HP_Body_SetMotionType(body, kind ? Havok.MotionType.STATIC : Havok.MotionType.DYNAMIC);
      Havok.HP_Body_SetQTransform(body, [[...position], [...(rotation ?? [0, 0, 0, 1])]]);
      if (mass) {
        const [, [centre, , inertia, axes]] = Havok.HP_Shape_BuildMassProperties(shape);
        Havok.HP_Body_SetMassProperties(body, [centre, mass, inertia, axes]);
      }
      Havok.HP_Body_SetLinearDamping(body, 0);
      Havok.HP_Body_SetAngularDamping(body, 0);
      Havok.HP_World_AddBody(world, body, false);
      Havok.HP_Body_SetLinearVelocity(body, [...(velocity ?? [0, 0, 0])]);
      return { body, shape };
    });
    return {
      tick() {
        for (let step = 0; step < steps; step++) Havok.HP_World_Step(world, 1 / HZ / steps);
        return steps;
      },
      state(index) {
        const { body } = made[index];
        const [, [position, rotation]] = Havok.HP_Body_GetQTransform(body);
        const [[, velocity], [, spin]] = [
          Havok.HP_Body_GetLinearVelocity(body),
          Havok.HP_Body_GetAngularVelocity(body),
        ];
        return stateOf(position, rotation, velocity, spin);
      },
      free() {
        for (const { body, shape } of made) {
          Havok.HP_World_RemoveBody(world, body);
          Havok.HP_Body_Release(body);
          Havok.HP_Shape_Release(shape);
        }
        Havok.HP_World_Release(world);
      },
    };
  };
}
