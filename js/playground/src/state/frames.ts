/** Made-up frames, to feel a frame rate or a hitch that the display does not have. */

/** A frame that ends within this many seconds counts as over, so that 30 a second is each other frame of 60. */
const SLACK = 0.003;

export class Frames {
  private passed = 0;
  private sinceHitch = 0;

  /** The lengths of the frames that end in the next `seconds`. With no `fps`, they are the display's. */
  take(seconds: number, fps: number | undefined, hitchSeconds: number): number[] {
    const ended: number[] = [];
    this.passed += seconds;
    while (this.passed > 0) {
      const usual = fps ? 1 / fps : this.passed;
      const hitch = hitchSeconds > 0 && this.sinceHitch >= 1;
      const length = hitch ? Math.max(hitchSeconds, usual) : usual;
      if (this.passed + SLACK < length) break;
      this.passed -= length;
      this.sinceHitch = hitch ? 0 : this.sinceHitch + length;
      ended.push(length);
    }
    return ended;
  }
}
