import { useBeforePhysicsStep, useRapier } from "@react-three/rapier";
import { createElement, type ReactNode, use, useEffect, useRef, useState } from "react";
import { init, type Settings, TickwrightError } from "../../3d.js";
import { Context } from "./hooks.js";
import { type Shared, Stepper } from "./stepper.js";
import { checkVersion } from "./version.js";

/** The ticker's settings, but for `maxTicksPerFrame`: `<Physics>` decides how many ticks a frame runs. */
export interface SolidCrashesProps extends Partial<Omit<Settings, "maxTicksPerFrame">> {
  /** Only components that call this entry point's hooks need to be inside. All bodies of the world are solid. */
  readonly children?: ReactNode;
}

let loading: Promise<void> | undefined;

/**
 * Put it inside `<Physics>` to have a ticker take that world's steps. It suspends until tickwright's WebAssembly has
 * loaded, and gives the steps back when it unmounts.
 *
 * ```tsx
 * <Physics>
 *   <SolidCrashes />
 * </Physics>
 * ```
 */
export function SolidCrashes({ children, ...settings }: SolidCrashesProps): ReactNode {
  checkVersion(useRapier().rapier);
  if ("maxTicksPerFrame" in settings) {
    throw new TickwrightError(
      "<SolidCrashes> has no prop maxTicksPerFrame: <Physics> runs the loop, and catches up half a second at most",
    );
  }
  use((loading ??= init()));
  const [shared] = useState<Shared>(() => ({
    ticker: { current: null },
    ticks: new Set(),
    events: new Set(),
  }));
  return createElement(Context, { value: shared }, createElement(Steps, { shared, settings }), children);
}

/** As the first child, it has its effects run before those of the game's components, which so find the ticker made. */
function Steps({ shared, settings }: { shared: Shared; settings: Partial<Settings> }): null {
  const { rapier, world } = useRapier();
  const stepper = useRef<Stepper>(undefined);

  // In StrictMode, `<Physics>` frees its first world and makes another, so no render may make the ticker.
  useEffect(() => {
    stepper.current = new Stepper(rapier, world, shared);
    return () => {
      stepper.current?.free();
      stepper.current = undefined;
    };
  }, [rapier, world, shared]);

  // A render with the same props keeps what the game has set through the ticker.
  const props = JSON.stringify(settings);
  useEffect(() => {
    if (stepper.current?.isCurrent) stepper.current.configure(settings);
  }, [rapier, world, props]);

  // `setWorld` causes no render.
  useBeforePhysicsStep(() => {
    if (!stepper.current || stepper.current.isCurrent) return;
    stepper.current.free();
    stepper.current = new Stepper(rapier, world, shared);
    stepper.current.configure(settings);
  });

  return null;
}
