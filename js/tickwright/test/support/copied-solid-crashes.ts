// Games copied this file before there was `tickwright/react`, and their copies must go on working. Leave it as it is.

import { useRapier } from "@react-three/rapier";
import { useEffect } from "react";
import { Ticker } from "tickwright";

/** Points the step that `<Physics>` takes at a ticker. Its loop, interpolation and events stay its own. */
export function SolidCrashes(): null {
  const { rapier, world } = useRapier();
  useEffect(() => {
    const ticker = new Ticker(rapier, world, { events: false });
    world.step = (queue, hooks) => void ticker.tick(queue, hooks);
    return () => {
      world.step = (queue, hooks) => rapier.World.prototype.step.call(world, queue, hooks);
      ticker.free();
    };
  }, [rapier, world]);
  return null;
}
