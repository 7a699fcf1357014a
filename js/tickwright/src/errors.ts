/** What tickwright throws for a wrong argument or a wrong call. The world is as it was before the call. */
export class TickwrightError extends Error {
  /** Tells it from other errors where `instanceof` can't, as across a worker. */
  override readonly name = "TickwrightError";
}

/** A value as a message should show it. */
export function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 60));
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return "an array";
  if (value instanceof Promise) return "a promise";
  return typeof value === "object" && value !== null ? "another object" : String(value);
}

/** Refuses `value` unless it is `valid`. */
export function check(valid: boolean, name: string, expected: string, value: unknown): asserts valid {
  if (!valid) throw new TickwrightError(`${name} must be ${expected}, not ${shown(value)}`);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

export function checkCount(name: string, value: unknown, least: number, most: number): void {
  const valid = typeof value === "number" && Number.isInteger(value) && value >= least && value <= most;
  check(valid, name, `a whole number from ${least} to ${most}`, value);
}

export function checkLength(name: string, value: unknown): void {
  const valid = typeof value === "number" && Number.isFinite(Math.fround(value)) && Math.fround(value) > 0;
  check(valid, name, "a finite number above zero", value);
}

export function checkFunction(name: string, value: unknown): void {
  check(typeof value === "function", name, "a function", value);
}

/** Refuses anything but an object whose keys are all `known`. */
export function checkKeys(name: string, value: unknown, known: readonly string[]): void {
  check(isObject(value) && !Array.isArray(value), name, "an object", value);
  const unknown = Object.keys(value).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    throw new TickwrightError(`${name} has no key ${shown(unknown)}: use ${known.join(", ")}`);
  }
}
