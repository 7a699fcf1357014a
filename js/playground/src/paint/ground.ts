import type { Cast } from "../engine/job.ts";
import { type Look, sizeOf } from "../engine/look.ts";

/** The looks of fixed bodies that are flat, and much wider than a usual moving body. */
export function groundOf({ figures, looks }: Cast): Set<Look> {
  const solids = (fixed: boolean) =>
    figures.flatMap((figure) => (figure.fixed === fixed ? (looks[figure.solid ?? -1] ?? []) : []));
  const sizes = solids(false)
    .map((look) => sizeOf(look).length())
    .sort((a, b) => a - b);
  const usual = sizes[sizes.length >> 1] ?? 0;
  return new Set(
    solids(true).filter((look) => {
      const { x, y, z } = sizeOf(look);
      return Math.min(x, z) > Math.max(2 * y, 3 * usual);
    }),
  );
}
