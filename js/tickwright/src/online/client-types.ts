import type { AnyWorld, BodyOf, Frame, Report, Tick } from "../types.js";

/** The tick that is about to run on a client. */
export interface ClientTick<W extends AnyWorld> extends Tick<W> {
  /** Whether it has run before. */
  readonly replayed: boolean;
  /**
   * Predicts a new body, under the id that the server will give it. `make` is called once, and a replay gets the same body
   * again, as `make` left it: so aim it after this call. If a replay does not ask for it, it is removed and has `left`.
   */
  spawn(id: number, make: () => BodyOf<W>): BodyOf<W>;
}

/** What a `Client` needs to know of the game. */
export interface ClientOptions<W extends AnyWorld, Input, State = unknown> {
  /** The id of the body that this client steers. It need not be tracked yet. */
  readonly player: number;
  /** The game's rules, as the server runs them before each tick. It is called again for each replayed tick. */
  readonly onTick: (input: Input, tick: ClientTick<W>) => void;
  /** An input as at most 255 bytes, which the server gets from `Connection.input`. */
  readonly inputBytes: (input: Input) => Uint8Array;
  /**
   * Takes the bytes that the server sent with a simulated body, such as its driver's input, or with no `id` those of the whole
   * game. The game is as it was after their tick. Give whether they changed it, and so call for a replay. Do nothing else, since
   * it is called more than once for the same bytes.
   */
  readonly onData?: (id: number | undefined, data: Uint8Array) => boolean;
  /** A copy of what `onTick` and `onData` keep between ticks. */
  readonly save?: () => State;
  /** Goes back to such a copy, and leaves the copy as it is. */
  readonly load?: (state: State) => void;
  /** Bodies within this many metres of the player are simulated, and the rest are proxies. Default: 30. */
  readonly radius?: number;
  /** The metres by which a simulated body may differ from the server's with no replay. Default: 0.001. */
  readonly tolerance?: number;
  /** The seconds in which a drawn error shrinks to about a third; 0 shows corrections at once. Default: 0.1. */
  readonly smoothing?: number;
}

/** What a client's frame did. Its `events` are those that the game has not had, of new ticks and of replayed ones. */
export interface ClientFrame<W extends AnyWorld> extends Frame<W> {
  /** A report for each tick that ran again. */
  readonly replays: readonly Report<W>[];
  /** The simulated bodies that were not as the server said, and how far off each was, in the world's units. */
  readonly errors: readonly { readonly body: BodyOf<W>; readonly distance: number }[];
  /** The ids that the server has begun to tell of, and that had no body or had left. Make a body for one that has none. */
  readonly entered: readonly number[];
  /** The ids that have gone out of the client's interest or out of the game. A body that is left behind is disabled. */
  readonly left: readonly number[];
}
