import type { Playground } from "../state/playground.ts";

/** Errors, and word of a scene that is slow to open. They lie over the stage, which runs on. */
export function Notices({ playground }: { playground: Playground }) {
  const { errors, opening, shown } = playground;
  return (
    <div class="notices">
      {errors.value.length > 0 && (
        <div class="notice error" role="alert">
          <div>
            {errors.value.map((error, index) => (
              <p key={index}>{error}</p>
            ))}
          </div>
          <button onClick={() => (errors.value = [])}>Dismiss</button>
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
