import { read } from "#read";
import { check, TickwrightError } from "../errors.js";
import { install, Module } from "./module.js";

type Source = URL | string | BufferSource | WebAssembly.Module;

let loading: Promise<void> | undefined;

/**
 * Loads tickwright's WebAssembly. Await it once in each thread, before anything else; more calls do nothing.
 *
 * @param source where `tickwright/planner.wasm` is, or its contents, for a bundler that does not copy it.
 */
export async function init(source: Source = new URL("./planner.wasm", import.meta.url)): Promise<void> {
  const kinds = [URL, ArrayBuffer, WebAssembly.Module];
  const valid =
    typeof source === "string" || ArrayBuffer.isView(source) || kinds.some((kind) => source instanceof kind);
  check(valid, "the argument of init", "left out, or the URL or bytes of tickwright/planner.wasm", source);
  await (loading ??= load(source));
}

async function load(source: Source): Promise<void> {
  const named = typeof source === "string" || source instanceof URL;
  try {
    const contents = await (named ? read(source) : Promise.resolve(source));
    const compiled =
      contents instanceof WebAssembly.Module ? contents : await WebAssembly.compile(contents);
    install(await Module.instantiate(compiled));
  } catch (cause) {
    loading = undefined;
    const fix = "serve the file tickwright/planner.wasm, and give init its URL or its bytes";
    const what = named ? String(source).slice(0, 200) : "the module";
    throw new TickwrightError(`could not load ${what} (${String(cause)}): ${fix}`, { cause });
  }
}
