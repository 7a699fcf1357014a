import { createContext, useContext, useEffect, useLayoutEffect, useRef } from "react";
import { type Tick, type Ticker, type TickEvent, TickwrightError } from "../../3d.js";
import { checkFunction } from "../../errors.js";
import type { PhysicsWorld, Shared } from "./stepper.js";

export const Context = createContext<Shared | undefined>(undefined);

function useShared(hook: string): Shared {
  const shared = useContext(Context);
  if (shared) return shared;
  throw new TickwrightError(
    `${hook} was called outside <SolidCrashes>: put its component between <SolidCrashes> and </SolidCrashes>`,
  );
}

/** Calls the callback of the latest render. Its place in the order stays the same, so renders don't change the game. */
function useListener<T>(
  hook: string,
  listeners: Set<(value: T) => void>,
  callback: (value: T) => void,
): void {
  checkFunction(`the argument of ${hook}`, callback);
  const latest = useRef(callback);
  useLayoutEffect(() => {
    latest.current = callback;
  });
  useEffect(() => {
    const listener = (value: T) => latest.current(value);
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, [listeners]);
}

/**
 * A ref to the ticker of the `<SolidCrashes>` around this component. Read it in `useEffect` and in callbacks: it is `null`
 * in the first render, and each new world gets a new ticker. `<Physics>` runs it, so don't call `tick`, `advance` or `free`.
 */
export function useTicker(): { readonly current: Ticker<PhysicsWorld> | null } {
  return useShared("useTicker").ticker;
}

/** Calls back once before each tick, however it is cut: for inputs, forces and kinematic targets. */
export function useTick(callback: (tick: Tick<PhysicsWorld>) => void): void {
  useListener("useTick", useShared("useTick").ticks, callback);
}

/** Calls back with each contact and sensor event of the world, straight after its tick. It needs the `events` setting on. */
export function useTickEvents(callback: (event: TickEvent<PhysicsWorld>) => void): void {
  useListener("useTickEvents", useShared("useTickEvents").events, callback);
}
