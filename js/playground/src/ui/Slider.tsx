import { useId } from "preact/hooks";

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

/** A slider over round values. A scene or a link may give one between them. */
export function Slider({ label, about, stops, value, show, set }: SliderProps) {
  const id = useId();
  const above = stops.findIndex((stop) => stop >= value * 0.999);
  const place = above < 0 ? stops.length - 1 : above;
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
