/** Paints the newest shot that it has. However long that takes, the page does not wait for it. */

import { causeOf } from "../cause.ts";
import type { Cast } from "../engine/job.ts";
import { Painter } from "./painter.ts";
import { Sharpness } from "./sharpness.ts";
import type { Answer, Order, Shot } from "./shot.ts";

/** A picture that stays for this many milliseconds is painted again at full sharpness. */
const STILL = 250;

const sharpness = new Sharpness();
let painter: Painter | undefined;
let cast: Cast | undefined;
let newest: Shot | undefined;
let painted: { shot: Shot; sharp: boolean } | undefined;
let requested = false;
let sharpening: ReturnType<typeof setTimeout> | undefined;

function answer(answer: Answer): void {
  postMessage(answer);
}

function guarded(work: () => void): void {
  try {
    work();
  } catch (error) {
    painter = undefined;
    answer({ kind: "failed", cause: causeOf(error) });
  }
}

function paint(shot: Shot, share: number): void {
  const start = performance.now();
  guarded(() => {
    if (cast) painter?.paint(cast, shot, share);
  });
  painted = { shot, sharp: share === 1 };
  requested = true;
  // The next frame comes only when this one has been shown.
  requestAnimationFrame(() => {
    if (share === sharpness.value) sharpness.note(performance.now() - start);
    if (share === 1) answer({ kind: "finished", number: shot.number });
    frame();
  });
}

function frame(): void {
  requested = false;
  const shot = newest;
  if (!shot) return;
  if (shot !== painted?.shot) paint(shot, sharpness.value);
  else if (!painted.sharp) sharpening = setTimeout(() => paint(shot, 1), STILL);
}

function request(): void {
  clearTimeout(sharpening);
  if (!requested) requestAnimationFrame(frame);
  requested = true;
}

onmessage = ({ data: order }: MessageEvent<Order>) => {
  if (order.kind === "canvas") {
    guarded(() => (painter = new Painter(order.canvas)));
    order.canvas.addEventListener("webglcontextrestored", () => {
      painted = undefined;
      request();
    });
  } else if (order.kind === "cast") {
    clearTimeout(sharpening);
    [cast, newest] = [order.cast, undefined];
  } else {
    newest = order.shot;
    answer({ kind: "received" });
    request();
  }
};
