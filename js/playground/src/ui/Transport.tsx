import { goToCut, step } from "./moves.ts";
import type { Props } from "./props.ts";

const SPEEDS = [1, 0.5, 0.25, 0.1, 0.02];
const ICONS = {
  play: "M5 2.5v11l9-5.5z",
  pause: "M3.5 3h3v10h-3zM9.5 3h3v10h-3z",
  back: "M3 3.5h2v9H3zM13 3.5v9L6 8z",
  forward: "M11 3.5h2v9h-2zM3 3.5v9L10 8z",
};

function IconButton(props: {
  icon: keyof typeof ICONS;
  label: string;
  shortcut: string;
  main?: boolean;
  act: () => void;
}) {
  const { icon, label, shortcut, main, act } = props;
  return (
    <button
      class={main ? "icon main" : "icon"}
      aria-label={label}
      aria-keyshortcuts={shortcut}
      title={`${label} (${shortcut})`}
      onClick={act}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
}

function Clock({ playground, shown }: Props) {
  const { first, settings } = shown.opened;
  const tick = first + playground.tick.value;
  return (
    <p class="clock">
      tick <b>{tick}</b> of {first + shown.last} <span>{(tick / settings.hz).toFixed(2)} s</span>
    </p>
  );
}

export function Transport({ playground, shown }: Props) {
  const { player } = playground;
  const [playing, { speed }] = [player.playing.value, playground.options.value];
  const uncut = shown.reached.value === 0 || shown.runs.every((run) => run.mostSteps === run.leastSteps);
  return (
    <div class="transport">
      <IconButton
        main
        icon={playing ? "pause" : "play"}
        label={playing ? "Pause" : "Play"}
        shortcut="Space"
        act={() => player.toggle(shown)}
      />
      <IconButton icon="back" label="One tick back" shortcut="," act={() => step(playground, shown, -1)} />
      <IconButton
        icon="forward"
        label="One tick forward"
        shortcut="."
        act={() => step(playground, shown, 1)}
      />
      <button
        disabled={uncut}
        aria-keyshortcuts="N"
        title="Next cut tick (N)"
        onClick={() => goToCut(playground, shown, 1)}
      >
        Next cut
      </button>
      <select
        aria-label="Speed"
        value={speed ?? ""}
        onChange={(event) => playground.change({ speed: Number(event.currentTarget.value) || undefined })}
      >
        <option value="">Slow at crash</option>
        {[...new Set([...SPEEDS, speed ?? 1])].map((one) => (
          <option key={one} value={one}>
            {one === 1 ? "Real time" : `${one} × speed`}
          </option>
        ))}
      </select>
      <Clock playground={playground} shown={shown} />
      <ul class="legend" aria-label="Colours">
        <li class="overlap">overlap</li>
        <li class="steps">steps, and the bodies that take them</li>
        <li class="cost">cost</li>
      </ul>
    </div>
  );
}
