import { Core } from "../core.js";
import { check, checkFunction, checkKeys } from "../errors.js";
import { Layers } from "../layers.js";
import { Mirror } from "../mirror/mirror.js";
import { indexOf, type RigidBody } from "../rapier/types.js";
import { Watch } from "../rapier/watch.js";
import type { Ticker } from "../ticker.js";
import type { AnyWorld, BodyOf } from "../types.js";
import { type Finding, type Rule, RULES } from "./finding.js";
import { layers } from "./layers.js";
import { loads } from "./loads.js";
import { notFinite, scale } from "./numbers.js";
import { DoctorContext } from "./context.js";
import { needlessCcd, tunnelling } from "./speed.js";

/** What `doctor` may be told of the game. */
export interface DoctorOptions<W extends AnyWorld> {
  /** The game's layers, for their names. */
  readonly layers?: Layers;
  /** What to call a body. Default: `body` and the index in its handle. */
  readonly name?: (body: BodyOf<W>) => string;
  /** Rules to leave out. */
  readonly silence?: readonly Rule[];
}

const SEVERITIES = ["error", "warning", "note"];

/** Looks at a world as it stands, and names each fault and its fix, the gravest first. It runs no tick. */
export function doctor<W extends AnyWorld>(ticker: Ticker<W>, options: DoctorOptions<W> = {}): Finding<W>[] {
  const { mirror: own, settings } = Core.of(ticker);
  checkKeys("options", options, ["layers", "name", "silence"]);
  const { name = ({ handle }: { handle: number }) => `body ${indexOf(handle)}`, silence = [] } = options;
  check(
    options.layers === undefined || options.layers instanceof Layers,
    "layers",
    "a Layers",
    options.layers,
  );
  checkFunction("name", name);
  check(Array.isArray(options.silence ?? []), "silence", "an array of rules", silence);
  for (const rule of silence)
    check(RULES.includes(rule), "each rule in silence", `one of ${RULES.join(", ")}`, rule);

  const mirror = new Mirror(own.build, own.world, new Watch());
  try {
    mirror.bodySettings = new Map(own.bodySettings);
    const context = new DoctorContext(
      mirror,
      settings,
      options.layers?.names ?? [],
      name as unknown as (body: RigidBody) => string,
    );
    const found = [notFinite, scale, loads, tunnelling, needlessCcd, layers].flatMap((rules) =>
      rules(context),
    );
    const rank = ({ severity, rule }: Finding) =>
      SEVERITIES.indexOf(severity) * RULES.length + RULES.indexOf(rule);
    return found
      .filter(({ rule }) => !silence.includes(rule))
      .sort((a, b) => rank(a) - rank(b) || b.value - a.value) as unknown as Finding<W>[];
  } finally {
    mirror.scene.free();
  }
}
