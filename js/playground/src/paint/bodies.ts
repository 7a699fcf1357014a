import { BufferAttribute, BufferGeometry, Color, Group, InstancedMesh, type Material, Matrix4 } from "three";
import type { Cast, Tick } from "../engine/job.ts";
import type { Look } from "../engine/look.ts";
import { type Drawing, FLAG } from "../engine/protocol.ts";
import { flagsOf, type Moment, poseAt } from "../view/poses.ts";
import { groundOf } from "./ground.ts";
import { PALETTE } from "./palette.ts";

export type Materials = Record<"moving" | "hidden" | "level" | "sensor", Material>;

/** Bodies of one look and one kind, which take one draw call. */
interface Flock {
  mesh: InstancedMesh;
  /** The same bodies, where the level is before them. */
  hidden: InstancedMesh | undefined;
  members: { body: number; colour: Color }[];
}

/** Shadows double the draw calls, so a scene of more looks than this has none. */
const MAX_SHADOWS = 300;
/** The level's is zero. */
const ORDER = { hidden: 1, moving: 2 };
const [CUT, OVERLAP] = [new Color(PALETTE.cut), new Color(PALETTE.overlap)];

function geometryOf({ positions, normals, marks }: Look): BufferGeometry {
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("normal", new BufferAttribute(normals, 3))
    .setAttribute("marks", new BufferAttribute(marks, 4, true));
}

/** It is drawn after the level and before any body, so it shows only what the level hides. */
function seenThrough(mesh: InstancedMesh, material: Material): InstancedMesh {
  const hidden = new InstancedMesh(mesh.geometry, material, mesh.count);
  mesh.setColorAt(0, CUT);
  mesh.renderOrder = ORDER.moving;
  const { instanceMatrix, instanceColor } = mesh;
  return Object.assign(hidden, {
    instanceMatrix,
    instanceColor,
    frustumCulled: false,
    renderOrder: ORDER.hidden,
  });
}

/** One side's bodies. */
export class Bodies extends Group {
  /** Each body's pose as it was last placed; none if it is absent. */
  readonly poses: (Matrix4 | undefined)[] = [];
  readonly hasGround: boolean;
  private readonly flocks: Flock[] = [];

  constructor(
    private readonly cast: Cast,
    materials: Materials,
  ) {
    super();
    const ground = groundOf(cast);
    this.hasGround = ground.size > 0;
    const alike = new Map<string, { kind: keyof Materials; look: Look; members: Flock["members"] }>();
    let turn = 0;
    cast.figures.forEach(({ fixed, solid, sensor }, body) => {
      for (const [kind, number] of [
        [fixed ? "level" : "moving", solid],
        ["sensor", sensor],
      ] as const) {
        const look = cast.looks[number ?? -1];
        if (!look) continue;
        const level = ground.has(look) ? PALETTE.level : PALETTE.wall;
        const colour =
          kind === "sensor" ? PALETTE.sensor : fixed ? level : PALETTE.bodies[turn++ % PALETTE.bodies.length];
        const key = [kind, number].join();
        const flock = alike.get(key) ?? { kind, look, members: [] };
        alike.set(key, flock);
        flock.members.push({ body, colour: new Color(colour) });
      }
    });
    for (const { kind, look, members } of alike.values()) {
      const mesh = new InstancedMesh(geometryOf(look), materials[kind], members.length);
      // Its bounds would stay those of its first frame.
      mesh.frustumCulled = false;
      mesh.castShadow = kind === "moving" && alike.size <= MAX_SHADOWS;
      mesh.receiveShadow = kind === "level";
      const hidden = kind === "moving" ? seenThrough(mesh, materials.hidden) : undefined;
      this.flocks.push({ mesh, hidden, members });
      this.add(mesh, ...(hidden ? [hidden] : []));
    }
  }

  /** With no `drawing`, each body has its own. */
  place(moment: Moment, drawing: Drawing | undefined): void {
    this.cast.figures.forEach((figure, body) => {
      const pose = this.poses[body] ?? new Matrix4();
      this.poses[body] = poseAt(moment, body, figure, drawing ?? figure.drawing, pose) ? pose : undefined;
    });
  }

  /** Shows the bodies where they were placed. `reddened` are those whose overlap can't be seen itself. */
  paint(tick: Tick, reddened: Set<number>): void {
    const shade = new Color();
    for (const { mesh, hidden, members } of this.flocks) {
      mesh.count = 0;
      for (const { body, colour } of members) {
        const [pose, flags] = [this.poses[body], flagsOf(tick, body)];
        if (!pose) continue;
        shade.copy(colour).multiplyScalar(flags & FLAG.asleep ? 0.55 : 1);
        if (reddened.has(body)) shade.lerp(OVERLAP, 0.9);
        else if (flags & FLAG.cut) shade.lerp(CUT, 0.9);
        mesh.setMatrixAt(mesh.count, pose);
        mesh.setColorAt(mesh.count++, shade);
      }
      mesh.visible = mesh.count > 0;
      if (hidden) Object.assign(hidden, { count: mesh.count, visible: mesh.visible });
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
  }

  release(): void {
    for (const { mesh, hidden } of this.flocks) {
      hidden?.dispose();
      mesh.geometry.dispose();
      mesh.dispose();
    }
  }
}
