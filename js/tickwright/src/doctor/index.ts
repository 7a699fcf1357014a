// The entry point `tickwright/doctor`. It loads no WebAssembly, and works with the `init` of any other.

export type { Diagnosis, Fix, Proof } from "./diagnosis.js";
export { examine, type ExamineOptions } from "./examine.js";
export { applyFix } from "./fixes/apply.js";
export { weld } from "./fixes/weld.js";
export { LoopWatch } from "./loop-watch.js";
