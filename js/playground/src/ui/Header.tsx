import { useRef } from "preact/hooks";
import type { Playground } from "../state/playground.ts";
import { counted } from "./words.ts";

export function Header({ playground }: { playground: Playground }) {
  const picker = useRef<HTMLInputElement>(null);
  const { catalog } = playground;
  const shown = playground.shown.value;
  const source = playground.opening.value ?? shown?.source;
  const builtIn = source?.files.length ? undefined : catalog.find(({ name }) => name === source?.name);
  const group = (label: string) => (
    <optgroup key={label} label={label}>
      {catalog
        .filter((one) => one.group === label)
        .map(({ name }) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
    </optgroup>
  );
  return (
    <header>
      <div class="brand">
        <img src="./icon.svg" alt="" width={34} height={34} />
        <div>
          <h1>tickwright</h1>
          <p>
            Solid crashes<span class="wide-only"> on Rapier,</span> at the price of one step
          </p>
        </div>
      </div>
      <div class="scene">
        <select
          aria-label="Scene"
          value={builtIn?.name ?? ""}
          onChange={(event) => void playground.choose({ name: event.currentTarget.value, files: [] })}
        >
          {!builtIn && (
            <option value="" disabled>
              {source?.name}
            </option>
          )}
          {[...new Set(catalog.map((one) => one.group))].map(group)}
        </select>
        <p>
          {builtIn?.about ??
            (shown &&
              shown.source === source &&
              `${counted(shown.opened.bodies, "body", "bodies")} in ${source.name}`)}
        </p>
      </div>
      <button class="open" onClick={() => picker.current?.click()}>
        Open<span class="wide-only"> or drop a scene</span>…
      </button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget: input }) => {
          if (input.files?.length) void playground.drop([...input.files]);
          input.value = "";
        }}
      />
    </header>
  );
}
