import { readFile } from "node:fs/promises";
import { read as download } from "./read-web.js";

export function read(url: URL | string): Promise<BufferSource> {
  const text = String(url);
  if (/^(https?|data):/.test(text)) return download(url);
  return readFile(text.startsWith("file:") ? new URL(text) : text);
}
