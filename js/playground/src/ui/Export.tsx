import { useState } from "preact/hooks";
import { causeOf } from "../cause.ts";
import type { Link } from "../state/link.ts";
import type { Props } from "./props.ts";

/** How long a button says that it has done its work, in milliseconds. */
const SAID = 1500;

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function copy(text: string): Promise<void> {
  if (!isSecureContext)
    throw new Error("the browser gives the clipboard only to https pages. Select the text instead");
  await navigator.clipboard.writeText(text);
}

/** The right side's settings as TOML, and the ways to take them away. */
export function Export({ playground, shown, link }: Props & { link: Link }) {
  const [done, setDone] = useState<string>();
  const { drawing } = playground.options.value;
  const perBody = drawing ? `# On each [[body]] that moves:\n# drawing = "${drawing}"\n` : "";
  const fixes = (shown.options.fixes ?? []).flatMap(({ body, key, value }) =>
    body === null
      ? []
      : `# On the [[body]] named ${JSON.stringify(body)}:\n# ${key} = ${JSON.stringify(value)}\n`,
  );
  const toml = shown.opened.settingsToml.replace(/^[^[]*/, "") + perBody + fixes.join("");
  const button = (label: string, past: string, act: () => Promise<void>) => {
    const press = async () => {
      try {
        await act();
        setDone(label);
        setTimeout(() => setDone(undefined), SAID);
      } catch (error) {
        playground.complain(`${label} failed: ${causeOf(error)}`);
      }
    };
    return (
      <button aria-live="polite" onClick={() => void press()}>
        {done === label ? past : label}
      </button>
    );
  };
  const save = async () => {
    const { text, losses } = await playground.writeScene(shown.source);
    download(`${shown.source.name.replace(/\.\w+$/, "")}.toml`, text);
    if (shown.opened.recording)
      playground.notes.value = [
        "The scene is the recording's start, without the game's later changes.",
        ...losses,
      ];
  };
  return (
    <section class="export" aria-label="Result">
      <h2>Result</h2>
      <pre tabIndex={0} aria-label="Settings as TOML">
        {toml}
      </pre>
      <div class="buttons">
        {button("Copy TOML", "Copied", () => copy(toml))}
        {button("Save scene", "Saved", save)}
        {button("Copy link", "Copied", () => copy(link.href()))}
      </div>
      {link.lacksScene.value && <p class="fine">The file is too large for a link. Send it along with one.</p>}
    </section>
  );
}
