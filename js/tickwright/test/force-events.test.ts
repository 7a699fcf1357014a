// Contact force events in the game's own queue, which hears each tick as one step.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Policy } from "tickwright";
import type { RAPIER } from "./support/rapier.js";
import { type Build, DIMENSIONS, GRAVITY, near, Stage } from "./support/stage.js";

const MASS = 1300;

function drain(queue: RAPIER.EventQueue) {
  const read = (event: RAPIER.TempContactForceEvent) => ({
    colliders: [event.collider1(), event.collider2()],
    total: event.totalForce(),
    magnitude: event.totalForceMagnitude(),
    direction: event.maxForceDirection(),
    most: event.maxForceMagnitude(),
  });
  const events: ReturnType<typeof read>[] = [];
  queue.drainContactForceEvents((event) => events.push(read(event)));
  return events;
}

function heard(stage: Stage, shape: RAPIER.ColliderDesc, threshold = 0): RAPIER.ColliderDesc {
  const { CONTACT_FORCE_EVENTS } = stage.rapier.ActiveEvents;
  return shape.setMass(MASS).setActiveEvents(CONTACT_FORCE_EVENTS).setContactForceEventThreshold(threshold);
}

/** For each tick of a head-on, its events and the momentum that the left body lost. */
function headOn(build: Build, policy: Policy, speed: number, threshold = 0) {
  const stage = new Stage(build, { policy });
  stage.ageHandles();
  const [left, right] = stage.headOn({ speed, shape: heard(stage, stage.box(), threshold) });
  const queue = new stage.rapier.EventQueue(false);
  const ticks = Array.from({ length: 6 }, () => {
    const before = left.linvel().x;
    stage.ticker.tick(queue);
    return { events: drain(queue), impulse: (before - left.linvel().x) * MASS };
  });
  const blow = ticks.reduce((most, tick) => (tick.impulse > most.impulse ? tick : most));
  return {
    ticks,
    blow,
    dt: stage.world.timestep,
    colliders: [left, right].map((body) => body.collider(0).handle),
  };
}

for (const build of DIMENSIONS) {
  // Under "plain" the events are rapier.js's own, so it shows what the others are held to.
  for (const policy of ["plain", "local", "adaptive", "fixed:4"] as Policy[]) {
    const title = `${build.name}, ${policy}`;

    test(`${title}: a pair has one force event a tick, whose force times the tick is the impulse`, () => {
      for (const speed of [2, 5, 15]) {
        const { ticks, blow, dt } = headOn(build, policy, speed);
        assert.ok(blow.impulse > (MASS * speed) / 2);
        for (const { events, impulse } of ticks) {
          near(
            (events.at(0)?.magnitude ?? 0) * dt,
            impulse,
            MASS * speed * 0.03,
            `the impulse at ${speed} m/s`,
          );
          assert.ok(events.length <= 1, `${events.length} events in a tick`);
        }
      }
    });

    test(`${title}: a force event names the game's colliders, and its force points from the first to the second`, () => {
      const { blow, dt, colliders } = headOn(build, policy, 15);
      assert.equal(blow.events.length, 1);
      const [{ colliders: named, total, magnitude, direction, most }] = blow.events;
      assert.deepEqual(new Set(named), new Set(colliders));
      const sign = named[0] === colliders[0] ? 1 : -1;
      near(total.x * sign * dt, blow.impulse, blow.impulse * 0.03, "the impulse along x");
      near(total.y, 0, magnitude * 0.02, "the force along y");
      near(direction.x, sign, 0.01, "the direction");
      // The strongest of up to four points.
      assert.ok(most > magnitude * 0.24 && most < magnitude * 1.01, `${most} N at a point, of ${magnitude}`);
    });

    test(`${title}: the threshold is held against the tick's mean force`, () => {
      const { blow, dt } = headOn(build, policy, 15);
      const count = (share: number) =>
        headOn(build, policy, 15, (share * blow.impulse) / dt).ticks.flatMap(({ events }) => events).length;
      assert.deepEqual([count(0.9), count(1.1)], [1, 0]);
    });

    test(`${title}: a resting box presses with its weight while others crash`, () => {
      const stage = new Stage(build, { policy }, GRAVITY);
      const queue = new stage.rapier.EventQueue(false);
      stage.ground();
      stage.moving(0, 0.5, 0, heard(stage, stage.box()));
      for (let tick = 0; tick < 10; tick++) stage.ticker.tick(queue);
      drain(queue);
      stage.headOn({ y: 30 });
      for (let tick = 0; tick < 4; tick++) {
        stage.ticker.tick(queue);
        const events = drain(queue);
        assert.equal(events.length, 1);
        near(events[0].magnitude, MASS * GRAVITY, MASS * GRAVITY * 0.05, "the force");
      }
    });
  }

  test(`${build.name}: a crash of colliders that ask for no events gives none`, () => {
    const stage = new Stage(build);
    const queue = new stage.rapier.EventQueue(false);
    stage.headOn();
    assert.ok([1, 2, 3].map(() => stage.ticker.tick(queue)).some(({ steps }) => steps > 1));
    assert.deepEqual(drain(queue), []);
    queue.drainCollisionEvents(() => assert.fail("a collision event came"));
  });
}
