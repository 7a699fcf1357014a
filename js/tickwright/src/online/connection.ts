import { check, checkCount, checkKeys, checkLength, isObject, TickwrightError } from "../errors.js";
import { checkBody } from "../rapier/checks.js";
import type { Vector } from "../rapier/types.js";
import type { Ticker } from "../ticker.js";
import type { AnyWorld, BodyOf } from "../types.js";
import type { Numbers } from "../wasm/module.js";
import { readState } from "./bodies.js";
import { STATE_LENGTH } from "./exports.js";
import { byteParts, checkBytes, checkId, Held } from "./module.js";

/** What a server may spend on one client. */
export interface ConnectionOptions {
  /** Bytes a second of packets, without the transport's own headers. What the client owns is sent even beyond it. Default: 16,000. */
  readonly budget?: number;
  /** The most bytes of one packet. Default: 1,200. */
  readonly packetSize?: number;
  /** The client is told only of what is within this many metres. A body leaves again at 1.1 times that. Default: 150. */
  readonly radius?: number;
}

/** A body that a client may be told of. */
export interface Replica<W extends AnyWorld = AnyWorld> {
  /** The game's own number for it, which is the same on every machine. Small ones take fewer bits. */
  readonly id: number;
  readonly body: BodyOf<W>;
  /** Whether this client steers it, or tows it. It is then in every packet, at any distance, and is not quantized. */
  readonly owned?: boolean;
  /** It is sent this many times as often as another body at its distance, when not all fit. Default: 1. */
  readonly priority?: number;
  /** Up to 255 bytes of the game's own, such as its driver's input. They take one bit while they stay the same. */
  readonly data?: Uint8Array;
}

/** The bytes that a packet keeps for its header and its bodies, as in the kernel. */
const LEAST_ROOM = 400;
const NOTHING = new Uint8Array();

/**
 * All that a server remembers of one client: what that has acknowledged, and its inputs. The transport is the game's, and may
 * lose, double and reorder packets.
 */
export class Connection<W extends AnyWorld = AnyWorld> {
  readonly #held: Held;
  readonly #mostData: number;
  #lastTick = -1;

  constructor(ticker: Ticker<W>, options: ConnectionOptions = {}) {
    checkKeys("options", options, ["budget", "packetSize", "radius"]);
    const { budget = 16_000, packetSize = 1200, radius = 150 } = options;
    checkLength("budget", budget);
    checkCount("packetSize", packetSize, LEAST_ROOM, 2 ** 16);
    check(typeof radius === "number" && radius >= 0, "radius", "a number, zero or more", radius);
    this.#mostData = Math.min(1024, packetSize - LEAST_ROOM);
    this.#held = new Held(ticker, (call) => call.newConnection(budget, packetSize, radius), "freeConnection");
  }

  /** Takes a packet from the client, in any order. It is safe from any sender, and throws for one that is not valid. */
  receive(packet: Uint8Array | ArrayBuffer): void {
    const { core, call, address } = this.#held;
    this.#held.read("packet", "client's packet", packet, () => call.receiveInputs(address, core.ticks));
  }

  /**
   * The client's input for a tick. If that one is late or lost, it is the newest from before it, and nothing once that is over
   * 15 ticks old.
   */
  input(tick: number): Uint8Array | undefined {
    checkId("tick", tick);
    return this.#held.bytes(this.#held.call.input(this.#held.address, tick));
  }

  /** How many ticks have had to do without their own input, since the first came. */
  get missedInputs(): number {
    return this.#held.call.missedInputs(this.#held.address);
  }

  /**
   * The packet for the tick that has just run, for a client that is at `centre`. Send one every few ticks. List every body each
   * time: it picks those that are near and have news. One that is not listed, or is not finite, leaves.
   *
   * @param data the game's own state: up to 1,024 bytes, and 400 less than a packet. It takes one bit while it stays the same.
   */
  packet(
    centre: W["gravity"],
    replicas: Iterable<Replica<W>>,
    data: Uint8Array = NOTHING,
  ): Uint8Array<ArrayBuffer> {
    const { core, module, call, address } = this.#held;
    const [{ space, world }, place] = [core.mirror, [NaN, NaN, NaN]];
    if (core.ticks <= this.#lastTick)
      throw new TickwrightError(
        `tick ${core.ticks} can't have a packet after tick ${this.#lastTick} has had one`,
      );
    if (isObject(centre)) space.putVector(place, 0, centre as unknown as Vector);
    check(place.every(Number.isFinite), "centre", "a finite vector", centre);
    check(isObject(replicas) && Symbol.iterator in replicas, "replicas", "an array", replicas);
    const all = [...replicas].map((replica, at): (number | Numbers)[] => {
      check(isObject(replica), `replicas[${at}]`, "an object", replica);
      const { id, body, owned = false, priority = 1, data: own = NOTHING } = replica;
      checkId(`replicas[${at}].id`, id);
      checkLength(`replicas[${at}].priority`, priority);
      const state = new Float32Array(STATE_LENGTH + 1).fill(priority, STATE_LENGTH);
      readState(space, checkBody(world, body, `replicas[${at}].body`), state, 0);
      return [
        id % 2 ** 32,
        Math.floor(id / 2 ** 32),
        state,
        +owned,
        ...byteParts(checkBytes(`replicas[${at}].data`, own, 255)),
      ];
    });
    module.send([place, ...byteParts(checkBytes("data", data, this.#mostData)), all.length, ...all.flat()]);
    this.#lastTick = core.ticks;
    const packet = this.#held.bytes(call.writeStates(address, core.ticks, world.timestep, world.lengthUnit));
    if (!packet) throw new TickwrightError("the client has acknowledged nothing for too long: drop it");
    return packet as Uint8Array<ArrayBuffer>;
  }

  /** Frees what it holds in WebAssembly. */
  free(): void {
    this.#held.free();
  }
}
