// gzip can repeat only what it saw in the last 32 kB, so functions that are alike are put side by side.

import binaryen from "binaryen";

const WINDOW = 32_768;
/** Functions are compared by their runs of this many bytes. */
const RUN = 5;
const CODE_SECTION = 10;

/** The bytes of each function that a module defines. */
function bodiesOf(bytes: Buffer): string[] {
  let at = 8;
  const count = () => {
    for (let [value, scale] = [0, 1]; ; scale *= 128) {
      value += (bytes[at] & 127) * scale;
      if (bytes[at++] < 128) return value;
    }
  };
  const sized = () => {
    const size = count();
    return bytes.toString("latin1", at, (at += size));
  };
  while (bytes[at++] !== CODE_SECTION) sized();
  count();
  return Array.from({ length: count() }, sized);
}

/** Takes in turn the body with the largest share of its runs in the window. A rare or a recent run counts for more. */
function ordered(bodies: readonly string[]): number[] {
  const [ids, owners] = [new Map<string, number>(), [] as number[]];
  const all = bodies.map((body) => {
    const own = new Set<number>();
    for (let at = 0; at + RUN <= body.length; at++) {
      const run = body.slice(at, at + RUN);
      const id = ids.get(run) ?? owners.push(0) - 1;
      ids.set(run, id);
      own.add(id);
    }
    for (const id of own) owners[id]++;
    return Int32Array.from(own);
  });
  const shared = all.map((runs) => runs.filter((id) => owners[id] > 1));
  const lastSeen = new Float64Array(owners.length).fill(-WINDOW);
  const [left, order] = [new Set(bodies.keys()), [] as number[]];
  for (let written = 0; left.size > 0; ) {
    let [best, bestShare] = [0, -1];
    for (const place of left) {
      let [seen, whole] = [0, Number.MIN_VALUE];
      for (const id of shared[place]) {
        const age = (written - lastSeen[id]) / WINDOW;
        whole += 1 / owners[id];
        if (age < 1) seen += (1 - age / 2) / owners[id];
      }
      if (seen / whole > bestShare) [best, bestShare] = [place, seen / whole];
    }
    left.delete(best);
    order.push(best);
    for (const id of shared[best]) lastSeen[id] = written;
    written += bodies[best].length;
  }
  return order;
}

export function orderByLikeness(module: binaryen.Module): void {
  const defined = Array.from({ length: module.getNumFunctions() }, (_, index) =>
    binaryen.getFunctionInfo(module.getFunctionByIndex(index)),
  ).filter(({ body }) => body !== 0);
  for (const place of ordered(bodiesOf(Buffer.from(module.emitBinary())))) {
    const { name, params, results, vars, body } = defined[place];
    module.removeFunction(name);
    module.addFunction(name, params, results, vars, body);
  }
}
