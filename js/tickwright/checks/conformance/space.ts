// All that differs between rapier.js in 2D and in 3D. The rest of the runner is written to the 3D types.

import RAPIER2 from "@dimforge/rapier2d-compat";
import RAPIER from "@dimforge/rapier3d-compat";
import { Quaternion, Vector3 } from "three";
import { init } from "tickwright";
import type { Sheet, Triple } from "./scene.js";

await Promise.all([RAPIER2.init(), RAPIER.init(), init()]);

export interface Space {
  readonly rapier: typeof RAPIER;
  vector(numbers?: Triple): Vector3;
  /** A turn about the vertical, which two dimensions lack. */
  heading(angle: number): Quaternion;
  /** A turn about z, and then by `frame`. */
  rotation(angle: number, frame?: Quaternion): RAPIER.Rotation;
  spin(axis: Vector3): RAPIER.Vector;
  orientation(body: RAPIER.RigidBody): Quaternion;
  /** The kinetic energy of a body's turning. */
  spinEnergy(body: RAPIER.RigidBody): number;
  /** A joint that turns every way. */
  socket(a: Vector3, b: Vector3): RAPIER.JointData;
  /** A level square with no thickness, which faces up. */
  sheet(sheet: Sheet): RAPIER.ColliderDesc;
  field(reach: number): RAPIER.ColliderDesc;
}

/** A vector of either dimension, with a zero for a missing `z`. */
export const lifted = ({ x, y, z = 0 }: { x: number; y: number; z?: number }) => new Vector3(x, y, z);

export const Z_AXIS = new Vector3(0, 0, 1);
const FIELD_CELLS = 16;

const aboutZ = (angle: number) => new Quaternion().setFromAxisAngle(Z_AXIS, angle);
const quaternion = ({ x, y, z, w }: RAPIER.Rotation) => new Quaternion(x, y, z, w);
const count = (length: number) => [...Array(length).keys()];
const flat = (body: RAPIER.RigidBody) => body as unknown as RAPIER2.RigidBody;

const two: Space = {
  rapier: RAPIER2 as never,
  vector: ([x, y] = [0, 0, 0]) => new Vector3(x, y, 0),
  heading: () => new Quaternion(),
  rotation: (angle) => angle as never,
  spin: ({ z }) => z as never,
  orientation: (body) => aboutZ(flat(body).rotation()),
  spinEnergy: (body) => (flat(body).principalInertia() * flat(body).angvel() ** 2) / 2,
  socket: (a, b) => RAPIER2.JointData.revolute(a, b) as never,
  sheet({ reach, cells, one_sided }) {
    const points = count(cells + 1).flatMap((i) => [reach - (2 * reach * i) / cells, 0]);
    const flags = one_sided ? RAPIER2.PolylineFlags.ORIENTED : undefined;
    return RAPIER2.ColliderDesc.polyline(new Float32Array(points), null, flags) as never;
  },
  field: (reach) =>
    RAPIER2.ColliderDesc.heightfield(new Float32Array(FIELD_CELLS + 1), { x: 2 * reach, y: 1 }) as never,
};

const three: Space = {
  rapier: RAPIER,
  vector: (numbers = [0, 0, 0]) => new Vector3(...numbers),
  heading: (angle) => new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), angle),
  rotation: (angle, frame = new Quaternion()) => aboutZ(angle).premultiply(frame),
  spin: (axis) => axis,
  orientation: (body) => quaternion(body.rotation()),
  spinEnergy(body) {
    const axes = quaternion(body.rotation()).multiply(quaternion(body.principalInertiaLocalFrame()));
    const spin = lifted(body.angvel()).applyQuaternion(axes.invert());
    return spin.clone().multiply(spin).dot(body.principalInertia()) / 2;
  },
  socket: (a, b) => RAPIER.JointData.spherical(a, b),
  sheet({ reach, cells, one_sided }) {
    const row = cells + 1;
    const places = count(row).map((i) => (2 * reach * i) / cells - reach);
    const points = places.flatMap((x) => places.flatMap((z) => [x, 0, z]));
    const corners = count(cells).flatMap((x) => count(cells).map((z) => x * row + z));
    const triangles = corners.flatMap((i) => [i, i + 1, i + row, i + 1, i + row + 1, i + row]);
    const flags = one_sided ? RAPIER.TriMeshFlags.FIX_INTERNAL_EDGES : undefined;
    return RAPIER.ColliderDesc.trimesh(new Float32Array(points), new Uint32Array(triangles), flags);
  },
  field(reach) {
    const heights = new Float32Array((FIELD_CELLS + 1) ** 2);
    return RAPIER.ColliderDesc.heightfield(FIELD_CELLS, FIELD_CELLS, heights, {
      x: 2 * reach,
      y: 1,
      z: 2 * reach,
    });
  },
};

export const SPACES = { 2: two, 3: three };
