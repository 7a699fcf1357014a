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

/** A fault that the doctor found. */
export interface Finding<W extends AnyWorld = AnyWorld> {
  readonly rule: Rule;
  /** What is merely wasteful or plainly chosen is a note. */
  readonly severity: "note" | "warning" | "error";
  /** Those that it is about. */
  readonly bodies: readonly BodyOf<W>[];
  /** What was measured, against the rule's `limit`, both in `unit`. */
  readonly value: number;
  readonly limit: number;
  readonly unit: string;
  /** What is wrong, for a person to read. */
  readonly message: string;
  /** What to do about it. */
  readonly fix: string;
}
