import { Core } from "../../core.js";
import { checkFunction, checkKeys } from "../../errors.js";
import type { Mirror } from "../../mirror/mirror.js";
import { readState } from "../../rapier/space.js";
import { DRIVEN, DYNAMIC, FIXED, indexOf, type RigidBody, SOFT_FRAME } from "../../rapier/types.js";
import type { Settings } from "../../settings.js";
import type { Ticker } from "../../ticker.js";
import type { AnyWorld, BodyOf } from "../../types.js";
import { namedSettings } from "../file/entries.js";
import { jointsOf } from "../world/joints.js";
import { massOf } from "../world/mass.js";
import { offsetOf } from "../world/shapes.js";
import { type Pose, poseOf, spinOf, vectorOf, within } from "../world/values.js";
import { jointTables } from "./joints.js";
import { hasLayers, LAYERS, type Lose, partsOf, type Setting } from "./parts.js";
import { AXES, posed, section, type Table, turn, unless, unlessZero, vector } from "./toml.js";

/** What `capture` takes. */
export interface CaptureOptions<W extends AnyWorld = AnyWorld> {
  /** The game's own name for a body. Default: `body` and the index in its handle. */
  readonly name?: (body: BodyOf<W>) => string | undefined;
}

/** A world as a scene file. */
export interface Capture {
  /** The file's text, which the command and the playground open. */
  readonly toml: string;
  /** A sentence on each thing that was left out. The text starts with them, as comments. */
  readonly warnings: readonly string[];
}

/** A scene has no place or speed beyond this. */
const FARTHEST = 1e7;
const ORIGIN: Pose = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };

/**
 * A ticker's world as a scene that starts at this moment. It is close, not bit-exact: contacts start cold, sleepers
 * start awake, and the game's own logic is not in it.
 */
export function capture<W extends AnyWorld>(ticker: Ticker<W>, options: CaptureOptions<W> = {}): Capture {
  const { mirror, settings } = Core.of(ticker);
  checkKeys("options", options, ["name"]);
  if (options.name !== undefined) checkFunction("name", options.name);
  const { build, world, space } = mirror;
  const setting = { build, world, isLayered: hasLayers(world) };
  const [losses, taken] = [new Map<string, Set<string>>(), new Set<string>()];
  const loser =
    (name: string): Lose =>
    (what) =>
      losses.set(what, (losses.get(what) ?? new Set<string>()).add(name));
  const unique = (name: string) => {
    while (taken.has(name)) name += "_";
    taken.add(name);
    return name;
  };

  const sections = [section("[settings]", settingsTable(mirror, settings))];
  if (setting.isLayered) sections.push(...LAYERS.map((name) => section("[[layer]]", { name })));
  const placed = new Map<number, { name: string; pose: Pose }>();
  world.bodies.forEach((body) => {
    const own = options.name?.(body as BodyOf<W>);
    const name = unique(typeof own === "string" && own !== "" ? own : `body${indexOf(body.handle)}`);
    const isSound = readState(space, body).every((number) => Math.abs(number) <= FARTHEST);
    if (!body.isEnabled() || (body.bodyType() as number) === SOFT_FRAME || !isSound) {
      loser(name)("bodies that are disabled, soft or out of range are left out");
      return;
    }
    const pose = poseOf(space, body.translation(), body.rotation());
    placed.set(body.handle, { name, pose });
    sections.push(
      section("[[body]]", { name, ...posed(space, pose), ...bodyTable(mirror, setting, body, loser(name)) }),
    );
  });
  world.colliders.forEach((collider) => {
    if (world.colliders.raw.coParent(collider.handle) !== undefined || !collider.isEnabled()) return;
    const name = unique(`collider${indexOf(collider.handle)}`);
    const part = partsOf(setting, collider, ORIGIN, false, loser(name));
    sections.push(
      section("[[body]]", { name, kind: "fixed", ...posed(space, offsetOf(build, collider, false)), part }),
    );
  });
  for (const joint of jointsOf(build, build.joints.of(world))) {
    const [a, b] = joint.bodies.map((body) => placed.get(body));
    if (!a || !b || a === b || !joint.enabled) continue;
    const frames = [a, b].map(({ pose }, side) => within(space, pose, joint.frames[side]));
    for (const table of jointTables(space, joint, frames, loser(b.name)))
      sections.push(section("[[joint]]", { a: a.name, b: b.name, ...table }));
  }

  const warnings = [...losses].map(([what, names]) => {
    const [first] = names;
    return `${what}: \`${first}\`${names.size > 1 ? ` and ${names.size - 1} more` : ""}`;
  });
  if (world.multibodyJoints.len() > 0) warnings.push("multibody joints are left out");
  const comments = warnings.map((warning) => `# ${warning.replace(/\p{C}/gu, " ")}\n`);
  return { toml: [...comments, "format = 1\n", ...sections].join(""), warnings };
}

/** The places of the numbers are those of `FIELDS` in `rapier/parameters.ts`. */
function settingsTable({ build, world, space }: Mirror, settings: Settings): Table {
  const { numbers } = build.parameters.of(world);
  const rate = 1 / (world.timestep || 1 / 60);
  return {
    dimensions: unless(space.dimensions, 3),
    hz: Math.abs(rate - Math.round(rate)) < 1e-3 ? Math.round(rate) : rate,
    gravity: vector(space, vectorOf(space, world.gravity)),
    length_unit: numbers[8],
    ...namedSettings(settings),
    solver_iterations: numbers[13],
    pgs_iterations: numbers[14],
    prediction_distance: numbers[2],
    allowed_overlap: numbers[9],
  };
}

function bodyTable(mirror: Mirror, setting: Setting, body: RigidBody, lose: Lose): Table {
  const [{ space, build }, kind] = [mirror, body.bodyType() as number];
  const { mass, frame, inertia, locks } = massOf(space, body);
  const [isFree, own] = [kind === DYNAMIC && mass > 0, mirror.bodySettings.get(body)];
  const colliders = Array.from({ length: body.numColliders() }, (_, place) => body.collider(place));
  const common = {
    ccd: own && unless(own.ccd === "level" ? "fixed" : own.ccd, "all"),
    important: unless(own?.important, false),
    part: colliders
      .filter((collider) => collider.isEnabled())
      .flatMap((collider) => partsOf(setting, collider, offsetOf(build, collider, true), isFree, lose)),
  };
  if (kind === FIXED) return { kind: "fixed", ...common };
  const [velocity, spin] = [vectorOf(space, body.linvel()), spinOf(space, body.angvel())];
  const moving = {
    velocity: unlessZero(velocity, vector(space, velocity)),
    spin: unlessZero(spin, turn(space, spin)),
    center_of_mass: vector(space, frame.position),
  };
  if (kind === DRIVEN) lose("bodies that the game moves by position keep their last velocity");
  if (kind === DYNAMIC && !isFree) lose("dynamic bodies with no mass become kinematic");
  if (!isFree) return { kind: "kinematic", ...moving, ...common };
  if (body.isCcdEnabled() || body.softCcdPrediction() > 0) lose("Rapier's own CCD settings are left out");
  const [force, torque] = [vectorOf(space, body.userForce()), spinOf(space, body.userTorque())];
  return {
    ...moving,
    mass,
    inertia: turn(
      space,
      inertia.map((moment) => moment || Infinity),
    ),
    inertia_rotation: unlessZero(frame.rotation.slice(0, 3), frame.rotation),
    drag: unless(body.linearDamping(), 0),
    spin_drag: unless(body.angularDamping(), 0),
    gravity_scale: unless(body.gravityScale(), 1),
    force: unlessZero(force, vector(space, force)),
    torque: unlessZero(torque, turn(space, torque)),
    lock: locks.includes(true) ? AXES.filter((_, axis) => locks[axis]) : undefined,
    dominance: unless(body.dominanceGroup(), 0),
    ...common,
  };
}
