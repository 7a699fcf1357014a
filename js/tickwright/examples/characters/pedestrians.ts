import RAPIER from "@dimforge/rapier3d-compat";

/** Call it once a tick. It makes dynamic each pedestrian that a car at over 2 m/s is about to hit. */
export function knockDown(car: RAPIER.Collider, pedestrians: Set<RAPIER.RigidBody>, dt: number): void {
  const velocity = car.parent()?.linvel();
  if (!velocity || Math.hypot(velocity.x, velocity.y, velocity.z) < 2) return;
  for (const body of pedestrians) {
    if (car.castCollider(velocity, body.collider(0), body.linvel(), 0.1, 2 * dt, true)) {
      body.setBodyType(RAPIER.RigidBodyType.Dynamic, true);
      pedestrians.delete(body);
    }
  }
}
