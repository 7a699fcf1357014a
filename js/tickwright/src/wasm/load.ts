import { read } from "#read";
import { check, TickwrightError } from "../errors.js";
import { install, Module } from "./module.js";

export type Source = URL | string | BufferSource | WebAssembly.Module;

let loading: Promise<void> | undefined;

/** What each entry point's `init` does. `file` is the name of its WebAssembly. */
export async function loadOnce(source: Source, file: string): Promise<void> {
  const kinds = [URL, ArrayBuffer, WebAssembly.Module];
  const valid =
    typeof source === "string" || ArrayBuffer.isView(source) || kinds.some((kind) => source instanceof kind);
  check(valid, "the argument of init", `left out, or the URL or bytes of tickwright/${file}`, source);
  await (loading ??= load(source, file));
}

async function load(source: Source, file: string): Promise<void> {
  const named = typeof source === "string" || source instanceof URL;
  try {
    const contents = await (named ? read(source) : Promise.resolve(source));
    const compiled =
      contents instanceof WebAssembly.Module ? contents : await WebAssembly.compile(contents);
    install(await Module.instantiate(compiled));
  } catch (cause) {
    loading = undefined;
    const fix = `serve the file tickwright/${file}, and give init its URL or its bytes`;
    const what = named ? String(source).slice(0, 200) : "the module";
    throw new TickwrightError(`could not load ${what} (${String(cause)}): ${fix}`, { cause });
  }
}
