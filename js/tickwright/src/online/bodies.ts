// Answers the tracker's calls with rapier.js. It decides nothing.

import type { Core } from "../core.js";
import { Smoothing } from "../net/smoothing.js";
import { writeState, writeTarget, type Space } from "../rapier/space.js";
import {
  bodyType,
  DRIVEN,
  DYNAMIC,
  FIXED,
  handleOf,
  idParts,
  indexOf,
  type RigidBody,
  SOFT_FRAME,
  type World,
} from "../rapier/types.js";
import type { List } from "../wasm/list.js";
import * as Row from "../wasm/row.js";
import { ASLEEP, ENABLED, FORCE, KIND, type NetImports, STATE_LENGTH, TORQUE } from "./exports.js";
import type { Held } from "./module.js";

/** Writes a body's state as `wasm/src/net/mod.rs` takes it. */
export function readState(space: Space, body: RigidBody, out: Float32Array, at: number): void {
  space.readPose(body, out, at);
  space.readVelocities(body, out, at);
  out[at + ASLEEP] = +body.isSleeping();
  out[at + ENABLED] = +body.isEnabled();
}

export class Bodies implements NetImports {
  /** Each with the type that it has when it is simulated. */
  readonly proxies: Map<RigidBody, number>;
  readonly smoothing: Smoothing;
  /** The poses that the tracker has drawn in this frame. */
  readonly elsewhere = new Map<RigidBody, Float32Array>();
  readonly #held: Held;
  readonly #core: Core;
  readonly #space: Space;

  /** @param giveData gets a negative tick for the game as it is, and a negative id for the whole game. */
  constructor(
    held: Held,
    smoothing: number,
    readonly giveData: (tick: number, id: number, data: Uint8Array) => boolean,
  ) {
    [this.#held, this.#core, this.#space] = [held, held.core, held.core.mirror.space];
    this.proxies = held.core.mirror.proxies;
    this.smoothing = new Smoothing(this.#space, smoothing);
  }

  find(index: number, generation: number): RigidBody | undefined {
    const handle = handleOf(index, generation);
    const body = this.#core.mirror.world.bodies.get(handle);
    return body?.handle === handle ? body : undefined;
  }

  /** The bodies of a list that are still in the world. */
  listed(list: List): RigidBody[] {
    return list.items(() => this.find(list.word(), list.word())).filter((body) => body !== undefined);
  }

  send(bodies: readonly RigidBody[]): void {
    this.#held.module.send([bodies.length, ...bodies.flatMap(idParts)]);
  }

  /** The numbers of the pose to draw. */
  pose(body: RigidBody): Float32Array {
    const core = this.#core;
    const time = (core.ticks - 1 + core.blend) * core.mirror.world.timestep;
    return this.elsewhere.get(body) ?? this.smoothing.drawn(body, core.drawn(body), time);
  }

  release(): void {
    const { bodies } = this.#core.mirror.world as Partial<World>;
    for (const [body, own] of this.proxies)
      if (bodies?.get(body.handle) === body) body.setBodyType(bodyType(own), true);
    this.proxies.clear();
  }

  #numbers(address: number, count: number): Float32Array {
    return this.#held.module.floats.subarray(address >>> 2, (address >>> 2) + count);
  }

  read_body(index: number, generation: number, out: number, count: number): boolean {
    const [body, space, floats, at] = [
      this.find(index, generation),
      this.#space,
      this.#held.module.floats,
      out >>> 2,
    ];
    if (!body) return false;
    readState(space, body, floats, at);
    if (count > STATE_LENGTH) {
      floats[at + KIND] = body.bodyType();
      space.putVector(floats, at + FORCE, body.userForce(space.scratch));
      space.putSpin(floats, at + TORQUE, body.userTorque(space.scratch));
    }
    return true;
  }

  write_body(index: number, generation: number, address: number, count: number): void {
    const [body, space, numbers] = [this.find(index, generation), this.#space, this.#numbers(address, count)];
    if (!body) return;
    if (count > STATE_LENGTH) {
      if (body.bodyType() !== bodyType(numbers[KIND])) body.setBodyType(bodyType(numbers[KIND]), false);
      body.resetForces(false);
      body.resetTorques(false);
      body.addForce(space.vector(numbers, FORCE), false);
      body.addTorque(space.spin(numbers, TORQUE), false);
    }
    // Rapier can panic if a jointed body is put to sleep as it is enabled.
    const maySleep = body.isEnabled() || !numbers[ENABLED];
    if (+body.isEnabled() !== numbers[ENABLED]) body.setEnabled(numbers[ENABLED] !== 0);
    writeState(space, body, numbers, false);
    if (numbers[ASLEEP] && maySleep) body.sleep();
    else if (body.isSleeping()) body.wakeUp();
  }

  facts(index: number, generation: number): number {
    const body = this.find(index, generation);
    if (!body) return -1;
    const [kind, { multibodyJoints }] = [this.proxies.get(body) ?? body.bodyType(), this.#core.mirror.world];
    let mayBeProxy = kind !== FIXED && kind !== SOFT_FRAME;
    if (multibodyJoints.len() > 0)
      multibodyJoints.forEachJointHandleAttachedToRigidBody(body.handle, () => (mayBeProxy = false));
    return +(kind === DYNAMIC) | (+(kind === DRIVEN) << 1) | (+mayBeProxy << 2);
  }

  centre_of_mass(index: number, generation: number, out: number): boolean {
    const [body, space] = [this.find(index, generation), this.#space];
    if (body) space.putVector(this.#held.module.floats, out >>> 2, body.localCom(space.scratch));
    return !!body;
  }

  reach(index: number, generation: number): number {
    const [body, { mirror }, offset] = [this.find(index, generation), this.#core, [0, 0, 0]];
    if (!body) return 0;
    if (mirror.bodies[index]?.body !== body) mirror.read();
    const { module, call, address } = mirror.scene;
    const each = mirror.body(index).colliders.map(({ collider }) => {
      this.#space.putVector(offset, 0, collider.translationWrtParent() ?? this.#space.vector([0, 0, 0], 0));
      return Math.hypot(...offset) + module.list(call.size(address, indexOf(collider.handle))).number();
    });
    return Math.max(0, ...each);
  }

  jointed(index: number, generation: number): void {
    const [{ impulseJoints }, handles] = [this.#core.mirror.world, [] as number[]];
    impulseJoints.forEachJointHandleAttachedToRigidBody(handleOf(index, generation), (joint) =>
      handles.push(joint),
    );
    const joints = handles.flatMap((handle) => impulseJoints.get(handle) ?? []);
    this.send(joints.flatMap((joint) => [joint.body1(), joint.body2()]));
  }

  set_proxy(index: number, generation: number, isProxy: number): void {
    const body = this.find(index, generation);
    if (!body) return;
    const own = this.proxies.get(body) ?? body.bodyType();
    if (isProxy) this.proxies.set(body, own);
    else this.proxies.delete(body);
    body.setBodyType(bodyType(isProxy ? DRIVEN : own), isProxy !== 0);
  }

  pause(index: number, generation: number): void {
    this.find(index, generation)?.sleep();
  }

  set_target(index: number, generation: number, pose: number): void {
    const body = this.find(index, generation);
    this.#core.mirror.unpark(index);
    if (body) writeTarget(this.#space, body, this.#numbers(pose, Row.POSE_LENGTH));
  }

  give_data(tick: number, id: number, bytes: number, count: number): boolean {
    return this.giveData(
      tick,
      id,
      new Uint8Array(this.#held.module.floats.buffer, bytes >>> 0, count).slice(),
    );
  }

  drawn(index: number, generation: number, out: number): boolean {
    const body = this.find(index, generation);
    if (body) this.#numbers(out, Row.POSE_LENGTH).set(this.pose(body).subarray(0, Row.POSE_LENGTH));
    return !!body;
  }

  draw(index: number, generation: number, pose: number): void {
    const body = this.find(index, generation);
    if (body) this.elsewhere.set(body, this.#numbers(pose, Row.POSE_LENGTH).slice());
  }
}
