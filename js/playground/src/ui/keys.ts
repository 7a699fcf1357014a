import { useEffect } from "preact/hooks";
import type { Playground } from "../state/playground.ts";
import { goToCut, step } from "./moves.ts";

/**
 * The keys that work anywhere on the page. Space is left to a button or a menu that the keyboard has reached, but not
 * to one that has the focus only because it was clicked.
 */
export function useKeys(playground: Playground): void {
  useEffect(() => {
    const controlOf = ({ target }: Event) =>
      target instanceof Element ? target.closest<HTMLElement>("button, select, summary") : null;
    let clicked: HTMLElement | null = null;
    const press = (event: KeyboardEvent) => {
      const [shown, control] = [playground.shown.value, controlOf(event)];
      if (event.key === "Tab") clicked = null;
      if (event.key === "Escape") playground.dismiss();
      if (!shown || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === " " && control) {
        if (control !== clicked) return;
        control.blur();
      }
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
    const done = new AbortController();
    addEventListener("keydown", press, { signal: done.signal });
    addEventListener("pointerdown", (event) => (clicked = controlOf(event)), { signal: done.signal });
    return () => done.abort();
  }, [playground]);
}
