// rapier.js has no getters or setters for most of the solver's parameters, or for a joint's motors and springs. Its
// snapshots hold them all. So they are read and written as the snapshot of a world that is empty but for that part.

import { TickwrightError } from "../errors.js";
import type { Space } from "./space.js";
import type { Rapier, World } from "./types.js";

type Part = "integrationParameters" | "impulseJoints" | "multibodyJoints";
type Contents = NonNullable<ReturnType<World["serializationPipeline"]["raw"]["deserializeAll"]>>;

export class PartialSnapshots {
  readonly empty: World;

  constructor(
    readonly rapier: Rapier,
    readonly space: Space,
  ) {
    this.empty = this.newWorld();
  }

  newWorld(): World {
    return new this.rapier.World(this.space.vector([0, 0, 0], 0));
  }

  /** The snapshot of an empty world with one part of `world`. */
  take(world: World, part: Part): DataView {
    const { empty } = this;
    const of = <P extends Part>(name: P) => (name === part ? world : empty)[name];
    const bytes = empty.serializationPipeline.serializeAll(
      empty.gravity,
      of("integrationParameters"),
      empty.islands,
      empty.broadPhase,
      empty.narrowPhase,
      empty.bodies,
      empty.colliders,
      empty.softBodies,
      of("impulseJoints"),
      of("multibodyJoints"),
    );
    return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Gives a part of such a snapshot, which the caller frees. */
  open<T>(snapshot: DataView, take: (contents: Contents) => T | undefined): T {
    const contents = this.empty.serializationPipeline.raw.deserializeAll(bytesOf(snapshot));
    const part = contents && take(contents);
    contents?.free();
    if (!part) throw new Error("rapier.js refused its own snapshot");
    return part;
  }

  /** Refuses a build of rapier.js whose snapshots are not laid out as expected. */
  check(isExpected: () => boolean): void {
    let cause: unknown;
    try {
      if (isExpected()) return;
    } catch (error) {
      cause = error;
    }
    throw new TickwrightError(
      `this build of rapier.js ${this.rapier.version()} lays out its snapshots in a way that tickwright does not know: install 0.21.0`,
      { cause },
    );
  }
}

export function bytesOf({ buffer, byteOffset, byteLength }: DataView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}
