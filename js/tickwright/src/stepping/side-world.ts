// Runs one group through the tick in a world of its own, built from the main world's state alone.

import { Timeline } from "../events/timeline.js";
import type { Touches } from "../events/touches.js";
import type { BodyEntry } from "../mirror/entries.js";
import { Mirror } from "../mirror/mirror.js";
import { readState } from "../rapier/space.js";
import { indexOf } from "../rapier/types.js";
import { Watch } from "../rapier/watch.js";
import * as Row from "../wasm/row.js";
import { Scene } from "../wasm/scene.js";
import { Copy } from "./copy.js";
import type { Group } from "./crashes.js";
import { Planned } from "./planned.js";
import type { Rules } from "./rules.js";
import { type Run, throughTick } from "./run.js";
import { type Ledgers, seeTouches } from "./witness.js";

/** What a group's run came to. It counts only if the run is kept. */
export interface Outcome {
  readonly run: Run;
  readonly states: ReadonlyMap<BodyEntry, Float32Array>;
  readonly touches: Touches;
  readonly timeline: Timeline;
}

export const ownersOf = (members: readonly BodyEntry[]) => new Set(members.map(({ index }) => index * 2));

/** Takes at most `most` steps, and leaves each member's trail in the main world's scene. */
export function runAside(main: Mirror, rules: Rules, ledgers: Ledgers, group: Group, most: number): Outcome {
  const { rapier, space } = main;
  const copy = new Copy(main);
  const scene = new Scene(space.dimensions);
  try {
    const members = group.members
      .sort((a, b) => a.index - b.index)
      .map((entry) => ({ entry, body: copy.addBody(entry), trail: [] as number[] }));
    const own = group.members
      .flatMap((member) => member.colliders)
      .filter(({ enabled, sensor }) => enabled && !sensor);
    for (const collider of [...own, ...[...group.scenery].sort((a, b) => a.index - b.index)])
      copy.addCollider(collider);

    const mirror = new Mirror(rapier, space, copy.world, scene, new Watch(), {
      mirror: main,
      colliders: copy.colliders,
    });
    const noteKeys = (time: number) => {
      for (const { body, trail } of members)
        trail.push(time, ...scene.read(indexOf(body.handle), 0, Row.POSE_LENGTH));
    };
    const touches = ledgers.touches.copy(ownersOf(group.members));
    const timeline = new Timeline(ledgers.timeline.tick);
    mirror.read();
    noteKeys(0);
    const run = throughTick(mirror, rules, new Planned(most, "side"), (span, fast) => {
      noteKeys(span.end);
      seeTouches(mirror, rules, { touches, timeline }, span, fast);
    });

    for (const { entry, trail } of members) {
      main.scene.setTrail(
        entry.index,
        trail,
        entry.colliders.filter(({ enabled }) => enabled).map(({ index }) => index),
      );
    }
    return {
      run,
      states: new Map(members.map(({ entry, body }) => [entry, readState(space, body)])),
      touches,
      timeline,
    };
  } finally {
    scene.free();
    copy.world.free();
  }
}
