import {
  Color,
  CustomBlending,
  DirectionalLight,
  Fog,
  FrontSide,
  GreaterDepth,
  HemisphereLight,
  Mesh,
  PlaneGeometry,
  Scene,
  type Vector3,
} from "three";
import type { Cast } from "../engine/job.ts";
import type { Drawing } from "../engine/protocol.ts";
import type { Moment } from "../view/poses.ts";
import { Bodies, type Materials } from "./bodies.ts";

import { Joints } from "./joints.ts";
import { outlined } from "./materials.ts";
import { Overlap } from "./overlap.ts";
import { PALETTE } from "./palette.ts";
import type { Setting } from "./shot.ts";

const GRID_CELLS = 1000;

/** The picture of one policy: its bodies, their overlap, and the light on them. */
export class Side {
  readonly scene = new Scene();
  private readonly fog = new Fog(PALETTE.sky);
  private readonly sun = new DirectionalLight("#fff6ea", 1.9);
  private readonly overlap = new Overlap();
  private readonly joints = new Joints();
  /** Shows motion where the scene has no ground to show it against. */
  private readonly grid = new Mesh(
    new PlaneGeometry(GRID_CELLS, GRID_CELLS).rotateX(-Math.PI / 2),
    outlined(1, { color: PALETTE.backdrop, depthTest: false }, { value: 1 }),
  );
  private readonly spacing = { value: 1 };
  private readonly materials: Materials = {
    moving: outlined(0.45, {}),
    // It blends without counting as transparent, which would have it drawn after the bodies.
    hidden: outlined(0.45, {
      opacity: 0.6,
      blending: CustomBlending,
      depthFunc: GreaterDepth,
      depthWrite: false,
      side: FrontSide,
    }),
    level: outlined(1.7, {}, this.spacing),
    sensor: outlined(1, { transparent: true, opacity: 0.08, depthWrite: false }),
  };
  private cast: Cast | undefined;
  private bodies: Bodies | undefined;

  constructor() {
    this.scene.background = new Color(PALETTE.sky);
    this.scene.fog = this.fog;
    this.grid.renderOrder = -1;
    this.sun.shadow.mapSize.setScalar(1024);
    this.sun.shadow.radius = 2;
    this.sun.shadow.intensity = 0.8;
    this.scene.add(
      new HemisphereLight("#dfe9ff", "#7683a3", 1.5),
      this.sun,
      this.sun.target,
      this.overlap,
      this.joints,
      this.grid,
    );
  }

  /** `distance` is the camera's. */
  show(cast: Cast, moment: Moment, drawing: Drawing | undefined, distance: number): void {
    if (!this.bodies || this.cast !== cast) {
      this.bodies?.removeFromParent().release();
      [this.cast, this.bodies] = [cast, new Bodies(cast, this.materials)];
      this.scene.add(this.bodies);
    }
    this.bodies.place(moment, drawing);
    this.joints.show(moment.now.joints ?? [], cast, this.bodies.poses);
    this.bodies.paint(
      moment.now,
      this.overlap.show(moment.now.overlaps.worst, cast, this.bodies.poses, distance),
    );
  }

  /** Fits the light, the haze and the grid to a camera that looks at `target` from `distance`. */
  surround(target: Vector3, distance: number, { planar, azimuth, spacing, corner }: Setting): void {
    const { sun, grid } = this;
    this.fog.near = distance * 1.05;
    this.fog.far = distance * (planar ? 100 : 2.9);

    const reach = distance * 0.6;
    sun.castShadow = !planar;
    sun.target.position.copy(target);
    sun.position
      .setFromSphericalCoords(2 * reach, planar ? 1 : 0.7, azimuth + (planar ? 0.3 : -1.5))
      .add(target);
    Object.assign(sun.shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: 0,
      far: 5 * reach,
    });
    sun.shadow.camera.updateProjectionMatrix();
    sun.shadow.normalBias = reach / 300;

    this.spacing.value = spacing;
    const [, lowest = 0, furthest = 0] = corner;
    grid.visible = !this.bodies?.hasGround;
    grid.rotation.x = planar ? Math.PI / 2 : 0;
    grid.scale.setScalar(spacing);
    grid.position.copy(target).divideScalar(spacing).round().multiplyScalar(spacing);
    if (planar) grid.position.z = furthest * 2;
    else grid.position.y = lowest - spacing / 2;
  }
}
