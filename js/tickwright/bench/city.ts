// The game that is played in the city: ray-cast vehicles, trailers on joints, walkers, and a queue of events.

import { RAPIER } from "../test/support/rapier.js";
import { type CityPlan, DRIVING, HITCH } from "./city-plan.js";
import { onRapier, type Stepping } from "./rapier.js";
import type { Run } from "./timing.js";

export const CITY_TICKS = 600;

/** In newtons: on each wheel, and the least contact force that the game hears of. */
const [ENGINE_FORCE, LEAST_FORCE] = [700, 5000];

function onWheels(world: RAPIER.World, chassis: RAPIER.RigidBody): RAPIER.DynamicRayCastVehicleController {
  const vehicle = world.createVehicleController(chassis);
  for (let wheel = 0; wheel < 4; wheel++) {
    const mount = { x: wheel < 2 ? 1.4 : -1.4, y: -0.4, z: wheel % 2 ? 0.8 : -0.8 };
    vehicle.addWheel(mount, { x: 0, y: -1, z: 0 }, { x: 0, y: 0, z: 1 }, 0.3, 0.3);
    vehicle.setWheelSuspensionStiffness(wheel, 50);
    vehicle.setWheelSuspensionCompression(wheel, 5);
    vehicle.setWheelSuspensionRelaxation(wheel, 5);
    vehicle.setWheelFrictionSlip(wheel, 1.2);
  }
  const collider = chassis.collider(0);
  collider.setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS | RAPIER.ActiveEvents.CONTACT_FORCE_EVENTS);
  collider.setContactForceEventThreshold(LEAST_FORCE);
  return vehicle;
}

/** A driver gives up once the vehicle has had a hard blow, and a person who is touched by one falls over. */
export function city(stepping: Stepping, plan: CityPlan): Run {
  const queue = new RAPIER.EventQueue(false);
  const simulation = onRapier(stepping, plan.solids, queue);
  const { world, bodies } = simulation;

  const vehicles = plan.vehicles.map((index) => onWheels(world, bodies[index]));
  const driven = new Set(vehicles.map((vehicle) => vehicle.chassis()));
  for (const { tractor, trailer } of plan.trailers) {
    const hitch = RAPIER.JointData.spherical({ x: -HITCH, y: 0, z: 0 }, { x: HITCH, y: 0, z: 0 });
    world.createImpulseJoint(hitch, bodies[tractor], bodies[trailer], true);
    vehicles.push(onWheels(world, bodies[trailer]));
  }
  const walkers = new Map(plan.people.map((index) => [bodies[index], bodies[index].linvel()]));
  for (const walker of walkers.keys()) walker.lockRotations(true, true);

  const bodiesOf = (...colliders: number[]) =>
    colliders.flatMap((handle) => world.getCollider(handle).parent() ?? []);
  return {
    ...simulation,
    play() {
      queue.drainCollisionEvents((first, second) => {
        for (const body of bodiesOf(first, second)) if (walkers.delete(body)) body.lockRotations(false, true);
      });
      queue.drainContactForceEvents((event) => {
        for (const body of bodiesOf(event.collider1(), event.collider2())) driven.delete(body);
      });
      for (const vehicle of vehicles) {
        const pulls = driven.has(vehicle.chassis()) && vehicle.currentVehicleSpeed() < DRIVING;
        for (let wheel = 0; wheel < 4; wheel++) vehicle.setWheelEngineForce(wheel, pulls ? ENGINE_FORCE : 0);
        vehicle.updateVehicle(world.timestep, RAPIER.QueryFilterFlags.ONLY_FIXED);
      }
      for (const [walker, { x, z }] of walkers) walker.setLinvel({ x, y: walker.linvel().y, z }, true);
    },
    free() {
      simulation.free();
      queue.free();
    },
  };
}
