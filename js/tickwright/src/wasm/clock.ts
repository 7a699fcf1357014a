import { loaded } from "./module.js";

/** Frame times in; ticks, blend and dropped time out. */
export class Clock {
  readonly #call = loaded().exports;
  readonly #clock = this.#call.clock_new();
  scale = 1;
  paused = false;

  free(): void {
    this.#call.clock_free(this.#clock);
  }

  advance(seconds: number, dt: number, most: number): { ticks: number; dropped: number; blend: number } {
    const ticks = this.#call.clock_advance(this.#clock, seconds, dt, most, this.scale, +this.paused);
    return {
      ticks,
      dropped: this.#call.clock_dropped(this.#clock),
      blend: this.blend,
    };
  }

  /** How far the last frame was from the last tick to the next. */
  get blend(): number {
    return this.#call.clock_blend(this.#clock);
  }

  requestTick(): void {
    this.#call.clock_request_tick(this.#clock);
  }
}
