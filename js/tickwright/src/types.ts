// The public types. They name no build of rapier.js, and take what they need from the game's own world.

/** The game's rapier.js module, in 2D or 3D. */
export interface RapierModule {
  version(): string;
  World: new (gravity: never) => AnyWorld;
}

/** A rapier.js world, in 2D or 3D. */
export interface AnyWorld {
  gravity: { x: number; y: number };
  getRigidBody(handle: number): { handle: number; rotation(): unknown; angvel(): unknown };
  getCollider(handle: number): { handle: number };
  step(eventQueue?: never, hooks?: never): void;
}

export type BodyOf<W extends AnyWorld> = ReturnType<W["getRigidBody"]>;
export type QueueOf<W extends AnyWorld> = Parameters<W["step"]>[0];
export type HooksOf<W extends AnyWorld> = Parameters<W["step"]>[1];

/** Where a body is. The rotation is a quaternion in 3D and an angle in 2D. */
export interface Pose<W extends AnyWorld = AnyWorld> {
  translation: W["gravity"];
  rotation: ReturnType<BodyOf<W>["rotation"]>;
}

/** One side of a pair, as the game's own objects. They may be of something since removed. */
export interface Party<W extends AnyWorld = AnyWorld> {
  /** `null` for a collider with no body. */
  readonly body: BodyOf<W> | null;
  /** For a touch between bodies of several colliders, one that touches. */
  readonly collider: ReturnType<W["getCollider"]>;
}

/** More kinds may be added. */
export type EventKind = "contact_began" | "contact_ended" | "sensor_entered" | "sensor_left";

/** Something that happened between two bodies in a tick. */
export interface TickEvent<W extends AnyWorld = AnyWorld> {
  readonly kind: EventKind;
  /** The first side: the sensor, if there is one. */
  readonly a: Party<W>;
  readonly b: Party<W>;
  readonly tick: number;
  /** Where the touch began. For a sensor, where `b` was after the step in which it came in. */
  readonly point: W["gravity"];
  /** The unit normal from `a` towards `b`. Zero for a sensor. */
  readonly normal: W["gravity"];
  /** For `contact_began`, the impulse along the normal summed over the tick, in newton seconds. Otherwise zero. */
  readonly impulse: number;
  /**
   * Whether the game has had this event already, in a tick that `rollBack` undid: one of the same kind and bodies, within a
   * quarter of a second. Play no sound for it.
   */
  readonly replayed: boolean;
}

/** Two bodies that touch at the end of a tick. */
export interface Touch<W extends AnyWorld = AnyWorld> {
  readonly a: Party<W>;
  readonly b: Party<W>;
  /** The unit normal from `a` towards `b`. */
  readonly normal: W["gravity"];
  /** The impulse along the normal over the last tick, in newton seconds. Sleepers keep their last. */
  readonly impulse: number;
}

/** Why a tick was capped, or took the whole world. More may be added. */
export type Reason = "world_budget" | "budget" | "max_steps" | "multibody" | "soft_body" | "policy";

/** A pair that closed faster than one step could hold. */
export interface Cut<W extends AnyWorld = AnyWorld> {
  readonly a: Party<W>;
  readonly b: Party<W>;
  /** The fastest that their gap shrank, in the world's units a second. */
  readonly closingSpeed: number;
}

/** What one tick did. */
export interface Report<W extends AnyWorld = AnyWorld> {
  /** The tick's number. The first is 1. */
  readonly tick: number;
  /** The most steps that any body took, redone ones included: 1 in a calm tick. */
  readonly steps: number;
  /** The pairs that made the tick be cut. */
  readonly cuts: readonly Cut<W>[];
  /** Whether some pair needed more steps than the settings allow, and so may have sunk in. */
  readonly capped: boolean;
  /** Whether every body took the extra steps. */
  readonly wholeWorld: boolean;
  /** Why it was either of those. */
  readonly reasons: readonly Reason[];
  /** The bodies that it disabled for a number that is not finite, such as a force. Mend the number, then enable them. */
  readonly notFinite: readonly BodyOf<W>[];
  /** Whether a tick of this number has run before, and `rollBack` undid it. */
  readonly replayed: boolean;
  /** In the order that they happened. */
  readonly events: readonly TickEvent<W>[];
}

/** What the once-a-tick callback is told. */
export interface Tick<W extends AnyWorld = AnyWorld> {
  /** The number of the tick that is about to run. */
  readonly number: number;
  /** Its length in seconds. */
  readonly dt: number;
  readonly lastReport: Report<W> | undefined;
}

/** What one frame's time came to. */
export interface Frame<W extends AnyWorld = AnyWorld> {
  /** One for each tick that ran. */
  readonly reports: readonly Report<W>[];
  /** The events of all those ticks. */
  readonly events: readonly TickEvent<W>[];
  /** How far the frame is from the last tick to the next, from 0 to 1. */
  readonly blend: number;
  /** Seconds of game time that will never be simulated. */
  readonly dropped: number;
}

/** A world and its ticker at the end of a tick. */
export interface Snapshot {
  readonly tick: number;
  /** rapier.js's own snapshot, which `World.restoreSnapshot` also takes. Don't write to it. */
  readonly bytes: Uint8Array;
}
