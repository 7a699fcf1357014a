// Where a body's numbers are in its row. `wasm/src/layout.rs` has the same layout, and says what they mean.
// A vector takes three numbers and a rotation four, in 2D too.

export const TRANSLATION = 0;
export const ROTATION = 3;
export const VELOCITY = 7;
export const SPIN = 10;
export const AWAKE = 13;
export const CHANGED = 14;
export const ENABLED = 15;
export const KIND = 16;
export const TARGET = 17;
export const CENTRE = 24;
export const MASS = 27;
export const INVERSE_MASS = 28;
export const INERTIA = 31;
export const INERTIA_AXES = 34;
export const GRAVITY_SCALE = 38;
export const FORCE = 39;
export const TORQUE = 42;
export const TWIST = 45;
export const DAMPING = 46;
export const DOMINANCE = 48;
export const SOFT_CCD = 49;
export const HAS_CCD = 50;
export const CCD_MODE = 51;
export const IMPORTANT = 52;
export const LENGTH = 53;

/** How many numbers a pose takes; and a state, which is a pose, a velocity and a spin. */
export const POSE_LENGTH = VELOCITY;
export const STATE_LENGTH = AWAKE;
