import { PerspectiveCamera, Vector3, WebGLRenderer } from "three";
import type { Cast } from "../engine/job.ts";
import { FIELD_OF_VIEW, type Shot } from "./shot.ts";
import { Side } from "./side.ts";

/** Paints both sides on one canvas. */
export class Painter {
  private readonly renderer: WebGLRenderer;
  private readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  private readonly sides = [new Side(), new Side()];
  private size = "";

  /** Throws where the browser has no WebGL 2. */
  constructor(canvas: OffscreenCanvas) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.renderer.setScissorTest(true);
  }

  /** `sharpness` is the share of the display's pixels to paint, along each edge. */
  paint(cast: Cast, { width, height, pixelRatio, drawing, setting, panes }: Shot, sharpness: number): void {
    const { renderer, camera } = this;
    const size = [width, height, pixelRatio * sharpness] as const;
    if (size.join() !== this.size) renderer.setDrawingBufferSize(...size);
    this.size = size.join();
    panes.forEach(({ moment, place, eye, target: looksAt }, index) => {
      const [side, target] = [this.sides[index], new Vector3().fromArray(looksAt)];
      if (!side) return;
      const distance = camera.position.fromArray(eye).distanceTo(target);
      Object.assign(camera, { aspect: place[2] / place[3], near: distance / 20, far: distance * 10 });
      camera.lookAt(target);
      camera.updateProjectionMatrix();
      side.show(cast, moment, drawing, distance);
      side.surround(target, distance, setting);
      renderer.setViewport(...place);
      renderer.setScissor(...place);
      renderer.render(side.scene, camera);
    });
  }
}
