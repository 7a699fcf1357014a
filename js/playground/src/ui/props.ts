import type { Comparison } from "../state/comparison.ts";
import type { Playground } from "../state/playground.ts";

/** What a part of the page gets once a scene is shown. */
export interface Props {
  playground: Playground;
  shown: Comparison;
}

export const SIDES = ["left", "right"] as const;
