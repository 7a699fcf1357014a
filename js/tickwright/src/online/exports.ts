// What crosses to and from `wasm/src/net`, which documents it. An address is a number, and a `bool` is 0 or 1.

/** Exported once for each dimension. */
export interface NetExports {
  newClient(radius: number, tolerance: number): number;
  freeClient(client: number): void;
  prepare(client: number, dt: number, metre: number, maxSpeed: number): void;
  track(client: number, id: number, now: number, places: number): void;
  trackSpawn(client: number, id: number, tick: number): void;
  untrack(client: number, id: number, forgets: number): void;
  body(client: number, id: number): number;
  data(client: number, id: number): number;
  view(client: number): number;
  serverTick(client: number): number;
  receiveStates(client: number, present: number): number;
  pushInput(client: number, tick: number): void;
  writeInputs(client: number): number;
  pass(client: number, ticks: number, present: number): number;
  skip(client: number, present: number): number;
  hasNews(client: number): number;
  reconcile(client: number, oldest: number, present: number): number;
  findings(client: number): number;
  simulated(client: number): number;
  rewind(client: number, start: number, present: number): void;
  correct(client: number, tick: number): void;
  steer(client: number, tick: number, isReplay: number): void;
  draw(client: number, present: number, seconds: number): void;
  record(client: number, tick: number): void;
  enrol(client: number, afresh: number): void;
  forgetBefore(client: number, tick: number): number;

  newConnection(bytesPerSecond: number, packetSize: number, radius: number): number;
  freeConnection(connection: number): void;
  receiveInputs(connection: number, now: number): number;
  input(connection: number, tick: number): number;
  missedInputs(connection: number): number;
  writeStates(connection: number, tick: number, dt: number, metre: number): number;

  newHistory(ticks: number): number;
  freeHistory(history: number): void;
  recordPoses(history: number, tick: number, metre: number): void;
  setView(history: number): number;
  seenPose(history: number): number;
  carryOver(): number;
}

/** What the tracker asks of rapier.js, as `wasm/src/imports.rs` declares it. A body is its index and its generation. */
export interface NetImports {
  read_body(index: number, generation: number, out: number, count: number): boolean;
  write_body(index: number, generation: number, numbers: number, count: number): void;
  facts(index: number, generation: number): number;
  centre_of_mass(index: number, generation: number, out: number): boolean;
  reach(index: number, generation: number): number;
  jointed(index: number, generation: number): void;
  set_proxy(index: number, generation: number, isProxy: number): void;
  pause(index: number, generation: number): void;
  set_target(index: number, generation: number, pose: number): void;
  give_data(tick: number, id: number, bytes: number, count: number): boolean;
  drawn(index: number, generation: number, out: number): boolean;
  draw(index: number, generation: number, pose: number): void;
}

/** After a row's state come these, and the two lengths. */
export const [ASLEEP, ENABLED, KIND, FORCE, TORQUE] = [13, 14, 15, 16, 19];
export const STATE_LENGTH = KIND;
