import type { AnyWorld, BodyOf } from "../types.js";

export const RULES = [
  "not-finite",
  "scale",
  "starts-overlapping",
  "tunnelling",
  "needless-ccd",
  "mass-ratio",
  "one-way-layer",
  "unused-layer",
] as const;

/** More rules may be added. */
export type Rule = (typeof RULES)[number];

export interface Finding<W extends AnyWorld = AnyWorld> {
  readonly rule: Rule;
  /** What is merely wasteful or plainly chosen is a note. */
  readonly severity: "note" | "warning" | "error";
  readonly bodies: readonly BodyOf<W>[];
  readonly value: number;
  readonly limit: number;
  readonly unit: string;
  readonly message: string;
  readonly fix: string;
}
