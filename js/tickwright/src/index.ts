export { TickwrightError } from "./errors.js";
export { Layers } from "./layers.js";
export type { BodySettings, Ccd, Policy, Settings } from "./settings.js";
export { Ticker } from "./ticker.js";
export type {
  AnyWorld,
  Cut,
  EventKind,
  Frame,
  Party,
  Pose,
  Report,
  Snapshot,
  Tick,
  TickEvent,
} from "./types.js";
export { init } from "./wasm/init.js";
