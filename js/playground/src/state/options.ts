/** All that the controls set. What is left out has the scene's value, or the page's default. */

import { DRAWINGS, type Drawing, type Fix, RECORDED, type Tweaks } from "../engine/protocol.ts";

export interface Options {
  left?: string;
  right?: string;
  hz?: number;
  tolerance?: number;
  iterations?: number;
  seconds?: number;
  /** The tick at which a recording starts. */
  from?: number;
  /** The doctor's, for the right side. */
  fixes?: Fix[];
  /** Default: the display's. */
  fps?: number;
  /** The length of one frame in each second, in milliseconds. */
  hitch?: number;
  drawing?: Drawing;
  /** Default: real time, but slow at the first crash. */
  speed?: number;
}

/** The options that change what the ticks do. The others change only how they are shown. */
export const TUNING = ["left", "right", "hz", "tolerance", "iterations", "seconds", "from", "fixes"] as const;

/** What both sides run with. */
export function sharedTweaks({ hz, tolerance, iterations, seconds, from }: Options): Tweaks {
  return { hz, tolerance, iterations, seconds, from };
}

/** Reads a value from an address, or throws what it should be. */
export type Reader<T> = (text: string) => T;

export function number(least: number, most: number, whole = false): Reader<number> {
  return (text) => {
    const value = text.trim() === "" ? NaN : Number(text);
    if (value >= least && value <= most && (!whole || Number.isInteger(value))) return value;
    throw new Error(`a ${whole ? "whole " : ""}number from ${least} to ${most}`);
  };
}

const policy: Reader<string> = (text) => {
  const steps = Number(/^fixed:([1-9]\d*)$/.exec(text)?.[1]);
  if (steps <= 1024 || ["plain", "uniform", "adaptive", "local", RECORDED].includes(text)) return text;
  throw new Error("plain, uniform, adaptive, local, recorded, or fixed:N with N from 1 to 1024");
};

const drawing: Reader<Drawing> = (text) => {
  const found = DRAWINGS.find((name) => name === text);
  if (found) return found;
  throw new Error(`one of ${DRAWINGS.join(", ")}`);
};

/** The Rust module checks each key and value. */
const fixes: Reader<Fix[]> = (text) => {
  const isFix = (one: unknown) => typeof (one as Partial<Fix> | null)?.key === "string";
  let list: unknown;
  try {
    list = JSON.parse(text);
  } catch (cause) {
    throw new Error("JSON", { cause });
  }
  if (Array.isArray(list) && list.every(isFix)) return list as Fix[];
  throw new Error("a list of fixes");
};

export const READERS: { [K in keyof Options]-?: Reader<NonNullable<Options[K]>> } = {
  left: policy,
  right: policy,
  hz: number(1, 10_000),
  tolerance: number(1e-6, 1e6),
  iterations: number(1, 256, true),
  seconds: number(0, 3600),
  from: number(0, 2 ** 53, true),
  fixes,
  fps: number(1, 1000),
  hitch: number(0, 5000),
  drawing,
  speed: number(0.001, 10),
};
