const LEVELS = [1, 0.75, 0.55, 0.4];
/** A frame that takes longer, in milliseconds, is slow. Some displays show only 30 a second. */
const SLOW = 45;
/** So many slow frames in a row give up some sharpness, and so many others win it back. */
const [LOSE, REGAIN] = [3, 240];

/** Trades a moving picture's pixels for its pace, where the graphics are slow. */
export class Sharpness {
  private level = 0;
  private slow = 0;
  private fine = 0;

  get value(): number {
    return LEVELS[this.level] ?? 1;
  }

  note(milliseconds: number): void {
    [this.slow, this.fine] = milliseconds > SLOW ? [this.slow + 1, 0] : [0, this.fine + 1];
    const change = Number(this.slow >= LOSE) - Number(this.fine >= REGAIN);
    if (!change) return;
    this.level = Math.max(0, Math.min(this.level + change, LEVELS.length - 1));
    [this.slow, this.fine] = [0, 0];
  }
}
