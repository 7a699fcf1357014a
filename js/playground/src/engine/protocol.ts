/** What the Rust module is asked, and what it replies. `crates/tickwright-playground` has the same types. */

export const DRAWINGS = ["interpolate", "extrapolate", "none"] as const;
export type Drawing = (typeof DRAWINGS)[number];

export interface BuiltIn {
  name: string;
  about: string;
  /** Its heading in the menu. */
  group: string;
}

/** In place of a policy: how the bodies really moved, or `plain` where a file does not hold that. */
export const RECORDED = "recorded";

/** A setting of a body's, or of the world's, as a scene file spells it. */
export interface Fix {
  body: string | null;
  key: string;
  value: string | number | boolean;
}

/** What is left out stays as the scene has it. */
export interface Tweaks {
  policy?: string;
  hz?: number;
  tolerance?: number;
  iterations?: number;
  seconds?: number;
  drawing?: Drawing;
  /** A recording starts at its last keyframe that is not after this tick. */
  from?: number;
  fixes?: Fix[];
}

export interface Opened {
  planar: boolean;
  scripted: boolean;
  bodies: number;
  /** The number of the tick that it starts after. The page counts ticks from there. */
  first: number;
  /** The last tick to run: the page keeps no more than it has room for. */
  last: number;
  recording: {
    hasMotion: boolean;
    keyframes: number[];
    /** Why only a part of the file could be read. */
    loss: string | null;
  } | null;
  settings: {
    policy: string;
    hz: number;
    ticks: number;
    tolerance: number;
    iterations: number;
    maxTicksPerFrame: number;
    lengthUnit: number;
  };
  settingsToml: string;
  warnings: string[];
}

export interface Figure {
  name: string;
  fixed: boolean;
  /** Its centre of mass, in its own axes. */
  centre: [number, number, number];
  drawing: Drawing;
  /** The look of its solid colliders, and that of its sensors. */
  solid: number | null;
  sensor: number | null;
}

/** A range of the reply's numbers, nine for a triangle. A sheet has no inside. */
export interface RawPiece {
  form: "convex" | "ball" | "sheet";
  start: number;
  end: number;
}

/** Two bodies, by their places in the scene, and what was measured between them. */
export interface Pair {
  a: number;
  b: number;
  value: number;
}

/** Bodies at rest lie a few millimetres in each other. A shallower overlap, in metres, is not shown. */
export const VISIBLE_DEPTH = 0.005;

export interface Pairs {
  count: number;
  /** The greatest first. */
  worst: Pair[];
}

/** Where a joint holds a body, in that body's axes, or in the world's if it holds none. */
export interface JointEnd {
  body: number | null;
  anchor: number[];
}

export interface TickFacts {
  steps: number;
  capped: boolean;
  wholeWorld: boolean;
  hash: string;
  /** With their depths, in metres. */
  overlaps: Pairs;
  /** With their closing speeds, in metres a second. */
  cuts: Pairs;
  /** The tick's counted work, in plain steps. */
  cost: number | null;
  /** If they are not those of the tick before. */
  joints: [JointEnd, JointEnd][] | null;
  /** For a recording, whether the run is still as it was recorded. */
  verdict: string | null;
}

/** Where each of a body's values starts among a tick's numbers. */
export const BODY = { position: 0, rotation: 3, velocity: 7, spin: 10, flags: 13, size: 14 } as const;
export const FLAG = { present: 1, asleep: 2, cut: 4, jumped: 8 } as const;

export interface Finding {
  rule: string;
  severity: "note" | "warning" | "error";
  bodies: string[];
  message: string;
  fix: string;
  /** What the fix did on a copy of the world, if it was proved. */
  proof: { fixes: Fix[]; before: number; after: number; unit: string; cost: number } | null;
}

export interface SceneText {
  text: string;
  /** What it lacks, if it is a capture of a recording. */
  losses: string[];
}

export interface Due {
  ticks: number;
  blend: number;
  dropped: number;
}

export interface Requests {
  catalog: { with: object; reply: BuiltIn[] };
  addFile: { with: { name: string }; reply: null };
  open: { with: { name: string; tweaks: Tweaks }; reply: Opened };
  looks: { with: object; reply: { figures: Figure[]; looks: RawPiece[][] } };
  state: { with: object; reply: TickFacts };
  prepare: { with: object; reply: null };
  tick: { with: object; reply: null };
  doctor: { with: object; reply: Finding[] };
  toml: { with: object; reply: SceneText };
  frame: { with: { seconds: number; hz: number; maxTicks: number }; reply: Due };
  resetClock: { with: object; reply: null };
}
