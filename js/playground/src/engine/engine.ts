import type { Requests } from "./protocol.ts";

interface Exports {
  memory: WebAssembly.Memory;
  inbox(length: number): number;
  call(length: number): number;
  text_start(): number;
  text_length(): number;
  numbers_start(): number;
  numbers_length(): number;
}

/** One instance of the Rust module. Its addresses come back signed, hence each `>>> 0`. */
export class Engine {
  private constructor(private readonly wasm: Exports) {}

  static async start(module: WebAssembly.Module): Promise<Engine> {
    return new Engine((await WebAssembly.instantiate(module)).exports as unknown as Exports);
  }

  /** Throws an error whose message is for the user. */
  ask<K extends keyof Requests>(
    ask: K,
    details: Requests[K]["with"],
    bytes: Uint8Array = new Uint8Array(),
  ): Requests[K]["reply"] {
    const request = new TextEncoder().encode(JSON.stringify({ ask, ...details }));
    let fine: number;
    try {
      const start = this.wasm.inbox(request.length + bytes.length) >>> 0;
      const memory = new Uint8Array(this.wasm.memory.buffer);
      memory.set(request, start);
      memory.set(bytes, start + request.length);
      fine = this.wasm.call(request.length);
    } catch (cause) {
      throw new Error(`the engine stopped: ${this.text() || "it ran out of memory or stack"}`, { cause });
    }
    if (!fine) throw new Error(this.text());
    return JSON.parse(this.text()) as Requests[K]["reply"];
  }

  /** A copy of the numbers that came with the last reply. */
  numbers(): Float32Array<ArrayBuffer> {
    const { wasm } = this;
    return new Float32Array(wasm.memory.buffer, wasm.numbers_start() >>> 0, wasm.numbers_length()).slice();
  }

  private text(): string {
    const { wasm } = this;
    return new TextDecoder().decode(
      new Uint8Array(wasm.memory.buffer, wasm.text_start() >>> 0, wasm.text_length()),
    );
  }
}
