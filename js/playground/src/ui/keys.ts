import { useEffect } from "preact/hooks";
import type { Playground } from "../state/playground.ts";
import { goToCut, step } from "./moves.ts";

/** The keys that work anywhere on the page, unless the control in focus has a use for them. */
export function useKeys(playground: Playground): void {
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      const shown = playground.shown.value;
      const taken = event.key === " " ? "button, select, summary" : "select";
      if (!shown || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.target instanceof Element && event.target.closest(taken)) return;
      const act = new Map([
        [" ", () => playground.player.toggle(shown)],
        [",", () => step(playground, shown, -1)],
        [".", () => step(playground, shown, 1)],
        ["p", () => goToCut(playground, shown, -1)],
        ["n", () => goToCut(playground, shown, 1)],
        ["r", () => playground.player.seek(0)],
      ]).get(event.key.toLowerCase());
      if (!act) return;
      event.preventDefault();
      act();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [playground]);
}
