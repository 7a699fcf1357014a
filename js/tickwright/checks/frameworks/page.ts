// What the three pages share. Each plays its scenes by drawing the frames itself, and then shows what it measured.

export const CAR = { width: 1.8, height: 1.2, length: 4.4 };

/** Two cars that start this far from the middle, each at this speed, meet in the sixth tick. */
export const [START, SPEED] = [4.95, 30];

export const container = document.getElementById("game") as HTMLElement;

/** What a page measures of a head-on. */
export interface Crash {
  /** The deepest that the cars were drawn in each other, in metres. */
  overlap: number;
  /** The framework's own collision callbacks. */
  hits: number;
  /** From the framework's force callbacks on one car, in newton seconds. */
  impulse: number;
  /** Triangles in the last frame. */
  triangles: number;
}

export function show(results: object): void {
  document.body.appendChild(document.createElement("output")).textContent = JSON.stringify(results);
}
