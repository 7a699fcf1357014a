import { useEffect, useRef } from "preact/hooks";
import { causeOf } from "../cause.ts";
import type { Playground } from "../state/playground.ts";
import { Viewer } from "../view/viewer.ts";
import { Pane } from "./Pane.tsx";
import { SIDES } from "./props.ts";

/** A longer gap between the display's frames is a hidden tab, and not time to catch up. In seconds. */
const LONGEST_FRAME = 0.25;

export function Stage({ playground }: { playground: Playground }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const viewer = useRef<Viewer | undefined>(undefined);
  useEffect(() => {
    if (!canvas.current) return undefined;
    const fail = (cause: string) =>
      playground.complain(
        `The scene can't be drawn, which takes WebGL 2 in a worker. Its figures are still shown.\n${cause}`,
      );
    try {
      viewer.current = new Viewer(canvas.current, [...document.querySelectorAll(".pane")], playground, fail);
    } catch (error) {
      fail(causeOf(error));
    }
    let last: number | undefined;
    let request = requestAnimationFrame(function frame(now) {
      request = requestAnimationFrame(frame);
      const shown = playground.shown.value;
      const seconds = Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME);
      last = now;
      if (shown) playground.player.advance(seconds, shown, playground.options.value);
      viewer.current?.draw();
    });
    return () => cancelAnimationFrame(request);
  }, [playground]);

  const { shown, view, follow } = playground;
  return (
    <div class="stage">
      <canvas
        ref={canvas}
        tabIndex={0}
        role="application"
        aria-label="The scene under both policies. Arrow keys move the camera; plus and minus zoom."
        onKeyDown={(event) => {
          if (!event.ctrlKey && !event.metaKey && !event.altKey && viewer.current?.orbit.press(event.key))
            event.preventDefault();
        }}
      />
      {SIDES.map((side, index) => {
        const run = shown.value?.runs[index];
        return (
          <section key={side} class="pane" aria-label={`The ${side} side`}>
            {run && <Pane playground={playground} side={side} run={run} />}
          </section>
        );
      })}
      {(view.value !== undefined || follow.value.length > 0) && (
        <button
          class="reset-view"
          onClick={() => {
            view.value = undefined;
            follow.value = [];
          }}
        >
          Reset view
        </button>
      )}
    </div>
  );
}
