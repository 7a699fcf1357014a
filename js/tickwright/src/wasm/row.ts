// Where a body's numbers are in its row. `wasm/src/scene/body.rs` has the same layout, and says what they mean.
// A vector takes three numbers and a rotation four, in 2D too.

export const TRANSLATION = 0;
export const ROTATION = 3;
export const VELOCITY = 7;
export const SPIN = 10;
export const AWAKE = 13;
export const CHANGED = 14;
export const KIND = 15;
export const CENTRE = 16;
export const ACCELERATION = 19;
export const TWIST = 22;
export const INERTIA = 23;
export const INERTIA_AXES = 26;
export const TARGET = 30;
export const BEFORE = 37;
export const LENGTH = 44;

/** How many numbers a pose takes; and a state, which is a pose, a velocity and a spin. */
export const POSE_LENGTH = VELOCITY;
export const STATE_LENGTH = AWAKE;
