import { useId, useRef } from "preact/hooks";

interface SliderProps {
  label: string;
  /** What it changes, in a line. */
  about: string;
  /** In rising order. */
  stops: number[];
  value: number;
  show: (value: number) => string;
  set: (value: number) => void;
}

/** A slider over round values. A scene or a link may give one between them, which then stays as one more stop. */
export function Slider({ label, about, stops: round, value, show, set }: SliderProps) {
  const id = useId();
  const isHere = (stop: number) =>
    stop === value || (Math.abs(stop - value) < 1e-6 * value && value < Infinity);
  const odd = useRef<number[]>([]);
  if (!round.some(isHere)) odd.current = [value];
  const stops = [...new Set([...round, ...odd.current])].sort((a, b) => a - b);
  const place = stops.findIndex(isHere);
  return (
    <div class="control" title={about}>
      <label for={id}>{label}</label>
      <input
        id={id}
        type="range"
        min={0}
        max={stops.length - 1}
        value={place}
        aria-valuetext={show(value)}
        aria-description={about}
        style={{ "--share": place / (stops.length - 1) }}
        onInput={(event) => set(stops[event.currentTarget.valueAsNumber] ?? value)}
      />
      <span aria-hidden="true">{show(value)}</span>
    </div>
  );
}
