// A case after its expansion: plain numbers, with no formulas. The Rust runner refuses unknown keys for both hosts.

import type { Policy } from "tickwright";

/** Two dimensions drop the last number. */
export type Triple = readonly [number, number, number];

export interface Scene {
  settings: {
    dimensions: 2 | 3;
    hz: number;
    ticks: number;
    gravity: number;
    heading: number;
    policy?: Policy;
  };
  body: Body[];
  joint: Joint[];
  action: Action[];
  driven: { driven: [first: number, last: number] }[];
  expect: Expectation[];
  laws: { laws: Laws }[];
  /** The parts that it was made of. */
  use: string[];
}

export interface Body {
  body: string;
  kind?: "dynamic" | "fixed" | "kinematic" | "driven";
  tick?: number;
  position?: Triple;
  angle?: number;
  velocity?: Triple;
  spin?: number;
  drag?: number;
  weightless?: boolean;
  upright?: boolean;
  never_sleeps?: boolean;
  shape?: Shape;
  offset?: Triple;
  mass?: number;
  friction?: number;
  restitution?: number;
}

export type Shape =
  | { box: Triple }
  | { ball: number }
  | { capsule: [radius: number, length: number] }
  | { hull: Triple[] }
  | { compound: [Triple, Shape][] }
  | { mesh: Sheet }
  | { height_field: { reach: number } };

export interface Sheet {
  reach: number;
  cells: number;
  one_sided: boolean;
}

export interface Joint {
  joint:
    | "ball"
    | "hinge"
    | "slider"
    | { rope: { length: number } }
    | { spring: { stiffness: number; damping: number } };
  a: number;
  b: number;
  anchor_a?: Triple;
  anchor_b?: Triple;
  tick?: number;
  limits?: [number, number];
  motor?: { tick: number; velocity: number; damping: number; max_force: number }[];
}

export type Action = { tick: number } & (
  | { action: "shove"; on: number; velocity: Triple }
  | { action: "walk"; on: number; speed: number }
  | { action: "turn"; on: number; angle: number }
  | { action: "nan_force"; on: number }
  | { action: "explode"; centre: Triple; radius: number; speed: number; spin: Triple }
);

export interface Expectation {
  expect:
    "x" | "y" | "z" | "velocity_x" | "velocity_y" | "speed" | "disabled" | "overlap" | "cut" | "whole_world";
  of?: string;
  against?: string;
  from?: number;
  take?: "each" | "highest" | "sum";
  min?: number;
  max?: number;
}

/** The numbers of the differential test's laws. */
export interface Laws {
  /** The walls stand this far from the middle. */
  wall: number;
  /** The floor and the walls reach this far each way. */
  reach: number;
  /** The reference's steps in a second. */
  small_steps: number;
  /** The overlap that the ticker promises, in metres. A figure may be off by what that much amounts to. */
  solid: number;
  /** A bystander's velocity may be off by this much, in metres a second. */
  undisturbed: number;
  /** And each figure by this factor, since it is one sample of a chaotic run. */
  chaos: number;
}
