import { Core } from "../../core.js";
import type { Layers } from "../../layers.js";
import type { PhysicsHooks, RigidBody, World } from "../../rapier/types.js";
import { Ticker } from "../../ticker.js";
import { Caps } from "../checks/caps.js";
import type { Check } from "../checks/check.js";
import { Jitter } from "../checks/jitter.js";
import { MassRatios } from "../checks/mass-ratios.js";
import { Overlaps } from "../checks/overlaps.js";
import { Seams } from "../checks/seams.js";
import { Sleep } from "../checks/sleep.js";
import { SpinLoss } from "../checks/spin-loss.js";
import { Strain } from "../checks/strain.js";
import type { Fix } from "../diagnosis.js";
import { doctor } from "../doctor.js";
import { applyFix } from "../fixes/apply.js";
import { ranked, type Seen } from "../ranking.js";
import { Readings } from "./gauges.js";
import { Run } from "./run.js";
import { workOf } from "./work.js";

/** What the checks themselves cost in a tick, in steps of one body: for any world, and for each of its colliders. */
const WATCHING = { world: 10, collider: 0.2 };

export interface Game {
  readonly layers: Layers | undefined;
  readonly silence: readonly string[];
  readonly seconds: number;
  readonly name: (body: RigidBody) => string;
  readonly onTick: (copy: World, time: number) => void;
  readonly hooks: PhysicsHooks | undefined;
}

/** A run that was watched. All its bodies are the game's own. */
export interface Watched {
  readonly fixes: readonly Fix<World>[];
  /** The gravest first. */
  readonly findings: readonly Seen[];
  readonly readings: Readings;
  /** The dynamic bodies that touched at its end. */
  readonly touching: readonly (readonly [RigidBody, RigidBody])[];
  /** Each body's size in metres. */
  readonly sizes: ReadonlyMap<RigidBody, number>;
  /** The ticks' counted work, and that with the work of watching them. */
  readonly work: number;
  readonly effort: number;
}

/** Runs copies of a world. */
export class Trial {
  readonly #bytes: Uint8Array;
  readonly #originals: ReadonlyMap<number, RigidBody>;

  constructor(
    readonly core: Core,
    readonly game: Game,
  ) {
    const { world } = core.mirror;
    this.#bytes = world.takeSnapshot();
    this.#originals = new Map(world.bodies.getAll().map((body) => [body.handle, body]));
  }

  /** A run is cut short once its effort is over `allowed`. */
  watch(fixes: readonly Fix<World>[], allowed = Infinity): Watched {
    const { build, world: original, bodySettings } = this.core.mirror;
    const world = build.rapier.World.restoreSnapshot(this.#bytes);
    const ticker = new Ticker(build.rapier, world, { ...this.core.settings, events: true });
    let run: Run | undefined;
    try {
      const twin = ({ handle }: RigidBody) => world.getRigidBody(handle);
      for (const body of this.#originals.values()) twin(body).userData = body.userData;
      for (const [body, settings] of bodySettings)
        if (original.bodies.get(body.handle) === body) ticker.setBodySettings(twin(body), settings);
      Core.of(ticker).setMemory(this.core.memory());
      for (const fix of fixes) applyFix(ticker, fix.body ? { ...fix, body: twin(fix.body) } : fix);
      run = new Run(ticker, (body) => this.game.name(this.#originals.get(body.handle) ?? body));
      return { fixes, ...this.#watch(run, allowed) };
    } finally {
      run?.free();
      ticker.free();
      world.free();
    }
  }

  #watch(run: Run, allowed: number): Omit<Watched, "fixes"> {
    const { layers, silence, seconds, onTick, hooks } = this.game;
    const readings = new Readings();
    // A load is judged by the run, since one look can't tell whether it lasts.
    const atStart = doctor(run.ticker, { layers, name: run.nameOf, silence: ["mass-ratio"] });
    for (const { rule, bodies, value } of atStart)
      if (rule === "tunnelling") readings.note("unguardedTravel", bodies, value);
    const checks: Check[] = [
      new Overlaps(run, readings, hooks),
      ...[Strain, MassRatios, Jitter, Sleep, Caps, SpinLoss].map((Kind) => new Kind(run, readings)),
      new Seams(run, this.core.mirror.build.rapier),
    ];
    const queue = hooks && new this.core.mirror.build.rapier.EventQueue(true);
    let [work, watching] = [0, 0];
    try {
      while (run.ticks < run.ticksIn(seconds) && work + watching <= allowed) {
        onTick(run.world, run.seconds);
        for (const check of checks) check.beforeTick?.();
        const report = run.ticker.tick(queue, hooks);
        run.afterTick();
        for (const check of checks) check.afterTick(report);
        work += workOf(run, report);
        watching += WATCHING.world + WATCHING.collider * run.world.colliders.len() + run.awake.size;
      }
    } finally {
      queue?.free();
    }
    const found = checks.reduce<Seen[]>((earlier, check) => earlier.concat(check.findings(earlier)), atStart);
    // Bodies that `onTick` made are only in the copy.
    const own = (bodies: readonly (RigidBody | null)[]) =>
      bodies.flatMap((body) => (body && this.#originals.get(body.handle)) ?? []);
    const pairs = run.ticker
      .touches()
      .map(({ a, b }) => own([a.body, b.body]).filter((one) => one.isDynamic()));
    return {
      findings: ranked(found, silence).map((finding) => ({ ...finding, bodies: own(finding.bodies) })),
      readings,
      touching: pairs.filter((pair) => pair.length === 2).map(([a, b]) => [a, b]),
      sizes: new Map([...this.#originals.values()].map((body) => [body, run.size(body)])),
      work,
      effort: work + watching,
    };
  }
}
