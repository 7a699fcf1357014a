// Each entry point loads its own WebAssembly, and the first to load holds for the thread, so each runs in a process.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

/** The doctor's fix for a head-on under `plain` and the hash after it, in each dimension, or the error's message. */
function outcomes(entry: string): Record<"2" | "3", string> {
  const program = `
    import { init, stateHash, Ticker } from "${entry}";
    import { examine } from "tickwright/doctor";
    await init();
    const outcomes = {};
    for (const dimensions of [2, 3]) {
      const { default: RAPIER } = await import(\`@dimforge/rapier\${dimensions}d-compat\`);
      await RAPIER.init();
      const world = new RAPIER.World({ x: 0, y: -10, z: 0 });
      for (const side of [-1, 1]) {
        const body = RAPIER.RigidBodyDesc.dynamic().setTranslation(3.3 * side, side / 4, 0).setLinvel(-30 * side, 0, 0);
        world.createCollider(RAPIER.ColliderDesc.cuboid(1, 1, 1), world.createRigidBody(body));
      }
      try {
        const ticker = new Ticker(RAPIER, world);
        const found = examine(new Ticker(RAPIER, RAPIER.World.restoreSnapshot(world.takeSnapshot()), { policy: "plain" }), { seconds: 0.2 });
        const steps = Array.from({ length: 10 }, () => ticker.tick().steps);
        outcomes[dimensions] = \`\${Math.max(...steps) > 1 ? "cut" : "calm"} \${found[0].proof.code} \${stateHash(world)}\`;
      } catch (error) {
        outcomes[dimensions] = \`\${error.name}: \${error.message}\`;
      }
    }
    console.log(JSON.stringify(outcomes));`;
  const printed = execFileSync(process.execPath, ["--input-type=module", "-e", program], {
    encoding: "utf8",
  });
  return JSON.parse(printed) as Record<"2" | "3", string>;
}

const both = outcomes("tickwright");

for (const [own, other] of [
  ["2", "3"],
  ["3", "2"],
] as const) {
  test(`tickwright/${own}d has the main entry point's bits, and says where to import ${other}D from`, () => {
    const found = outcomes(`tickwright/${own}d`);
    assert.match(found[own], /^cut ticker.setSettings/);
    assert.equal(found[own], both[own]);
    assert.match(found[other], new RegExp(`^TickwrightError: .*import from "tickwright/${other}d"`));
  });
}
