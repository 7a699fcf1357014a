import RAPIER from "@dimforge/rapier3d-compat";
import { Quaternion, Vector3 } from "three";

const OFFSET = 0.02; // the controller's gap to walls
const HOVER = 0.03; // the gap to the ground: wider, so that a walk never hits it
const SNAP = 0.3; // the deepest step down that is no fall
const DOWN = { x: 0, y: -1, z: 0 };
const SOLID = RAPIER.QueryFilterFlags.EXCLUDE_SENSORS;
const vector = (from: RAPIER.Vector) => new Vector3().copy(from);

/** How far the coming tick takes a point of a body. */
function carry(body: RAPIER.RigidBody | null, point: Vector3, dt: number): Vector3 {
  if (!body || body.isFixed()) return new Vector3();
  if (body.bodyType() === RAPIER.RigidBodyType.KinematicPositionBased) {
    const turn = new Quaternion().copy(body.nextRotation());
    turn.multiply(new Quaternion().copy(body.rotation()).invert());
    return vector(point).sub(body.translation()).applyQuaternion(turn).add(body.nextTranslation()).sub(point);
  }
  const turning = vector(body.velocityAtPoint(point)).sub(body.linvel());
  const halfway = vector(point).addScaledVector(turning, dt / 2);
  return vector(body.velocityAtPoint(halfway)).multiplyScalar(dt);
}

export class Character {
  readonly controller: RAPIER.KinematicCharacterController;
  /** Apart from its walk: that of its ground, or of its jump or fall. */
  readonly velocity = new Vector3();
  ground: RAPIER.Collider | undefined;

  constructor(
    readonly world: RAPIER.World,
    readonly body: RAPIER.RigidBody,
  ) {
    // The controller is shown no bodies, which turns off its own handling of platforms.
    const sets = [world.broadPhase, world.narrowPhase, new RAPIER.RigidBodySet(), world.colliders] as const;
    this.controller = new RAPIER.KinematicCharacterController(OFFSET, world.integrationParameters, ...sets);
    this.controller.disableSnapToGround();
  }

  jump(speed: number): void {
    if (this.ground) this.velocity.y += speed;
    this.ground = undefined;
  }

  /** Call it once a tick, after the platforms have their targets or velocities. */
  walk(walk: RAPIER.Vector, dt: number): void {
    const { world, body, controller, velocity, ground: stood } = this;
    const [own, at] = [body.collider(0), vector(body.translation())];
    const slide = (by: Vector3, blocks?: (other: RAPIER.Collider) => boolean) => {
      own.setTranslation(at);
      controller.computeColliderMovement(own, by, SOLID, own.collisionGroups(), blocks);
      own.setTranslation(body.translation());
      at.add(controller.computedMovement());
      return controller.computedMovement().y;
    };
    slide(new Vector3(), (other) => !other.parent()?.isDynamic()); // out of what has moved into it
    if (stood) velocity.set(0, 0, 0);
    else velocity.addScaledVector(world.gravity, dt);
    const across = vector(walk).add(velocity).setY(0).multiplyScalar(dt);
    if (across.length() > 1e-5) slide(across);
    const rise = velocity.y * dt;
    if (rise !== 0 && slide(new Vector3(0, rise, 0)) < rise / 2 && rise > 0) velocity.y = 0; // a ceiling

    const below = this.#below(own, at);
    const feet = vector(at).setY(below?.witness1.y ?? at.y);
    const way = (other?: RAPIER.Collider) => carry(other?.parent() ?? null, feet, dt);
    const by = way(below?.collider ?? stood);
    const drop = (below?.time_of_impact ?? HOVER) - HOVER;
    if (stood || (below && velocity.y * dt <= by.y && drop <= Math.max(by.y, 0))) {
      this.ground = below?.collider;
      velocity.copy(by).divideScalar(dt);
      at.y -= drop;
      const move = stood ? by : new Vector3(0, by.y, 0);
      if (move.length() > 1e-5) slide(move, (other) => way(other).distanceTo(by) > 1e-4);
    }
    body.setNextKinematicTranslation(at);
  }

  /** What there is to stand on. */
  #below(own: RAPIER.Collider, at: Vector3): RAPIER.ColliderShapeCastHit | undefined {
    const filter = [SOLID, own.collisionGroups(), own, this.body] as const;
    const hit = this.world.castShape(at, own.rotation(), DOWN, own.shape, 0, HOVER + SNAP, false, ...filter);
    if (!hit) return undefined;
    // At a seam or on the edge of a stair, the hit's normal is not that of the surface. A ray finds that.
    const above = vector(hit.witness1).addScaledVector(hit.normal1, -OFFSET).addScaledVector(DOWN, -0.1);
    const surface = hit.collider.castRayAndGetNormal(new RAPIER.Ray(above, DOWN), 0.2, true);
    const level = Math.max(hit.normal1.y, surface?.normal.y ?? 0);
    return level >= Math.cos(this.controller.maxSlopeClimbAngle()) ? hit : undefined;
  }
}
