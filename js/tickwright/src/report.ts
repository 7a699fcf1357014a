// Reads what the kernel lists after a tick, as `wasm/src/scene/tick_exports.rs` writes it.

import type { Mirror } from "./mirror/mirror.js";
import type { Report, TickEvent, Touch } from "./rapier/types.js";
import type { EventKind, Reason } from "./types.js";
import type { List } from "./wasm/list.js";

/** Each in the kernel's order. */
const REASONS: readonly Reason[] = [
  "world_budget",
  "budget",
  "max_steps",
  "multibody",
  "soft_body",
  "policy",
];
const KINDS: readonly EventKind[] = ["contact_began", "contact_ended", "sensor_entered", "sensor_left"];

export function readReport(mirror: Mirror, list: List, tick: number, replayed: boolean): Report {
  const { parties, build } = mirror;
  const vector = () => build.space.vector([list.number(), list.number(), list.number()], 0);
  const [steps, capped, wholeWorld, reasons] = [list.word(), list.flag(), list.flag(), list.word()];
  const notFinite = list.items(() => mirror.body(list.word()).body, list.word());
  const cuts = list.items(
    () => ({ a: parties.read(list), b: parties.read(list), closingSpeed: list.number() }),
    list.word(),
  );
  const event = (): TickEvent => ({
    kind: KINDS[list.word()],
    replayed: list.flag(),
    a: parties.read(list),
    b: parties.read(list),
    tick,
    point: vector(),
    normal: vector(),
    impulse: list.number(),
  });
  const events = list.items(event);
  return {
    tick,
    steps,
    cuts,
    capped,
    wholeWorld,
    reasons: REASONS.filter((_, bit) => reasons & (1 << bit)),
    notFinite,
    replayed,
    events,
  };
}

export function readTouches({ parties, build }: Mirror, list: List): Touch[] {
  return list.items(() => ({
    a: parties.read(list),
    b: parties.read(list),
    normal: build.space.vector(list.numbers(3), 0),
    impulse: list.number(),
  }));
}
