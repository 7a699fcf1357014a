/** Files as text that an address can hold. */

import type { SceneFile } from "../engine/job.ts";

/** Longer links get cut on their way through chats and mail. */
const MAX_PACKED = 32_000;
const MAX_UNPACKED = 2 ** 20;

/** Gives `undefined` as soon as more than `limit` bytes have come out. */
async function pipe(
  bytes: Uint8Array<ArrayBuffer>,
  through: CompressionStream | DecompressionStream,
  limit: number,
) {
  const reader = new Blob([bytes]).stream().pipeThrough(through).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    size += read.value.length;
    if (size > limit) return undefined;
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** A text for each file, or none if they are too large together. */
export async function pack(files: SceneFile[]): Promise<string[] | undefined> {
  const texts: string[] = [];
  let room = MAX_PACKED;
  for (const { bytes } of files) {
    const packed =
      bytes.length <= MAX_UNPACKED && (await pipe(bytes, new CompressionStream("deflate"), room * 0.75));
    if (!packed) return undefined;
    const text = btoa(String.fromCharCode(...packed))
      .replaceAll("+", "-")
      .replaceAll("/", "_")
      .replaceAll("=", "");
    room -= text.length;
    texts.push(text);
  }
  return texts;
}

export async function unpack(name: string, text: string | undefined): Promise<SceneFile> {
  if (text === undefined)
    throw new Error(`The link names \`${name}\`, which was too large to go in it. Drop that file here.`);
  let bytes;
  try {
    const packed = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (one) =>
      one.charCodeAt(0),
    );
    bytes = await pipe(packed, new DecompressionStream("deflate"), MAX_UNPACKED);
  } catch (cause) {
    throw new Error(`In the address, the \`data\` of \`${name}\` is damaged or cut off.`, { cause });
  }
  if (!bytes) throw new Error(`In the address, the \`data\` of \`${name}\` unpacks to over 1 MiB.`);
  return { name, bytes };
}
