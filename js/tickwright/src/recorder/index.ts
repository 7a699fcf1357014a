// The entry point `tickwright/recorder`. It loads no WebAssembly, and works with the `init` of any other.

export type { Clip } from "./file/clip.js";
export { FlightRecorder } from "./flight-recorder.js";
export { type Capture, capture, type CaptureOptions } from "./scene/capture.js";
