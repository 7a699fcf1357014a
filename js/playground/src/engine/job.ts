/** Work that runs in a worker of its own, so that it can't hold up the page and can be stopped at any time. */

import type { Look } from "./look.ts";
import type { Figure, Finding, Opened, SceneText, TickFacts, Tweaks } from "./protocol.ts";

export interface SceneFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** A built-in scene's name, or that of one of the files. */
export interface Source {
  name: string;
  files: SceneFile[];
  /** Whether the user has asked for what is left of a damaged recording. */
  recover?: boolean;
}

export interface Job {
  module: WebAssembly.Module;
  source: Source;
  tweaks: Tweaks;
  task: "run" | "describe and run" | "write";
}

/** The scene's bodies, in its order, and what they look like. */
export interface Cast {
  figures: Figure[];
  looks: Look[];
}

export interface Tick extends TickFacts {
  /** See `BODY`. */
  numbers: Float32Array<ArrayBuffer>;
  /** The time that it took to run. */
  milliseconds: number;
}

export type News =
  | { kind: "opened"; opened: Opened; cast: Cast | undefined; start: Tick }
  | { kind: "ticks"; ticks: Tick[] }
  | { kind: "examined"; findings: Finding[] }
  | { kind: "written"; toml: SceneText }
  | { kind: "failed"; cause: string };

/** Starts a job, and gives the function that stops it. */
export function startJob(job: Job, hear: (news: News) => void): () => void {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const pass = (news: News) => {
    if (news.kind !== "opened" && news.kind !== "ticks") worker.terminate();
    hear(news);
  };
  worker.onmessage = (event: MessageEvent<News>) => pass(event.data);
  worker.onerror = (event) =>
    pass({ kind: "failed", cause: event.message || "a worker could not be started" });
  worker.postMessage(job);
  return () => {
    worker.onmessage = null;
    worker.terminate();
  };
}
