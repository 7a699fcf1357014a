import { batch, signal } from "@preact/signals";
import { MathUtils } from "three";
import type { Engine } from "../engine/engine.ts";
import type { Comparison } from "./comparison.ts";
import { Frames } from "./frames.ts";
import type { Options } from "./options.ts";

/** Seconds for which the last tick stays, before the scene starts again. */
const REST = 0.7;
const SLOWEST = 0.05;
/** The clock runs on the page's own thread, so it gets no more in a frame whatever the scene allows. */
const MAX_TICKS = 2000;

/** Real time, but slow around the first crash. */
function dramaticSpeed(shown: Comparison, tick: number): number {
  const crash = shown.firstCrash.value;
  if (!crash) return 1;
  const away = Math.abs(tick - crash.tick - 1) / shown.opened.settings.hz;
  return MathUtils.lerp(SLOWEST, 1, MathUtils.smoothstep(away, 0.02, 0.4));
}

/** Moves through the ticks that have run, at the pace that the library's clock gives a game. */
export class Player {
  readonly tick = signal(0);
  /** How far the frame is from this tick to the next. */
  readonly blend = signal(0);
  readonly playing = signal(true);
  /** Seconds of game time that the clock has dropped since the scene last started. */
  readonly dropped = signal(0);
  private readonly frames = new Frames();
  private rested = 0;

  constructor(private readonly engine: Engine) {}

  /** A tick that has not run yet is shown as soon as it has. */
  seek(tick: number): void {
    this.engine.ask("resetClock", {});
    this.rested = 0;
    batch(() => {
      this.tick.value = tick;
      this.blend.value = 0;
      this.dropped.value = 0;
    });
  }

  pauseAt(tick: number): void {
    batch(() => {
      this.playing.value = false;
      this.seek(tick);
    });
  }

  toggle(shown: Comparison): void {
    batch(() => {
      this.playing.value = !this.playing.value;
      // Interpolation draws a tick late, so the pose that was paused at belongs to the start of the next.
      if (this.playing.value) this.seek(this.tick.value < shown.last ? this.tick.value + 1 : 0);
    });
  }

  /** Lets `seconds` of the display's time pass. */
  advance(seconds: number, shown: Comparison, options: Options): void {
    if (!this.playing.value) return;
    const { hz, maxTicksPerFrame } = shown.opened.settings;
    const maxTicks = Math.min(maxTicksPerFrame, MAX_TICKS);
    const reached = shown.reached.value;
    batch(() => {
      for (const frame of this.frames.take(seconds, options.fps, (options.hitch ?? 0) / 1000)) {
        if (this.tick.value >= reached) {
          this.rested += shown.finished.value ? frame : 0;
          if (this.rested > REST) this.seek(0);
          continue;
        }
        const speed = options.speed ?? dramaticSpeed(shown, this.tick.value + this.blend.value);
        const due = this.engine.ask("frame", { seconds: frame * speed, hz, maxTicks });
        this.tick.value = Math.min(this.tick.value + due.ticks, reached);
        this.blend.value = due.blend;
        this.dropped.value += due.dropped;
      }
    });
  }
}
