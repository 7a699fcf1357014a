// The functions of the crate in `wasm/`, which documents them. An address is a number, and a `bool` is 0 or 1.

export interface Exports {
  memory: WebAssembly.Memory;
  exchange_new(): number;
  exchange_input(exchange: number, words: number): number;
  exchange_hash(exchange: number): bigint;
  clock_new(): number;
  clock_free(clock: number): void;
  clock_advance(
    clock: number,
    seconds: number,
    dt: number,
    most: number,
    scale: number,
    paused: number,
  ): number;
  clock_dropped(clock: number): number;
  clock_blend(clock: number): number;
  clock_request_tick(clock: number): void;
}

/** Exported once for each dimension, as `dim2_create`, `dim3_create` and so on. */
export interface SceneExports {
  create(): number;
  free(scene: number): void;
  rows(scene: number, count: number): number;
  setShape(scene: number, exchange: number, id: number): number;
  shareShape(scene: number, id: number, from: number, original: number): void;
  remove(scene: number, id: number): void;
  setTraits(scene: number, exchange: number, id: number): void;
  setExcused(scene: number, exchange: number): void;
  prediction(tolerance: number, engines: number): number;
  survey(
    scene: number,
    time: number,
    tolerance: number,
    prediction: number,
    speed: number,
    spin: number,
  ): void;
  keepChanges(scene: number): void;
  fastPairs(scene: number, exchange: number, turn: number): number;
  uniformPairs(scene: number, exchange: number): number;
  nearPairs(scene: number, exchange: number, slop: number): number;
  sensedPairs(scene: number, exchange: number): number;
  neighbours(scene: number, exchange: number, id: number, margin: number, trails: number): number;
  gap(scene: number, a: number, b: number, within: number): number;
  meetingSpeed(scene: number, a: number, b: number, distance: number): number;
  describe(scene: number, exchange: number, id: number): number;
  toWorld(scene: number, exchange: number, id: number, x: number, y: number, z: number): number;
  setTrail(scene: number, exchange: number, body: number): void;
  trailLength(scene: number, id: number): number;
  trailsMeet(scene: number, a: number, b: number, distance: number): number;
  beginTick(scene: number): void;
  drawn(scene: number, exchange: number, body: number, blend: number): number;
  between(exchange: number, share: number): number;
  carry(exchange: number): number;
}
