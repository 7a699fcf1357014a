import { read } from "#read";
import { check, TickwrightError } from "../errors.js";
import { install, Module } from "./module.js";

export type Source = URL | string | BufferSource | WebAssembly.Module;

/** Gives a function that loads a module once. `file` is its name in the package, and `proof` one of its exports. */
export function loader<S extends object, I extends object>(
  name: string,
  proof: keyof S,
  use: (module: Module<S, I>) => void,
): (source: Source, file?: string) => Promise<void> {
  let loading: Promise<void> | undefined;
  return async (source, file = name) => {
    const kinds = [URL, ArrayBuffer, WebAssembly.Module];
    const valid =
      typeof source === "string" || ArrayBuffer.isView(source) || kinds.some((kind) => source instanceof kind);
    check(valid, "the argument of init", `left out, or the URL or bytes of tickwright/${file}`, source);
    await (loading ??= load<S, I>(source, file, proof).then(use, (error: unknown) => {
      loading = undefined;
      throw error;
    }));
  };
}

/** What each entry point's `init` does. */
export const loadOnce = loader("planner.wasm", "tick", install);

async function load<S extends object, I extends object>(source: Source, file: string, proof: keyof S): Promise<Module<S, I>> {
  const named = typeof source === "string" || source instanceof URL;
  try {
    const contents = await (named ? read(source) : Promise.resolve(source));
    const compiled =
      contents instanceof WebAssembly.Module ? contents : await WebAssembly.compile(contents);
    return await Module.instantiate(compiled, proof);
  } catch (cause) {
    const fix = `serve the file tickwright/${file}, and give init its URL or its bytes`;
    const what = named ? String(source).slice(0, 200) : "the module";
    throw new TickwrightError(`could not load ${what} (${String(cause)}): ${fix}`, { cause });
  }
}
