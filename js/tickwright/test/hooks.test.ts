// Hooks are given what rapier.js's own step gives them.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Policy } from "tickwright";
import type { RAPIER } from "./support/rapier.js";
import { DIMENSIONS, Stage } from "./support/stage.js";

for (const build of DIMENSIONS) {
  for (const policy of ["plain", "local", "adaptive"] as Policy[]) {
    test(`${build.name}, ${policy}: hooks get the game's handles, and null for a collider with no body`, () => {
      const stage = new Stage(build, { policy });
      const { rapier, world, ticker } = stage;
      stage.ageHandles();
      const wall = world.createCollider(stage.box(0.5, 5).setTranslation(3, 0, 0));
      const zone = world.createCollider(stage.box(0.5, 5).setTranslation(1, 0, 0).setSensor(true));
      const { FILTER_CONTACT_PAIRS, FILTER_INTERSECTION_PAIRS } = rapier.ActiveHooks;
      const shot = stage.moving(
        0,
        0,
        20,
        stage.ball(0.2).setActiveHooks(FILTER_CONTACT_PAIRS | FILTER_INTERSECTION_PAIRS),
      );

      // An error that is thrown in a hook does not come out of rapier.js's step, so the calls are judged after it.
      const seen = new Set<string>();
      const side = (hook: string, collider: number, body: unknown) => `${hook} ${collider} ${String(body)}`;
      const note = (hook: string, [first, second, firstBody, secondBody]: number[]) =>
        seen.add(side(hook, first, firstBody)).add(side(hook, second, secondBody));
      const hooks: RAPIER.PhysicsHooks = {
        filterContactPair(...handles) {
          note("contact", handles);
          return rapier.SolverFlags.COMPUTE_IMPULSE;
        },
        filterIntersectionPair(...handles) {
          note("intersection", handles);
          return true;
        },
      };
      const queue = new rapier.EventQueue(false);
      for (let tick = 0; tick < 12; tick++) ticker.tick(queue, hooks);

      const due = [
        side("contact", wall.handle, null),
        side("intersection", zone.handle, null),
        ...["contact", "intersection"].map((hook) => side(hook, shot.collider(0).handle, shot.handle)),
      ];
      // rapier.js also puts a sensor's pair to the contact filter.
      seen.delete(side("contact", zone.handle, null));
      assert.deepEqual([...seen].sort(), due.sort());
    });
  }
}

test("a hook may ask the ticker what touches, and is told why it can't save", () => {
  const stage = new Stage(DIMENSIONS[0], {}, 9.81);
  const { rapier, ticker } = stage;
  const ground = stage.ground();
  const [crate, far] = [0.5, 30].map((y) =>
    stage.moving(0, y, 0, stage.box().setActiveHooks(rapier.ActiveHooks.FILTER_CONTACT_PAIRS)),
  );
  let answers: unknown[] = [];
  const hooks: RAPIER.PhysicsHooks = {
    filterContactPair() {
      answers = [
        ticker.touching(crate, ground),
        ticker.touching(ground, crate),
        ticker.touching(far, ground),
      ];
      try {
        ticker.save();
      } catch (error) {
        answers.push(String(error).includes("from a hook"));
      }
      return rapier.SolverFlags.COMPUTE_IMPULSE;
    },
    filterIntersectionPair: () => true,
  };
  const queue = new rapier.EventQueue(true);
  for (let tick = 0; tick < 5; tick++) ticker.tick(queue, hooks);
  assert.deepEqual(answers, [true, true, false, true]);
});
