import { computed, effect } from "@preact/signals";
import { WebGLRenderer } from "three";
import type { Playground } from "../state/playground.ts";
import { Framing } from "./framing.ts";
import { Orbit } from "./orbit.ts";
import type { Moment } from "./poses.ts";
import { Side } from "./side.ts";

/** Draws both sides on one canvas, each where its pane is. It draws only when something has changed. */
export class Viewer {
  readonly orbit: Orbit;
  private readonly renderer: WebGLRenderer;
  private readonly sides = [new Side(), new Side()];
  private readonly framing = computed(() => {
    const { shown, follow } = this.playground;
    return shown.value && new Framing(shown.value, follow.value);
  });
  private readonly moments = computed((): Moment[] => {
    const { shown, tick, player } = this.playground;
    const blend = player.playing.value ? player.blend.value : 1;
    return (shown.value?.runs ?? []).map((run) => {
      return {
        before: run.at(Math.max(tick.value - 1, 0)),
        now: run.at(tick.value),
        blend,
        dt: 1 / run.opened.settings.hz,
      };
    });
  });
  /** What the last picture was made from. */
  private drawn: unknown[] = [];

  /** Throws where the browser has no WebGL 2. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly panes: Element[],
    private readonly playground: Playground,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.renderer.setScissorTest(true);
    this.orbit = new Orbit(canvas, (numbers) => (playground.view.value = numbers));
    effect(() => {
      this.orbit.set(
        playground.view.value,
        playground.shown.value?.opened.planar ?? false,
        this.framing.value?.azimuth ?? 0,
      );
    });
    canvas.addEventListener("webglcontextrestored", () => (this.drawn = []));
  }

  draw(): void {
    const { renderer, playground, canvas } = this;
    const [shown, framing, moments] = [playground.shown.value, this.framing.value, this.moments.value];
    // A pause shows a tick as it is, and not a frame between two.
    const drawing = playground.player.playing.value ? playground.options.value.drawing : "none";
    const whole = canvas.getBoundingClientRect();
    const ratio = Math.min(devicePixelRatio, 2);
    const inputs = [ratio, whole.width, whole.height, framing, moments, drawing, playground.view.value];
    const changed = inputs.findIndex((input, index) => input !== this.drawn[index]);
    if (!shown || !framing || changed < 0 || !whole.height) return;
    if (changed < 3) renderer.setDrawingBufferSize(whole.width, whole.height, ratio);
    this.drawn = inputs;

    const box = framing.at(moments);
    this.sides.forEach((side, index) => {
      const [pane, moment] = [this.panes[index]?.getBoundingClientRect(), moments[index]];
      if (!pane || !moment) return;
      const target = this.orbit.frame(box, pane.width / pane.height);
      const distance = target.distanceTo(this.orbit.camera.position);
      side.show(shown.cast, moment, drawing, distance);
      side.surround(target, distance, framing, shown.opened.planar);
      const place = [pane.left - whole.left, whole.bottom - pane.bottom, pane.width, pane.height] as const;
      renderer.setViewport(...place);
      renderer.setScissor(...place);
      renderer.render(side.scene, this.orbit.camera);
    });
  }
}
