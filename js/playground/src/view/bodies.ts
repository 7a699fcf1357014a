import { BatchedMesh, BufferAttribute, BufferGeometry, Color, Group, type Material, Matrix4 } from "three";
import type { Cast, Tick } from "../engine/job.ts";
import type { Look } from "../engine/look.ts";
import { type Drawing, FLAG, type Figure } from "../engine/protocol.ts";
import { groundOf } from "./ground.ts";
import { PALETTE } from "./palette.ts";
import { flagsOf, type Moment, poseAt } from "./poses.ts";

export type Materials = Record<"moving" | "level" | "sensor", Material>;

interface Instance {
  body: number;
  mesh: BatchedMesh;
  id: number;
  colour: Color;
}

const [CUT, OVERLAP] = [new Color(PALETTE.cut), new Color(PALETTE.overlap)];

function geometryOf({ positions, normals, marks }: Look): BufferGeometry {
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("normal", new BufferAttribute(normals, 3))
    .setAttribute("marks", new BufferAttribute(marks, 4, true));
}

/** One side's bodies, in three draw calls. */
export class Bodies extends Group {
  /** Each body's pose as it was last drawn; none if it was not. */
  readonly poses: (Matrix4 | undefined)[] = [];
  readonly hasGround: boolean;
  private readonly instances: Instance[] = [];

  constructor(
    private readonly cast: Cast,
    materials: Materials,
  ) {
    super();
    const ground = groundOf(cast);
    this.hasGround = ground.size > 0;
    let turn = 0;
    const nextColour = () => PALETTE.bodies[turn++ % PALETTE.bodies.length];
    this.batch(materials.moving, ({ fixed, solid }) => (fixed ? null : solid), nextColour);
    this.batch(
      materials.level,
      ({ fixed, solid }) => (fixed ? solid : null),
      (look) => (ground.has(look) ? PALETTE.level : PALETTE.wall),
    );
    this.batch(
      materials.sensor,
      ({ sensor }) => sensor,
      () => PALETTE.sensor,
    );
  }

  /** With no `drawing`, each body has its own. */
  place(moment: Moment, drawing: Drawing | undefined): void {
    this.cast.figures.forEach((figure, body) => {
      const pose = this.poses[body] ?? new Matrix4();
      this.poses[body] = poseAt(moment, body, figure, drawing ?? figure.drawing, pose) ? pose : undefined;
    });
  }

  /** Shows the bodies where they were placed. `reddened` are those whose overlap is not drawn itself. */
  paint(tick: Tick, reddened: Set<number>): void {
    const colour = new Color();
    for (const instance of this.instances) {
      const { body, mesh, id } = instance;
      const [pose, flags] = [this.poses[body], flagsOf(tick, body)];
      mesh.setVisibleAt(id, pose !== undefined);
      if (!pose) continue;
      colour.copy(instance.colour).multiplyScalar(flags & FLAG.asleep ? 0.55 : 1);
      if (reddened.has(body)) colour.lerp(OVERLAP, 0.9);
      else if (flags & FLAG.cut) colour.lerp(CUT, 0.9);
      mesh.setMatrixAt(id, pose).setColorAt(id, colour);
    }
  }

  release(): void {
    for (const mesh of new Set(this.instances.map(({ mesh }) => mesh))) mesh.dispose();
  }

  private batch(
    material: Material,
    pick: (figure: Figure) => number | null,
    paint: (look: Look) => string | undefined,
  ): void {
    const members = this.cast.figures.flatMap((figure, body) => {
      const look = this.cast.looks[pick(figure) ?? -1];
      return look ? [{ body, look }] : [];
    });
    if (!members.length) return;
    const looks = [...new Set(members.map(({ look }) => look))];
    const corners = looks.reduce((sum, look) => sum + look.positions.length / 3, 0);
    const mesh = new BatchedMesh(members.length, corners, 0, material);
    const geometries = new Map(looks.map((look) => [look, mesh.addGeometry(geometryOf(look))]));
    for (const { body, look } of members) {
      this.instances.push({
        body,
        mesh,
        id: mesh.addInstance(geometries.get(look) ?? 0),
        colour: new Color(paint(look)),
      });
    }
    // The whole batch's bounds would be those of its first frame. Each body is still culled.
    mesh.frustumCulled = false;
    mesh.castShadow = material.name === "moving";
    mesh.receiveShadow = material.name === "level";
    this.add(mesh);
  }
}
