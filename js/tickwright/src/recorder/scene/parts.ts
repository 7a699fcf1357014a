// Colliders as the parts of a scene's bodies.

import type { Build } from "../../rapier/build.js";
import type { Space } from "../../rapier/space.js";
import type { Collider, World } from "../../rapier/types.js";
import { type Convex, type Form, formOf } from "../world/shapes.js";
import { type Numbers, type Pose, within } from "../world/values.js";
import { posed, type Table, unless, vector } from "./toml.js";

/** Notes that something of a body is left out. */
export type Lose = (what: string) => void;

export const LAYERS = Array.from({ length: 16 }, (_, bit) => `GROUP_${bit + 1}`);
const RULES = ["average", "min", "multiply", "max"];
const ALL_GROUPS = 0xffff_ffff;
const MAX_VOXELS = 4096;

export function hasLayers(world: World): boolean {
  return world.colliders.getAll().some((collider) => collider.collisionGroups() !== ALL_GROUPS);
}

export interface Setting {
  readonly build: Build;
  readonly world: World;
  readonly isLayered: boolean;
}

export function partsOf(
  { build, world, isLayered }: Setting,
  collider: Collider,
  offset: Pose,
  isFree: boolean,
  lose: Lose,
): Table[] {
  const form = formOf(build, world, collider);
  if (!form || (isFree && ["HalfSpace", "HeightField", "Polyline", "Segment"].includes(form.kind))) {
    lose("shapes that a scene has no key for, or that have no mass, are left out");
    return [];
  }
  if (collider.solverGroups() !== ALL_GROUPS) lose("solver groups are left out");
  if (collider.activeHooks() & 3) lose("hooks are left out");
  const named = (mask: number) => LAYERS.filter((_, bit) => mask & (1 << bit));
  const [layers, accepted] = [named(collider.collisionGroups() >>> 16), named(collider.collisionGroups())];
  const surface = {
    friction: unless(collider.friction(), 0.5),
    restitution: unless(collider.restitution(), 0),
    friction_combine: unless(RULES[collider.frictionCombineRule()], "average"),
    restitution_combine: unless(RULES[collider.restitutionCombineRule()], "average"),
    sensor: unless(collider.isSensor(), false),
    contact_skin: unless(collider.contactSkin(), 0),
    // A part that is in no layer would collide with everything.
    ...(isLayered && {
      layer: layers.length ? layers : LAYERS,
      collides_with: layers.length ? accepted : [],
    }),
  };
  return shapes(build.space, form, offset, lose).map((shape) => ({ ...shape, ...surface }));
}

function shapes(space: Space, form: Form, pose: Pose, lose: Lose): Table[] {
  const here = (shape: Table | undefined) => (shape ? [{ ...shape, ...posed(space, pose) }] : []);
  const points = (all: readonly Numbers[]) => all.map((point) => vector(space, point));
  if ("border" in form) return here(convex(space, form, lose));
  switch (form.kind) {
    case "HalfSpace":
      return here({ plane: vector(space, form.normal) });
    case "Compound":
      return form.parts.flatMap(([inner, part]) => shapes(space, part, within(space, pose, inner), lose));
    case "TriMesh":
      return here({ mesh: { vertices: points(form.points), triangles: form.indices } });
    case "Polyline": {
      if (space.dimensions === 3) break;
      const lines: number[][] = [];
      for (const [from, to] of form.indices) {
        if (lines.at(-1)?.at(-1) !== from) lines.push([from]);
        lines[lines.length - 1].push(to);
      }
      return lines.flatMap((line) => here({ polyline: points(line.map((index) => form.points[index])) }));
    }
    case "HeightField": {
      const { rows, heights, scale } = form;
      const row = (_: unknown, place: number) =>
        Array.from(
          { length: heights.length / rows },
          (_, column) => heights[column * rows + place] * scale[1],
        );
      const grid = Array.from({ length: rows }, row);
      const planar = { size: scale[0], heights: grid[0] };
      return here({
        heightfield: space.dimensions === 2 ? planar : { size: [scale[0], scale[2]], heights: grid },
      });
    }
    case "Voxels": {
      if (form.filled.length > MAX_VOXELS) break;
      const [half, rotation] = [form.size.map((size) => size / 2), [0, 0, 0, 1]];
      return form.filled.flatMap((voxel) => {
        const position = voxel.map((place, axis) => (place + 0.5) * form.size[axis]);
        return shapes(
          space,
          { kind: "Cuboid", border: 0, half },
          within(space, pose, { position, rotation }),
          lose,
        );
      });
    }
  }
  lose("lines in three dimensions, and over 4,096 voxels, are left out");
  return [];
}

function convex(space: Space, form: Convex, lose: Lose): Table | undefined {
  const { border } = form;
  if (border > 0) lose("rounded shapes get sharp edges");
  switch (form.kind) {
    case "Ball":
      return { ball: form.radius };
    case "Cuboid":
      return { box: vector(space, form.half).map((half) => 2 * (half + border)) };
    case "Capsule":
      return { capsule: [form.radius, 2 * form.halfHeight] };
    case "Cylinder":
    case "Cone":
      return { [form.kind.toLowerCase()]: [form.radius + border, 2 * (form.halfHeight + border)] };
  }
  const points = form.points.map((point) => vector(space, point));
  if (form.kind === "Hull") return { hull: points };
  if (form.kind === "Triangle") return { mesh: { vertices: points, triangles: [[0, 1, 2]] } };
  if (space.dimensions === 2) return { polyline: points };
  lose("lines in three dimensions, and over 4,096 voxels, are left out");
  return undefined;
}
