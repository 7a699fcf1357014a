import type { Collider, EventQueue, PhysicsHooks, RigidBody, World } from "../rapier/types.js";

/** A world that the kernel steps: the game's own, or a side world. Bodies and colliders go by their index. */
export interface Stage {
  readonly world: World;
  /** Where its bodies' rows start in the module's `floats`. */
  readonly rows: number;
  readonly queue: EventQueue | undefined;
  /** The game's hooks, for this world's handles. */
  readonly hooks: PhysicsHooks | undefined;
  /** The damping ratios that joints are to have in the next step, by their places. */
  readonly damping: Map<number, number>;
  body(index: number): RigidBody;
  collider(index: number): Collider;
  /** A collider's own `ActiveHooks`. A hook may ask, which it can't of rapier.js. */
  hooksOf(index: number): number;
  /** Reads where a step has left the bodies into their rows. */
  readBodies(velocities: boolean): void;
}
