// The city as every machine loads it. The crate's `prediction` example builds the same, so its server can feed this client.

import RAPIER from "@dimforge/rapier3d-compat";

/** A body's id on the wire is its place in `bodies`: the cars, their trailers, the people, and then the props. */
export const [CARS, VEHICLES, PEOPLE_END] = [108, 118, 178];
export const SPEED = 14;
/** Every eleventh car tows a trailer. */
const TOWING = 11;
/** Six avenues run along x, and three streets cross them. */
const [AVENUES, STREETS, BLOCK, LANE] = [6, 3, { x: 90, z: 40 }, 2];

export interface Level {
  readonly world: RAPIER.World;
  readonly bodies: RAPIER.RigidBody[];
  readonly vehicles: RAPIER.DynamicRayCastVehicleController[];
}

export function trailerOf(car: number): number | undefined {
  return car % TOWING === 0 ? CARS + car / TOWING : undefined;
}

/** A point on a car's lane, and the way that it goes. */
export function lane(car: number): { x: number; z: number; wayX: number; wayZ: number } {
  const [road, side] = [car % (AVENUES + STREETS), (Math.floor(car / 9) % 2) * 2 - 1];
  return road < AVENUES
    ? { x: 0, z: road * BLOCK.z + side * LANE, wayX: side, wayZ: 0 }
    : { x: (road - AVENUES) * BLOCK.x + 31 + side * LANE, z: 9, wayX: 0, wayZ: side };
}

/** Of a vehicle that faces down the lane of `car`. */
export function heading(car: number): RAPIER.Rotation {
  const { wayX, wayZ } = lane(car);
  const half = Math.atan2(-wayZ, wayX) / 2;
  return { x: 0, y: Math.sin(half), z: 0, w: Math.cos(half) };
}

const scatter = (i: number) => ((i * i * 37) % 1009) / 1009;

function pavement(i: number, out: number, height: number): [number, number, number] {
  const side = (Math.floor(i / AVENUES) % 2) * 2 - 1;
  const along = (Math.floor(i / 12) % STREETS) * BLOCK.x - 52 + scatter(i + Math.floor(out) * 500) * 76;
  return [along, height, (i % AVENUES) * BLOCK.z + side * out];
}

export function loadLevel(): Level {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  const level: Level = { world, bodies: [], vehicles: [] };
  const add = (desc: RAPIER.RigidBodyDesc, shape: RAPIER.ColliderDesc) => {
    level.bodies.push(world.createRigidBody(desc));
    world.createCollider(shape, level.bodies.at(-1));
  };
  world.createCollider(ground());
  for (let car = 0; car < CARS; car++) {
    const [{ x, z, wayX, wayZ }, along] = [lane(car), Math.floor(car / 18) * 40 + scatter(car) * 22];
    addVehicle(level, car, x + Math.abs(wayX) * along, z + Math.abs(wayZ) * along, 1300);
  }
  for (let car = 0; car < CARS; car += TOWING) {
    const [{ x, z }, { wayX, wayZ }] = [level.bodies[car].translation(), lane(car)];
    const trailer = addVehicle(level, car, x - wayX * 5, z - wayZ * 5, 600);
    const hitch = RAPIER.JointData.spherical({ x: -2.5, y: 0, z: 0 }, { x: 2.5, y: 0, z: 0 });
    world.createImpulseJoint(hitch, level.bodies[car], trailer, true);
  }
  for (let i = 0; i < PEOPLE_END - VEHICLES; i++) {
    const desc = RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(
      ...pavement(i, 6.5 + (i % 7), 0.92),
    );
    add(desc, RAPIER.ColliderDesc.capsule(0.6, 0.3).setMass(75));
  }
  for (let i = 0; i < 200; i++) {
    const shape =
      i % 2 === 0 ? RAPIER.ColliderDesc.cuboid(0.3, 0.4, 0.3) : RAPIER.ColliderDesc.cylinder(0.4, 0.28);
    add(
      RAPIER.RigidBodyDesc.dynamic().setTranslation(...pavement(i, i % 13 === 0 ? 2.5 : 5.4, 0.4)),
      shape.setMass(12),
    );
  }
  for (let i = 0; i < 400; i++)
    world.createCollider(RAPIER.ColliderDesc.cylinder(2, 0.1).setTranslation(...pavement(i, 4.5, 2)));
  return level;
}

function ground(): RAPIER.ColliderDesc {
  const [side, vertices, triangles] = [200, [] as number[], [] as number[]];
  for (let i = 0; i < side * side; i++) {
    vertices.push((i % side) * 4 - 280, 0, Math.floor(i / side) * 4 - 280);
    if (i % side < side - 1 && i < side * (side - 1))
      triangles.push(i, i + side, i + 1, i + 1, i + side, i + side + 1);
  }
  const flags = RAPIER.TriMeshFlags.FIX_INTERNAL_EDGES;
  return RAPIER.ColliderDesc.trimesh(Float32Array.from(vertices), Uint32Array.from(triangles), flags);
}

/** It faces along its own x, down the lane of `car`. */
function addVehicle(
  { world, bodies, vehicles }: Level,
  car: number,
  x: number,
  z: number,
  mass: number,
): RAPIER.RigidBody {
  const side = [2.1, -0.2, 1.7, -0.4, -1.8, -0.4, -2.1, 0.2, 2, 0.15, 0.4, 0.8, -1.3, 0.8];
  const points = side.flatMap((x, at) => (at % 2 ? [] : [x, side[at + 1], 0.85, x, side[at + 1], -0.85]));
  const [hull, { wayX, wayZ }] = [RAPIER.ColliderDesc.convexHull(Float32Array.from(points)), lane(car)];
  if (!hull) throw new Error("the hull is flat");
  const desc = RAPIER.RigidBodyDesc.dynamic().setRotation(heading(car));
  const body = world.createRigidBody(
    desc.setTranslation(x, 0.85, z).setLinvel(wayX * SPEED, 0, wayZ * SPEED),
  );
  world.createCollider(hull.setMass(mass), body);

  const vehicle = world.createVehicleController(body);
  for (let wheel = 0; wheel < 4; wheel++) {
    const place = { x: wheel < 2 ? 1.4 : -1.4, y: -0.3, z: wheel % 2 ? -0.8 : 0.8 };
    vehicle.addWheel(place, { x: 0, y: -1, z: 0 }, { x: 0, y: 0, z: 1 }, 0.3, 0.3);
    vehicle.setWheelSuspensionStiffness(wheel, 50);
    vehicle.setWheelSuspensionRelaxation(wheel, 5);
    vehicle.setWheelSuspensionCompression(wheel, 5);
    vehicle.setWheelFrictionSlip(wheel, 1.2);
  }
  vehicles.push(vehicle);
  bodies.push(body);
  return body;
}
