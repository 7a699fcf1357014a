import type { RapierContext } from "@react-three/rapier";
import { type Settings, type Tick, Ticker, type TickEvent, TickwrightError } from "../../3d.js";

/** The world of `<Physics>`. It is a proxy, whose target `setWorld` and a remount replace. */
export type PhysicsWorld = RapierContext["world"];

/** What one `<SolidCrashes>` shares with the hooks inside it. It outlasts the tickers. */
export interface Shared {
  readonly ticker: { current: Ticker<PhysicsWorld> | null };
  readonly ticks: Set<(tick: Tick<PhysicsWorld>) => void>;
  readonly events: Set<(event: TickEvent<PhysicsWorld>) => void>;
}

/** The body sets of the worlds that have a stepper. */
const taken = new WeakSet();

/** Has a ticker take the steps of one world, until it is freed. */
export class Stepper {
  readonly #ticker: Ticker<PhysicsWorld>;
  readonly #shared: Shared;
  /** The settings that an absent prop stands for. */
  readonly #defaults: Settings;
  readonly #bodies: object;
  readonly #plainStep: PhysicsWorld["step"];

  constructor(rapier: RapierContext["rapier"], world: PhysicsWorld, shared: Shared) {
    if (taken.has(world.bodies))
      throw new TickwrightError("this <Physics> has a <SolidCrashes> already: keep only one");
    const ticker = (this.#ticker = new Ticker(rapier, world));
    shared.ticker.current = ticker;
    this.#shared = shared;
    this.#defaults = ticker.settings;
    this.#bodies = world.bodies;
    this.#plainStep = Reflect.get(world, "step");
    taken.add(this.#bodies);
    world.step = (queue, hooks) => {
      const tick = { number: ticker.ticks + 1, dt: world.timestep, lastReport: ticker.lastReport };
      for (const listener of shared.ticks) listener(tick);
      for (const event of ticker.tick(queue, hooks).events)
        for (const listener of shared.events) listener(event);
    };
  }

  /** Whether its world is still the one behind the proxy. */
  get isCurrent(): boolean {
    return this.#ticker.world.bodies === this.#bodies;
  }

  /** Takes these settings, and the defaults for the rest. */
  configure(settings: Partial<Settings>): void {
    const given = Object.entries<unknown>(settings).filter(([, value]) => value !== undefined);
    this.#ticker.setSettings({ ...this.#defaults, ...Object.fromEntries(given) });
  }

  free(): void {
    if (this.isCurrent) this.#ticker.world.step = this.#plainStep;
    taken.delete(this.#bodies);
    this.#shared.ticker.current = null;
    this.#ticker.free();
  }
}
