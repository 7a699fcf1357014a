import { DRAWINGS } from "../engine/protocol.ts";
import type { Props } from "./props.ts";
import { Slider } from "./Slider.tsx";
import { rounded } from "./words.ts";

/** The settings that make the scene run again. */
export function TickControls({ playground, shown }: Props) {
  const [options, { settings, scripted, recording, first }] = [playground.options.value, shown.opened];
  const own = { hz: undefined, tolerance: undefined, iterations: undefined, seconds: undefined };
  const changed = (Object.keys(own) as (keyof typeof own)[]).some((key) => options[key] !== undefined);
  return (
    <section aria-label="Ticks">
      <h2>
        Ticks
        {changed && (
          <button class="link" onClick={() => playground.change(own)}>
            Back to the scene's
          </button>
        )}
      </h2>
      <Slider
        label="Tick rate"
        about="Fewer ticks cost less, feel later, and sink deeper under plain."
        stops={[4, 10, 15, 20, 30, 45, 60, 90, 120, 180, 240]}
        value={options.hz ?? settings.hz}
        show={(hz) => `${rounded(hz, 5)} Hz`}
        set={(hz) => playground.change({ hz })}
      />
      <Slider
        label="Tolerance"
        about="How deep a hit may sink before its tick is cut."
        stops={[0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1]}
        value={options.tolerance ?? settings.tolerance}
        show={(metres) => `${rounded(metres * 100)} cm`}
        set={(tolerance) => playground.change({ tolerance })}
      />
      <Slider
        label="Iterations"
        about="The solver's. More of them stretch joints less, and cost more."
        stops={[1, 2, 3, 4, 6, 8, 12, 16, 24, 32]}
        value={options.iterations ?? settings.iterations}
        show={String}
        set={(iterations) => playground.change({ iterations })}
      />
      <Slider
        label="Length"
        about="How much of the scene is run."
        stops={[0.5, 1, 2, 3, 4, 5, 10, 20, 30, 60]}
        value={options.seconds ?? settings.ticks / settings.hz}
        show={(seconds) => `${rounded(seconds)} s`}
        set={(seconds) => playground.change({ seconds })}
      />
      {recording && recording.keyframes.length > 1 && (
        <Slider
          label="Start"
          about="The keyframe that the recording is played from."
          stops={recording.keyframes}
          value={options.from ?? first}
          show={(tick) => `tick ${tick}`}
          set={(from) => playground.change({ from })}
        />
      )}
      {scripted && options.hz !== undefined && (
        <p class="fine">Scripts and recordings count ticks, so their pace changes with the rate.</p>
      )}
      {shown.last < settings.ticks && (
        <p class="fine">
          The page keeps only the first {shown.last} of its {settings.ticks} ticks.
        </p>
      )}
    </section>
  );
}

function Dropped({ playground, shown }: Props) {
  const dropped = playground.player.dropped.value;
  return (
    <p class="fine" data-reading="dropped">
      A frame runs at most {shown.opened.settings.maxTicksPerFrame} ticks. Dropped: {dropped.toFixed(2)} s.
    </p>
  );
}

/** The settings that change only how the same ticks are shown. */
export function FrameControls({ playground, shown }: Props) {
  const { fps, hitch, drawing } = playground.options.value;
  const own = new Set(shown.cast.figures.filter(({ fixed }) => !fixed).map((figure) => figure.drawing));
  const chosen = drawing ?? (own.size === 1 ? [...own][0] : undefined);
  return (
    <section aria-label="Frames">
      <h2>Frames</h2>
      <Slider
        label="Frame rate"
        about="Frames change how the game looks, and never what happens in it."
        stops={[5, 10, 15, 20, 24, 30, 45, 60, 144, Infinity]}
        value={fps ?? Infinity}
        show={(rate) => (rate < Infinity ? `${rounded(rate)} fps` : "display's")}
        set={(rate) => playground.change({ fps: rate < Infinity ? rate : undefined })}
      />
      <Slider
        label="Hitches"
        about="One frame in each second takes this long."
        stops={[0, 50, 100, 200, 300, 500, 1000]}
        value={hitch ?? 0}
        show={(milliseconds) => (milliseconds ? `${rounded(milliseconds)} ms` : "none")}
        set={(milliseconds) => playground.change({ hitch: milliseconds || undefined })}
      />
      <div class="segments" role="radiogroup" aria-label="Drawing between ticks">
        {DRAWINGS.map((name) => (
          <label key={name}>
            <input
              type="radio"
              name="drawing"
              checked={name === chosen}
              onChange={() => playground.change({ drawing: name })}
            />
            {name}
          </label>
        ))}
      </div>
      <Dropped playground={playground} shown={shown} />
    </section>
  );
}
