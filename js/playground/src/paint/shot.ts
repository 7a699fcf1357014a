/** What the page tells the worker that paints, and what it hears back. */

import type { Cast } from "../engine/job.ts";
import type { Drawing } from "../engine/protocol.ts";
import type { Moment } from "../view/poses.ts";

export const FIELD_OF_VIEW = 30;

export interface PaneShot {
  moment: Moment;
  /** Left, bottom, width and height on the canvas, in CSS pixels. */
  place: [number, number, number, number];
  /** Where the camera is, and what it looks at. */
  eye: number[];
  target: number[];
}

/** What surrounds the bodies. See `Framing`. */
export interface Setting {
  planar: boolean;
  azimuth: number;
  spacing: number;
  /** The lowest corner of the scene at its start. */
  corner: number[];
}

/** All that one picture shows. */
export interface Shot {
  number: number;
  width: number;
  height: number;
  pixelRatio: number;
  /** With none, each body has its own. */
  drawing: Drawing | undefined;
  setting: Setting;
  panes: PaneShot[];
}

export type Order =
  { kind: "canvas"; canvas: OffscreenCanvas } | { kind: "cast"; cast: Cast } | { kind: "shot"; shot: Shot };

export type Answer =
  | { kind: "received" }
  /** That shot is on the canvas, at full sharpness. */
  | { kind: "finished"; number: number }
  | { kind: "failed"; cause: string };
