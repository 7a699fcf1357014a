// `one-way-layer` and `unused-layer`.

import type { ColliderEntry } from "../mirror/entries.js";
import { FIXED } from "../rapier/types.js";
import { bodiesOf, type Found, type DoctorContext } from "./context.js";

const ALL = 0xffff;
/** A filter that lets in more groups than this leaves the choice to the other side. */
const CHOOSY = 12;

const moves = ({ parent }: ColliderEntry) => parent !== undefined && parent.kind !== FIXED;
const count = (bits: number) => bits.toString(2).replaceAll("0", "").length;

export function layers(context: DoctorContext): Found[] {
  // For each value of the groups, a collider that has it: one that moves, if any does.
  const seen = new Map<number, ColliderEntry>();
  let used = 0;
  for (const entry of context.colliders) {
    const groups = entry.collider.collisionGroups();
    if (groups >>> 16 === ALL) continue;
    used |= groups >>> 16;
    const known = seen.get(groups);
    if (!known || (moves(entry) && !moves(known))) seen.set(groups, entry);
  }
  const name = (mask: number) => {
    const index = 31 - Math.clz32(mask & -mask);
    return `\`${context.layers.at(index) ?? `group ${index}`}\``;
  };
  const found = new Map<string, Found>();
  for (const [asking, a] of seen) {
    for (const [refusing, b] of seen) {
      const [own, wants, theirs, allows] = [asking >>> 16, asking & ALL, refusing >>> 16, refusing & ALL];
      if (
        !(wants & theirs) ||
        count(wants) > CHOOSY ||
        own === 0 ||
        own === theirs ||
        allows & own ||
        !(moves(a) || moves(b))
      )
        continue;
      const [asker, refuser] = [name(own), name(wants & theirs)];
      const message = `layer ${asker} lists ${refuser}, which does not list it back: ${context.name(a)} and ${context.name(b)} never collide`;
      const fix = `add ${asker} to what ${refuser} collides with, or take ${refuser} off the list of ${asker}`;
      found.set(asker + refuser, {
        rule: "one-way-layer",
        severity: "warning",
        bodies: bodiesOf(a, b),
        value: 1,
        limit: 2,
        unit: "directions",
        message,
        fix,
      });
    }
  }
  const unused = context.layers.flatMap((layer, index): Found | [] => {
    const [message, fix] = [
      `no collider is in layer \`${layer}\``,
      `put the colliders that it was meant for in \`${layer}\`, or remove it`,
    ];
    return used & (1 << index)
      ? []
      : {
          rule: "unused-layer",
          severity: "note",
          bodies: [],
          value: 0,
          limit: 1,
          unit: "colliders",
          message,
          fix,
        };
  });
  return [...found.values(), ...unused];
}
