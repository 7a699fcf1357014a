// What crosses to and from the crate in `wasm/`, which documents it. An address is a number, and a `bool` is 0 or 1.

export interface Exports {
  memory: WebAssembly.Memory;
  exchange_input(words: number): number;
  exchange_hash(): bigint;
  clock_new(): number;
  clock_free(clock: number): void;
  clock_advance(clock: number, seconds: number, dt: number, most: number, scale: number, paused: number): number;
  clock_dropped(clock: number): number;
  clock_blend(clock: number): number;
  clock_request_tick(clock: number): void;
}

/** Exported once for each dimension, as `dim2_create`, `dim3_create` and so on. */
export interface SceneExports {
  create(): number;
  free(scene: number): void;
  rows(scene: number, count: number): number;
  setBody(scene: number, index: number, generation: number, exists: number): void;
  setShape(scene: number, index: number, generation: number): void;
  removeCollider(scene: number, index: number): void;
  setTraits(scene: number, index: number): void;
  setJoints(scene: number): void;
  refresh(scene: number): void;

  tick(scene: number, number: number): number;
  touches(scene: number, all: number): number;
  touchingBodies(scene: number): number;
  forgetTouches(scene: number): void;
  drawn(scene: number, body: number, blend: number): number;
  save(scene: number): number;
  restore(scene: number): void;
  rollBack(scene: number, tick: number): void;

  lookAhead(scene: number, time: number, tolerance: number): number;
  neighbours(scene: number, index: number, time: number, margin: number): number;
  gap(scene: number, a: number, b: number, within: number): number;
  impactSpeed(scene: number, a: number, b: number, time: number, precision: number): number;
  size(scene: number, index: number): number;
  between(share: number): number;
  carry(): number;
}

/** What the kernel asks of rapier.js, as `wasm/src/imports.rs` declares it. */
export interface Imports {
  step(parameters: number, isSubstep: number): void;
  edit(body: number, edit: number, first: number, second: number): void;
  read_velocity(body: number): void;
  disable_collider(collider: number): void;
  set_joint_damping(joint: number, ratio: number): void;
  save_multibodies(): void;
  restore_multibodies(): void;
  holds_a_soft_body(body: number): boolean;
  contacts(a: number, b: number, prediction: number, out: number): boolean;
  filter_contacts(a: number, b: number): number;
  filter_intersection(a: number, b: number): boolean;
  send_collision(event: number): void;
  send_force(event: number): void;
  open_side_world(list: number, rows: number): void;
  close_side_world(): void;
}
