/** The part of the address after `#`, which holds all that a link needs to show the same thing. */

import { causeOf } from "../cause.ts";
import { number, type Options, READERS, type Reader } from "./options.ts";

export interface Address {
  /** A built-in scene. */
  scene?: string;
  /** The names of dropped files, the scene's first, and their packed bytes unless they were too large. */
  files: { name: string; packed: string | undefined }[];
  /** See `Source.recover`. */
  recover?: boolean;
  options: Options;
  /** The tick to pause at. */
  tick?: number;
  /** The bodies that the camera follows. */
  follow: string[];
  /** See `Orbit.numbers`. */
  view?: number[];
}

const view: Reader<number[]> = (text) => {
  const numbers = text.split(",").map(Number);
  if (numbers.length === 6 && numbers.every((value) => Math.abs(value) < 1e4)) return numbers;
  throw new Error("six numbers with commas between them");
};

/** A value that can't be used is left out, and is told in `faults`. */
export function readAddress(fragment: string): { address: Address; faults: string[] } {
  const address: Address = { files: [], options: {}, follow: [] };
  const faults: string[] = [];
  for (const [key, text] of new URLSearchParams(fragment.replace(/^#/, ""))) {
    const file = address.files.at(-1);
    try {
      if (key === "scene") address.scene = text;
      else if (key === "file") address.files.push({ name: text, packed: undefined });
      else if (key === "data" && file) file.packed = text;
      else if (key === "recover") address.recover = true;
      else if (key === "tick") address.tick = number(0, 1e9, true)(text);
      else if (key === "follow") address.follow.push(text);
      else if (key === "view") address.view = view(text);
      else if (Object.hasOwn(READERS, key))
        Object.assign(address.options, { [key]: READERS[key as keyof Options](text) });
      else faults.push(`The address has an unknown key, \`${key}\`.`);
    } catch (error) {
      faults.push(`In the address, \`${key}\` must be ${causeOf(error)}, not \`${text}\`.`);
    }
  }
  return { address, faults };
}

export function writeAddress({ scene, files, recover, options, tick, follow, view }: Address): string {
  const keys = new URLSearchParams();
  const put = (key: string, value: string | number | object | undefined) => {
    if (value !== undefined)
      keys.append(key, typeof value === "object" ? JSON.stringify(value) : String(value));
  };
  put("scene", scene);
  for (const key of Object.keys(READERS) as (keyof Options)[]) put(key, options[key]);
  put("recover", recover ? 1 : undefined);
  put("tick", tick);
  for (const name of follow) put("follow", name);
  put("view", view?.map((value) => Number(value.toFixed(3))).join());
  for (const { name, packed } of files) {
    put("file", name);
    put("data", packed);
  }
  return `#${keys.toString().replaceAll("%2C", ",").replaceAll("%3A", ":")}`;
}
