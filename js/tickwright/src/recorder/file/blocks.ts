// A recording's bytes, as `crates/tickwright/src/recording/blocks.rs` reads them.

import type { Bytes } from "./writer.js";

const HEADER = Uint8Array.of(0x54, 0x57, 0x52, 0x43, 2, 0, 0, 0);
/** A block is closed once it has this much. */
const FULL = 2 ** 20;

let table: Uint32Array | undefined;

/** CRC-32, which browsers have no call for. */
function checksum(before: number, bytes: Uint8Array): number {
  table ??= new Uint32Array(256).map((_, entry) => {
    for (let bit = 0; bit < 8; bit++) entry = (entry >>> 1) ^ (entry & 1 ? 0xedb88320 : 0);
    return entry;
  });
  let sum = ~before;
  for (const byte of bytes) sum = (sum >>> 8) ^ table[(sum ^ byte) & 255];
  return ~sum >>> 0;
}

function words(...values: number[]): Bytes {
  return new Uint8Array(Uint32Array.from(values).buffer);
}

async function bytesOf(stream: ReadableStream | Blob): Promise<Bytes> {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** `runs` are whole entries. Other work gets its turn after each block. */
export async function pack(runs: Iterable<Bytes>): Promise<Bytes> {
  const file: Bytes[] = [HEADER];
  let [open, length, sum] = [[] as Bytes[], 0, 0];
  const close = async () => {
    const entries = new Uint8Array(length);
    open.reduce((at, run) => (entries.set(run, at), at + run.length), 0);
    const packed = await bytesOf(
      new Blob([entries]).stream().pipeThrough(new CompressionStream("deflate-raw")),
    );
    sum = checksum(checksum(sum, words(length)), packed);
    file.push(words(packed.length, length, sum), packed);
    [open, length] = [[], 0];
  };
  for (const run of runs) {
    open.push(run);
    length += run.length;
    if (length >= FULL) await close();
  }
  if (length > 0) await close();
  return bytesOf(new Blob(file));
}
