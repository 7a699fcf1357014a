import { causeOf } from "../cause.ts";
import type { Source } from "../engine/job.ts";

/** Each worker holds a copy, beside the world that it builds. */
const MAX_MEBIBYTES = 128;
/** What may lie beside a glTF file. */
const BUFFER = /\.bin$/i;
const IMAGE = /\.(png|jpe?g|webp|ktx2)$/i;

/** Reads what was dropped or picked: one scene, and the buffers that it may name. */
export async function readFiles(dropped: File[]): Promise<Source> {
  const needed = dropped.length > 1 ? dropped.filter(({ name }) => !IMAGE.test(name)) : dropped;
  const scene =
    needed.find(({ name }) => /\.(toml|gltf|glb|twr)$/i.test(name)) ??
    needed.find(({ name }) => !BUFFER.test(name)) ??
    dropped[0];
  if (!scene) throw new Error("What was dropped is not a file.");
  const all = [scene, ...(/\.gl(tf|b)$/i.test(scene.name) ? needed.filter((file) => file !== scene) : [])];
  if (all.reduce((sum, file) => sum + file.size, 0) > MAX_MEBIBYTES * 2 ** 20) {
    throw new Error(`${scene.name}: it is over the playground's limit of ${MAX_MEBIBYTES} MiB`);
  }
  const read = async (file: File) => {
    try {
      return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
    } catch (cause) {
      throw new Error(`${file.name}: can't be read: ${causeOf(cause)}`, { cause });
    }
  };
  return { name: scene.name, files: await Promise.all(all.map(read)) };
}
