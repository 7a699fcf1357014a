// Checks of what the game hands over, with errors that say what to do.

import { check, isObject, TickwrightError } from "../errors.js";
import type { Build } from "./build.js";
import { Queue } from "./queue.js";
import type { PhysicsHooks, Rapier, RigidBody, World } from "./types.js";

export function checkRapier(rapier: unknown): Rapier {
  const valid =
    isObject(rapier) && typeof rapier.World === "function" && typeof rapier.version === "function";
  check(valid, "the first argument", "the rapier.js module, as in `new Ticker(RAPIER, world)`", rapier);
  const module = rapier as Rapier;
  let version: string;
  try {
    version = module.version();
  } catch (cause) {
    throw new TickwrightError("rapier.js is not loaded yet: call `await RAPIER.init()` first", { cause });
  }
  if (!version.startsWith("0.21.")) {
    const fix = "install 0.21, with `overrides` in package.json if another package pins it";
    throw new TickwrightError(`tickwright works with rapier.js 0.21, and this is ${version}: ${fix}`);
  }
  return module;
}

export function checkWorld(world: unknown, rapier?: Rapier): World {
  const valid = isObject(world) && typeof world.takeSnapshot === "function";
  check(valid, "world", "a rapier.js World", world);
  if (!world.bodies) {
    throw new TickwrightError(
      "the world has been freed: stop using it and its ticker, and make a new Ticker for a new world",
    );
  }
  // The world itself may be behind a proxy, as @react-three/rapier's is.
  if (rapier && !(world.bodies instanceof rapier.RigidBodySet)) {
    throw new TickwrightError(
      "the world is from another build or copy of rapier.js: pass the module that made it",
    );
  }
  return world as unknown as World;
}

export function checkBody(world: World, body: unknown, name = "body"): RigidBody {
  const valid = isObject(body) && typeof body.handle === "number" && typeof body.linvel === "function";
  check(valid, name, "a rapier.js RigidBody", body);
  const own = body as unknown as RigidBody;
  if (world.bodies.get(own.handle) !== own) {
    throw new TickwrightError(`${name} is not in the ticker's world: it was removed, or is of another world`);
  }
  return own;
}

export function checkTimestep(world: World): number {
  const dt = world.timestep;
  check(dt >= 0 && dt < Infinity, "world.timestep", "a finite number of seconds, zero or more", dt);
  return dt;
}

/** What `world.step` takes. */
export interface Callbacks {
  readonly queue?: Queue;
  readonly hooks?: PhysicsHooks;
  /** Whether a replay may make again what the queue is given. */
  readonly isPredicted?: boolean;
}

/** It empties a queue that was made to drain itself. */
export function checkCallbacks({ rapier, snapshots }: Build, queue: unknown, hooks: unknown): Callbacks {
  if (queue === undefined || queue === null) {
    if (!hooks) return {};
    throw new TickwrightError(
      "rapier.js calls hooks only with an event queue: pass `new RAPIER.EventQueue(false)` before them",
    );
  }
  check(
    queue instanceof rapier.EventQueue,
    "eventQueue",
    "an EventQueue of the same rapier.js module",
    queue,
  );
  if (!(queue.raw as unknown)) throw new TickwrightError("the event queue has been freed: pass a new one");
  if (hooks) {
    const valid =
      isObject(hooks) &&
      [hooks.filterContactPair, hooks.filterIntersectionPair].some((hook) => typeof hook === "function");
    check(valid, "hooks", "an object with filterContactPair and filterIntersectionPair", hooks);
  }
  const own = Queue.of(snapshots, queue);
  if (own.autoDrain) queue.clear();
  return { queue: own, hooks: (hooks ?? undefined) as PhysicsHooks | undefined };
}
