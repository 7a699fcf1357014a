// What every entry point exports, beside its own `init`.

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
  Reason,
  Report,
  Snapshot,
  Tick,
  TickEvent,
  Touch,
} from "./types.js";
export { applyPose } from "./three.js";
export { doctor, type DoctorOptions } from "./doctor/doctor.js";
export type { Finding, Rule } from "./doctor/finding.js";
export { stateHash } from "./net/hash.js";
export { type Correction, Predictor, type PredictorOptions } from "./net/predictor.js";
export { type BodyId, serverState, type ServerState } from "./net/server-state.js";
export { type Desync, syncTest, type SyncTestOptions, type SyncTestResult } from "./net/sync-test.js";
