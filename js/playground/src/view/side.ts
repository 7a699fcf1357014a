import { Color, DirectionalLight, Fog, GridHelper, HemisphereLight, Scene, type Vector3 } from "three";
import type { Cast } from "../engine/job.ts";
import type { Drawing } from "../engine/protocol.ts";
import { Bodies, type Materials } from "./bodies.ts";
import type { Framing } from "./framing.ts";
import { outlined } from "./materials.ts";
import { Overlap } from "./overlap.ts";
import { PALETTE } from "./palette.ts";
import type { Moment } from "./poses.ts";

const GRID_CELLS = 120;

/** The picture of one policy: its bodies, their overlap, and the light on them. */
export class Side {
  readonly scene = new Scene();
  private readonly fog = new Fog(PALETTE.sky);
  private readonly sun = new DirectionalLight("#fff6ea", 2.1);
  private readonly overlap = new Overlap();
  /** Shows motion where the scene has no level to show it against. */
  private readonly grid = new GridHelper(GRID_CELLS, GRID_CELLS, PALETTE.grid, PALETTE.grid);
  private readonly spacing = { value: 1 };
  private readonly materials: Materials = {
    moving: outlined(0.45, { name: "moving" }),
    level: outlined(1.7, { name: "level" }, this.spacing),
    sensor: outlined(1, { name: "sensor", transparent: true, opacity: 0.08, depthWrite: false }),
  };
  private cast: Cast | undefined;
  private bodies: Bodies | undefined;

  constructor() {
    this.scene.background = new Color(PALETTE.sky);
    this.scene.fog = this.fog;
    this.sun.shadow.mapSize.setScalar(1024);
    this.sun.shadow.radius = 2;
    this.sun.shadow.intensity = 0.8;
    this.scene.add(
      new HemisphereLight("#dfe9ff", "#39425a", 1.25),
      this.sun,
      this.sun.target,
      this.overlap,
      this.grid,
    );
  }

  show(cast: Cast, moment: Moment, drawing: Drawing | undefined): void {
    if (!this.bodies || this.cast !== cast) {
      this.bodies?.removeFromParent().release();
      [this.cast, this.bodies] = [cast, new Bodies(cast, this.materials)];
      this.scene.add(this.bodies);
    }
    this.bodies.place(moment, drawing);
    this.overlap.show(moment.now.overlaps.worst, cast, this.bodies.poses);
  }

  /** Fits the light, the haze and the grid to a camera that looks at `target` from `distance`. */
  surround(target: Vector3, distance: number, framing: Framing, planar: boolean): void {
    const { sun, grid } = this;
    this.fog.near = distance * 1.05;
    this.fog.far = distance * (planar ? 100 : 2.9);

    const reach = distance * 0.6;
    sun.castShadow = !planar;
    sun.target.position.copy(target);
    sun.position
      .setFromSphericalCoords(2 * reach, planar ? 1 : 0.7, framing.azimuth + (planar ? 0.3 : 1.15))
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

    const spacing = (this.spacing.value = framing.spacing);
    grid.visible = planar || !this.cast?.figures.some(({ fixed }) => fixed);
    grid.rotation.x = planar ? Math.PI / 2 : 0;
    grid.scale.setScalar(spacing);
    grid.position.copy(target).divideScalar(spacing).round().multiplyScalar(spacing);
    if (planar) grid.position.z = framing.whole.min.z * 2;
    else grid.position.y = framing.whole.min.y - spacing / 2;
  }
}
