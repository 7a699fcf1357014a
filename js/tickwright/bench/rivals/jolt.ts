import load from "jolt-physics";
import { GRAVITY, HZ, stateOf } from "../../test/support/boxes.js";
import { roundSize, type Solid, type SolidEngine } from "../solids.js";

const Jolt = await load();
type Vector = Pick<InstanceType<typeof Jolt.Vec3>, "GetX" | "GetY" | "GetZ">;

const [LEVEL, MOVING] = [0, 1];
/** Jolt's default rounding of edges, in metres, which its binding of a cylinder does not fill in. */
const CONVEX_RADIUS = 0.05;

function newSystem(): InstanceType<typeof Jolt.JoltInterface> {
  const pairs = new Jolt.ObjectLayerPairFilterTable(2);
  const trees = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [LEVEL, MOVING]) {
    const tree = new Jolt.BroadPhaseLayer(layer);
    pairs.EnableCollision(layer, MOVING);
    trees.MapObjectToBroadPhaseLayer(layer, tree);
    Jolt.destroy(tree);
  }
  const settings = new Jolt.JoltSettings();
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = trees;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(trees, 2, pairs, 2);
  const system = new Jolt.JoltInterface(settings);
  Jolt.destroy(settings);
  return system;
}

function newShape(solid: Solid): InstanceType<typeof Jolt.Shape> {
  const { radius, half } = roundSize(solid);
  switch (solid.round) {
    case "ball":
      return new Jolt.SphereShape(radius);
    case "capsule":
      return new Jolt.CapsuleShape(half, radius);
    case "cylinder":
      return new Jolt.CylinderShape(half, radius, CONVEX_RADIUS);
    case undefined: {
      const halves = new Jolt.Vec3(solid.box[0] / 2, solid.box[1] / 2, solid.box[2] / 2);
      const shape = new Jolt.BoxShape(halves);
      Jolt.destroy(halves);
      return shape;
    }
  }
}

/**
 * Jolt combines frictions by their geometric mean, which for these scenes is the lower one. Its default damping
 * is off, since the scenes have none.
 */
export function jolt({ linearCast = false, steps = 1 } = {}): SolidEngine {
  return (solids) => {
    const system = newSystem();
    const physics = system.GetPhysicsSystem();
    const [vector, place, turn] = [new Jolt.Vec3(0, -GRAVITY, 0), new Jolt.RVec3(), new Jolt.Quat()];
    physics.SetGravity(vector);
    const bodies = solids.map((solid) => {
      const { kind, position, rotation, velocity, mass, friction } = solid;
      place.Set(...position);
      turn.Set(...(rotation ?? [0, 0, 0, 1]));
      const [motion, layer] = kind ? [Jolt.EMotionType_Static, LEVEL] : [Jolt.EMotionType_Dynamic, MOVING];
      const settings = new Jolt.BodyCreationSettings(newShape(solid), place, turn, motion, layer);
      settings.mFriction = friction;
      settings.mLinearDamping = settings.mAngularDamping = 0;
      settings.mLinearVelocity.Set(...(velocity ?? [0, 0, 0]));
      if (linearCast) settings.mMotionQuality = Jolt.EMotionQuality_LinearCast;
      if (mass) {
        settings.mOverrideMassProperties = Jolt.EOverrideMassProperties_CalculateInertia;
        settings.mMassPropertiesOverride.mMass = mass;
      }
      const body = physics.GetBodyInterface().CreateBody(settings);
      physics.GetBodyInterface().AddBody(body.GetID(), Jolt.EActivation_Activate);
      Jolt.destroy(settings);
      return body;
    });
    for (const spent of [vector, place, turn]) Jolt.destroy(spent);
    physics.OptimizeBroadPhase();

    const triple = (from: Vector) => [from.GetX(), from.GetY(), from.GetZ()] as const;
    return {
      tick() {
        system.Step(1 / HZ, steps);
        return steps;
      },
      state(index) {
        const body = bodies[index];
        return stateOf(
          triple(body.GetPosition()),
          [...triple(body.GetRotation()), body.GetRotation().GetW()],
          triple(body.GetLinearVelocity()),
          triple(body.GetAngularVelocity()),
        );
      },
      free: () => Jolt.destroy(system),
    };
  };
}
