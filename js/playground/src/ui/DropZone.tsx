import { useEffect, useState } from "preact/hooks";
import type { Playground } from "../state/playground.ts";

/** Takes files that are dropped anywhere on the page. */
export function DropZone({ playground }: { playground: Playground }) {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const done = new AbortController();
    const on = (name: "dragover" | "dragleave" | "drop", act: (event: DragEvent) => void) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        act(event);
      };
      addEventListener(name, listener, { signal: done.signal });
    };
    on("dragover", () => setOver(true));
    on("dragleave", (event) => setOver(event.relatedTarget !== null));
    on("drop", (event) => {
      setOver(false);
      void playground.drop([...(event.dataTransfer?.files ?? [])]);
    });
    return () => done.abort();
  }, [playground]);
  return over ? (
    <div class="drop-zone">Drop a TOML scene, a GLB, a glTF with its buffers, or a recording</div>
  ) : null;
}
