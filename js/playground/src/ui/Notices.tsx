import type { Playground } from "../state/playground.ts";
import { Prose } from "./Prose.tsx";
import { counted } from "./words.ts";

function Lines({ texts }: { texts: string[] }) {
  return (
    <div>
      {texts.map((text, index) => (
        <p key={index}>
          <Prose text={text} />
        </p>
      ))}
    </div>
  );
}

/** Errors, notes, and word of a scene that is slow to open. They lie over the stage, which runs on. */
export function Notices({ playground }: { playground: Playground }) {
  const { errors, notes, opening, shown } = playground;
  const damaged = playground.damaged.value;
  const dismiss = (
    <button aria-keyshortcuts="Escape" onClick={() => playground.dismiss()}>
      Dismiss
    </button>
  );
  return (
    <div class="notices">
      {errors.value.length > 0 && (
        <div class="notice error" role="alert">
          <Lines texts={errors.value} />
          {damaged && (
            <button onClick={() => void playground.choose({ ...damaged.source, recover: true })}>
              Play the first {counted(damaged.ticks, "tick")}
            </button>
          )}
          {dismiss}
        </div>
      )}
      {notes.value.length > 0 && (
        <div class="notice" role="status">
          <Lines texts={notes.value} />
          {dismiss}
        </div>
      )}
      {opening.value && (
        <div class="notice waiting" role="status">
          <p>Building {opening.value.name}…</p>
          {shown.value && <button onClick={() => playground.cancel()}>Cancel</button>}
        </div>
      )}
    </div>
  );
}
