import { computed, effect } from "@preact/signals";
import type { Cast } from "../engine/job.ts";
import { buffersOf } from "../engine/look.ts";
import type { Answer, Order, PaneShot } from "../paint/shot.ts";
import type { Playground } from "../state/playground.ts";
import { Framing } from "./framing.ts";
import { Orbit } from "./orbit.ts";
import type { Moment } from "./poses.ts";

/** While the painter is this many shots behind, it is sent no more. */
const MAX_UNRECEIVED = 2;

/** Aims the camera, and has a worker paint each side where its pane is, whenever something has changed. */
export class Viewer {
  readonly orbit: Orbit;
  private readonly painter = new Worker(new URL("../paint/worker.ts", import.meta.url), { type: "module" });
  private readonly framing = computed(() => {
    const { shown, follow } = this.playground;
    return shown.value && new Framing(shown.value, follow.value);
  });
  private readonly moments = computed((): Moment[] => {
    const { shown, tick, player } = this.playground;
    const blend = player.playing.value ? player.blend.value : 1;
    return (shown.value?.runs ?? []).map((run) => {
      const [before, now] = [run.at(Math.max(tick.value - 1, 0)), run.at(tick.value)];
      return { before, now, blend, dt: 1 / run.opened.settings.hz };
    });
  });
  private cast: Cast | undefined;
  /** What the last shot was made from. */
  private inputs: unknown[] = [];
  private sent = 0;
  private received = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly panes: Element[],
    private readonly playground: Playground,
    onFailure: (cause: string) => void,
  ) {
    const offscreen = canvas.transferControlToOffscreen();
    this.order({ kind: "canvas", canvas: offscreen }, [offscreen]);
    this.painter.onerror = (event) => onFailure(event.message || "a worker could not be started");
    this.painter.onmessage = ({ data: answer }: MessageEvent<Answer>) => {
      if (answer.kind === "received") this.received++;
      else if (answer.kind === "failed") onFailure(answer.cause);
      else if (answer.number === this.sent) canvas.dataset.picture = "finished";
    };
    this.orbit = new Orbit(canvas, (numbers) => (playground.view.value = numbers));
    effect(() => {
      const planar = playground.shown.value?.opened.planar ?? false;
      this.orbit.set(playground.view.value, planar, this.framing.value?.azimuth ?? 0);
    });
  }

  draw(): void {
    const { playground, canvas } = this;
    const [shown, framing, moments] = [playground.shown.value, this.framing.value, this.moments.value];
    // A pause shows a tick as it is, and not a frame between two.
    const drawing = playground.player.playing.value ? playground.options.value.drawing : "none";
    const { left, bottom, width, height } = canvas.getBoundingClientRect();
    const pixelRatio = Math.min(devicePixelRatio, 2);
    const inputs = [pixelRatio, width, height, framing, moments, drawing, playground.view.value];
    if (!shown || !framing || !height || inputs.every((input, index) => input === this.inputs[index])) return;
    canvas.dataset.picture = "due";
    if (this.sent - this.received >= MAX_UNRECEIVED) return;
    this.inputs = inputs;

    // The painter takes the triangles away. The page needs only their bounds.
    if (this.cast !== shown.cast) this.order({ kind: "cast", cast: shown.cast }, buffersOf(shown.cast.looks));
    this.cast = shown.cast;
    const box = framing.at(moments);
    const panes = moments.flatMap((moment, index): PaneShot[] => {
      const pane = this.panes[index]?.getBoundingClientRect();
      if (!pane) return [];
      return [
        {
          moment,
          place: [pane.left - left, bottom - pane.bottom, pane.width, pane.height],
          ...this.orbit.aim(box, pane),
        },
      ];
    });
    const { azimuth, spacing, home } = framing;
    const setting = { planar: shown.opened.planar, azimuth, spacing, corner: home.min.toArray() };
    this.order({
      kind: "shot",
      shot: { number: ++this.sent, width, height, pixelRatio, drawing, setting, panes },
    });
  }

  private order(order: Order, transfer: Transferable[] = []): void {
    this.painter.postMessage(order, transfer);
  }
}
