import { Core } from "../core.js";
import { check, checkCount, isObject } from "../errors.js";
import { checkBody } from "../rapier/checks.js";
import { readState } from "../rapier/space.js";
import type { Ticker } from "../ticker.js";
import type { AnyWorld, BodyOf } from "../types.js";
import * as Row from "../wasm/row.js";

/** What a server and its clients call a body. Handles differ between worlds. */
export type BodyId = string | number;

/** What a server tells one client after a tick. It is plain data, fit for JSON. */
export interface ServerState {
  readonly tick: number;
  /** The number of that client's last input that the server has applied; 0 before the first. */
  readonly input: number;
  readonly bodies: readonly {
    readonly id: BodyId;
    /** Translation, rotation, velocity and spin, as 3, 4, 3 and 3 numbers; in 2D the spare ones are zero. */
    readonly numbers: readonly number[];
    readonly asleep: boolean;
  }[];
}

export function checkBodyMap(bodies: unknown): void {
  check(bodies instanceof Map, "bodies", "a Map from ids to rigid bodies", bodies);
}

/** The state of `bodies`, for the client whose input number `input` was applied last. */
export function serverState<W extends AnyWorld>(
  ticker: Ticker<W>,
  bodies: ReadonlyMap<BodyId, BodyOf<W>>,
  input: number,
): ServerState {
  const { mirror, ticks } = Core.of(ticker);
  checkBodyMap(bodies);
  checkCount("input", input, 0, Number.MAX_SAFE_INTEGER);
  const states = [...bodies].map(([id, given]) => {
    const body = checkBody(mirror.world, given, `bodies.get(${JSON.stringify(id)})`);
    return { id, numbers: [...readState(mirror.space, body)], asleep: body.isSleeping() };
  });
  return { tick: ticks, input, bodies: states };
}

/** Far past any game's world, and far short of what overflows a 32-bit float when it is squared. */
const LARGEST = 1e9;

/** A copy of a state from any sender, or an error that names the first thing wrong with it. */
export function checkServerState(dimensions: 2 | 3, state: unknown): ServerState {
  check(isObject(state), "the state", "what serverState gives, parsed", state);
  checkCount("state.tick", state.tick, 0, Number.MAX_SAFE_INTEGER);
  checkCount("state.input", state.input, 0, Number.MAX_SAFE_INTEGER);
  check(Array.isArray(state.bodies), "state.bodies", "an array", state.bodies);
  const bodies = Array.from(state.bodies as unknown[], (body, index) => {
    const name = `state.bodies[${index}]`;
    check(isObject(body), name, "an object", body);
    const { id, numbers, asleep } = body;
    check(typeof id === "string" || typeof id === "number", `${name}.id`, "a string or a number", id);
    check(typeof asleep === "boolean", `${name}.asleep`, "true or false", asleep);
    check(
      Array.isArray(numbers) && numbers.length === Row.STATE_LENGTH,
      `${name}.numbers`,
      `an array of ${Row.STATE_LENGTH}`,
      numbers,
    );
    const own = Array.from(numbers as unknown[], (number, at) => {
      check(
        typeof number === "number" && Math.abs(number) <= LARGEST,
        `${name}.numbers[${at}]`,
        "a number within a billion of zero",
        number,
      );
      return number;
    });
    const norm = Math.hypot(...own.slice(Row.ROTATION, Row.VELOCITY));
    check(
      dimensions === 2 || Math.abs(norm - 1) < 0.01,
      `the length of the rotation in ${name}.numbers`,
      "1",
      norm,
    );
    return { id, numbers: own, asleep };
  });
  return { tick: state.tick as number, input: state.input as number, bodies };
}
