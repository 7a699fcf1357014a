// The variants of the enums in `crates/tickwright/src/recording`, by their places there.

export const ENTRY = {
  start: 0,
  tick: 1,
  end: 2,
  gap: 3,
  name: 4,
  settings: 6,
  bodySettings: 7,
  world: 10,
  body: 11,
  removeBody: 12,
  collider: 14,
  removeCollider: 15,
  joint: 16,
  removeJoint: 17,
  keyframe: 18,
  hooks: 20,
  steps: 21,
  motions: 22,
  unfinished: 23,
} as const;

export const WORLD = {
  gravity: 0,
  dt: 1,
  lengthUnit: 2,
  softness: 3,
  allowedOverlap: 4,
  maxCorrectiveSpeed: 5,
  prediction: 6,
  maxSpeed: 7,
  iterations: 8,
  warmStart: 10,
} as const;

export const BODY = {
  kind: 0,
  enabled: 1,
  locked: 2,
  addedMass: 3,
  drag: 4,
  gravityScale: 5,
  dominance: 6,
  ccd: 7,
  addedIterations: 8,
  pose: 11,
  target: 12,
  sleep: 13,
  velocity: 15,
  spin: 16,
  force: 17,
  torque: 18,
} as const;

export const COLLIDER = {
  parent: 0,
  pose: 1,
  mass: 2,
  sensor: 3,
  enabled: 4,
  friction: 5,
  restitution: 6,
  collisionGroups: 7,
  solverGroups: 8,
  pairings: 9,
  skin: 10,
  hooks: 12,
} as const;

export const JOINT = { frames: 0, axes: 1, softness: 2, collide: 3, enabled: 4, limit: 6, motor: 7 } as const;

export const SHAPE = {
  convex: 1,
  HalfSpace: 2,
  Compound: 3,
  TriMesh: 4,
  Polyline: 5,
  HeightField: 6,
  Voxels: 7,
} as const;

export const CONVEX = {
  Ball: 0,
  Cuboid: 1,
  Capsule: 2,
  Segment: 3,
  Triangle: 4,
  Cylinder: 5,
  Cone: 6,
  polygon: 7,
  Hull: 9,
} as const;

export const REPLY = { contact: 0, intersection: 1 } as const;

/** Of `AddedMass`. */
export const WHOLE_MASS = 2;
