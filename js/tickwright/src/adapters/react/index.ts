// The entry point `tickwright/react`, for @react-three/rapier. `<Physics>` keeps its loop, its interpolation and its
// callbacks, and a ticker takes its steps.

export { useTick, useTicker, useTickEvents } from "./hooks.js";
export { SolidCrashes, type SolidCrashesProps } from "./solid-crashes.js";
