// The entry point `tickwright/three`, for the `RapierPhysics` addon of three.js. The addon steps its world from a timer
// that can't be stopped, by the time since its last step. So that step is made to do nothing, and the game's own
// animation loop runs fixed ticks.

import { type InstancedMesh, Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import { applyPose, type Settings, Ticker, TickwrightError } from "../3d.js";
import { check, checkLength, isObject } from "../errors.js";
import type { AnyWorld, BodyOf, Frame, HooksOf, QueueOf, RapierModule, Tick } from "../types.js";

/** The ticker's settings, and the length of its tick. */
export interface SceneTickerOptions extends Partial<Settings> {
  /** In seconds. Default: 1/60. The addon overwrites `world.timestep`, so set it here. */
  readonly timestep?: number;
}

/** A world as the addon makes it. */
interface AddonWorld extends AnyWorld {
  timestep: number;
}

const taken = new WeakSet<AnyWorld>();
const [matrix, position, rotation] = [new Matrix4(), new Vector3(), new Quaternion()];
/** The addon draws every instance unscaled. */
const UNSCALED = new Vector3(1, 1, 1);

/**
 * A ticker for the world of three.js's `RapierPhysics` addon. From when it is made, the world moves only when the game
 * calls `advance`, which also puts the meshes where they are to be drawn.
 *
 * ```ts
 * await init();
 * const ticker = new SceneTicker(await RapierPhysics(), scene);
 * ticker.advance(seconds); // once a frame, before renderer.render
 * ```
 */
export class SceneTicker<W extends AddonWorld = AddonWorld> extends Ticker<W> {
  readonly #scene: Object3D;
  /** Until the ticker is freed. */
  #addonStep: W["step"] | undefined;

  /**
   * @param physics what `await RapierPhysics()` gave.
   * @param scene holds the meshes to interpolate, now or later.
   */
  constructor(
    physics: { readonly RAPIER: RapierModule; readonly world: W },
    scene: Object3D,
    options: SceneTickerOptions = {},
  ) {
    const isAddon = isObject(physics) && isObject(physics.RAPIER) && isObject(physics.world);
    check(isAddon, "physics", "what `await RapierPhysics()` gives", physics);
    check(isObject(scene) && typeof scene.traverse === "function", "scene", "a three.js Object3D", scene);
    check(isObject(options), "options", "an object", options);
    const { RAPIER, world } = physics;
    const { timestep = 1 / 60, ...settings }: SceneTickerOptions = options;
    checkLength("timestep", timestep);
    checkAddon(RAPIER, world);
    super(RAPIER, world, settings);
    taken.add(world);
    this.#scene = scene;
    this.#addonStep = Reflect.get(world, "step");
    world.timestep = timestep;
    // The addon has just set the timestep to the time since its last call.
    world.step = () => void (world.timestep = timestep);
  }

  /** As a `Ticker`'s, and then moves each of the scene's meshes to the interpolated pose of its body. */
  override advance(
    seconds: number,
    onTick?: (tick: Tick<W>) => void,
    eventQueue?: QueueOf<W>,
    hooks?: HooksOf<W>,
  ): Frame<W> {
    const frame = super.advance(seconds, onTick, eventQueue, hooks);
    this.#scene.traverse((object) => {
      const { body } = (object.userData.physics ?? {}) as { body?: unknown };
      if (!body) return;
      if (isInstanced(object)) this.#placeInstances(object, body as BodyOf<W>[]);
      else if (this.#movesItsMesh(body as BodyOf<W>)) applyPose(object, this.pose(body as BodyOf<W>));
    });
    return frame;
  }

  /** Frees the ticker, and lets the addon step the world again. */
  override free(): void {
    super.free();
    if (!this.#addonStep) return;
    this.world.step = this.#addonStep;
    this.#addonStep = undefined;
    taken.delete(this.world);
  }

  /** The addon moves only meshes that have a mass, and `removeMesh` leaves the body in `userData`. */
  #movesItsMesh(body: BodyOf<W>): boolean {
    return (
      this.world.getRigidBody(body.handle) === body && (body as BodyOf<W> & { mass(): number }).mass() > 0
    );
  }

  #placeInstances(mesh: InstancedMesh, bodies: readonly BodyOf<W>[]): void {
    let hasMoved = false;
    for (const [index, body] of bodies.entries()) {
      if (!this.#movesItsMesh(body)) continue;
      applyPose({ position, quaternion: rotation }, this.pose(body));
      mesh.setMatrixAt(index, matrix.compose(position, rotation, UNSCALED));
      hasMoved = true;
    }
    if (!hasMoved) return;
    mesh.instanceMatrix.needsUpdate = true;
    mesh.computeBoundingSphere();
  }
}

function isInstanced(object: Object3D): object is InstancedMesh {
  return "isInstancedMesh" in object;
}

function checkAddon(rapier: RapierModule, world: AnyWorld): void {
  const version = rapier.version();
  if (!version.startsWith("0.21.")) {
    throw new TickwrightError(
      `SceneTicker needs rapier.js 0.21, and this RapierPhysics addon has loaded ${version}: use three.js r187 or r188`,
    );
  }
  if (taken.has(world))
    throw new TickwrightError("this physics has a SceneTicker already: free that one first");
}
