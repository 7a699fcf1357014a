// Collision events in the game's own queue, and when that queue is emptied.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Policy } from "tickwright";
import type { RAPIER } from "./support/rapier.js";
import { vector } from "./support/scenes.js";
import { type Build, DIMENSIONS, Stage } from "./support/stage.js";

/** Drains the collision events, as "NAME+NAME start" or "NAME+NAME stop". */
function collisions(queue: RAPIER.EventQueue, bodies: Record<string, RAPIER.RigidBody>): string[] {
  const names = new Map(Object.entries(bodies).map(([name, body]) => [body.collider(0).handle, name]));
  const heard: string[] = [];
  queue.drainCollisionEvents((first, second, started) => {
    const pair = [first, second].map((handle) => names.get(handle) ?? `unknown ${handle}`);
    heard.push(`${pair.sort().join("+")} ${started ? "start" : "stop"}`);
  });
  return heard;
}

function countForces(queue: RAPIER.EventQueue): number {
  let count = 0;
  queue.drainContactForceEvents(() => count++);
  return count;
}

function listening(build: Build, policy: Policy = "local", autoDrain = false) {
  const stage = new Stage(build, { policy });
  stage.ageHandles();
  const { COLLISION_EVENTS, CONTACT_FORCE_EVENTS } = stage.rapier.ActiveEvents;
  const queue = new stage.rapier.EventQueue(autoDrain);
  return {
    stage,
    queue,
    heard: (shape: RAPIER.ColliderDesc) => shape.setActiveEvents(COLLISION_EVENTS | CONTACT_FORCE_EVENTS),
    run: (ticks: number) => {
      for (let tick = 0; tick < ticks; tick++) stage.ticker.tick(queue);
    },
  };
}

/** Two balls that meet and part again inside the first tick. */
function bounce(build: Build, policy: Policy = "local", autoDrain = false) {
  const scene = listening(build, policy, autoDrain);
  const [a, b] = scene.stage.headOn({ tick: 1, shape: scene.heard(scene.stage.ball().setRestitution(1)) });
  return { ...scene, bodies: { a, b } };
}

const BOUNCE = ["a+b start", "a+b stop"];

for (const build of DIMENSIONS) {
  for (const policy of ["local", "adaptive", "fixed:4"] as Policy[]) {
    const title = `${build.name}, ${policy}`;

    test(`${title}: a crash starts once, and stops once when the bodies are parted`, () => {
      const { stage, queue, heard, run } = listening(build, policy);
      const [a, b] = stage.headOn({ speed: 5, shape: heard(stage.box()) });
      for (const body of [a, b]) body.addForce(vector(-Math.sign(body.translation().x) * 10, 0, 0), true);
      run(10);
      assert.deepEqual(collisions(queue, { a, b }), ["a+b start"]);
      b.setTranslation(vector(0, 50, 0), true);
      run(3);
      assert.deepEqual(collisions(queue, { a, b }), ["a+b stop"]);
    });

    test(`${title}: a crash stops once when one of its bodies is removed`, () => {
      const { stage, queue, heard, run } = listening(build, policy);
      const [a, b] = stage.headOn({ speed: 5, shape: heard(stage.box()) });
      const gone = b.collider(0).handle;
      run(2);
      assert.deepEqual(collisions(queue, { a, b }), ["a+b start"]);
      stage.world.removeRigidBody(b);
      run(3);
      assert.deepEqual(collisions(queue, { a }), [`a+unknown ${gone} stop`]);
    });

    test(`${title}: a bounce inside one tick starts once and stops once`, () => {
      const { queue, bodies, run } = bounce(build, policy);
      run(5);
      assert.ok(bodies.a.linvel().x < 0);
      assert.deepEqual(collisions(queue, bodies), BOUNCE);
    });

    test(`${title}: a sensor that is crossed inside one tick starts once and stops once`, () => {
      const { stage, queue, heard, run } = listening(build, policy);
      const gate = stage.fixed(0.7, 0, heard(stage.box(0.01, 1).setSensor(true)));
      const shot = stage.moving(0, 0, 120, stage.ball(0.05));
      run(4);
      assert.deepEqual(collisions(queue, { gate, shot }), ["gate+shot start", "gate+shot stop"]);
    });
  }

  test(`${build.name}: the queue hears the sensor on a bounce's way, and not the one behind the wall`, () => {
    const { stage, queue, heard, run } = listening(build);
    const [gate, goal] = [0.3, 1.8].map((x) => stage.fixed(x, 0, heard(stage.box(0.01, 1).setSensor(true))));
    stage.fixed(1.6, 0, stage.box(0.01, 1));
    const shot = stage.moving(0, 0, 120, stage.ball(0.05));
    run(4);
    assert.deepEqual(collisions(queue, { gate, goal, shot }), ["gate+shot start", "gate+shot stop"]);
  });

  test(`${build.name}: a queue keeps its events until they are drained, and gives them once`, () => {
    const { queue, bodies, run } = bounce(build);
    run(5);
    assert.deepEqual([collisions(queue, bodies), countForces(queue) > 0], [BOUNCE, true]);
    assert.deepEqual([collisions(queue, bodies), countForces(queue)], [[], 0]);
  });

  test(`${build.name}: a queue that is cleared has no events, and hears later ones`, () => {
    const { stage, queue, bodies, run } = bounce(build);
    run(3);
    queue.clear();
    assert.deepEqual([collisions(queue, bodies), countForces(queue)], [[], 0]);
    bodies.a.setLinvel(vector(30, 0, 0), true);
    bodies.b.setLinvel(vector(-30, 0, 0), true);
    stage.ticker.advance(5.5 / 60, undefined, queue);
    assert.deepEqual(collisions(queue, bodies), BOUNCE);
  });

  test(`${build.name}: a queue that drains itself has all of the last tick's events, and no older ones`, () => {
    const [once, later] = [1, 5].map((ticks) => {
      const { queue, bodies, run } = bounce(build, "local", true);
      run(ticks);
      return [collisions(queue, bodies).at(0), countForces(queue)];
    });
    assert.deepEqual(once, ["a+b start", 1]);
    assert.deepEqual(later, [undefined, 0]);
  });

  test(`${build.name}: a queue that drains itself has all of the last frame's events, and no older ones`, () => {
    // The later frame is too short for a tick in the last case.
    const [once, ...later] = [[4.5], [4.5, 1], [4.5, 0.1]].map((frames) => {
      const { stage, queue, bodies } = bounce(build, "local", true);
      for (const ticks of frames) stage.ticker.advance(ticks / 60, undefined, queue);
      return [collisions(queue, bodies), countForces(queue)];
    });
    assert.deepEqual(once, [BOUNCE, 1]);
    for (const frame of later) assert.deepEqual(frame, [[], 0]);
  });

  test(`${build.name}: a queue that a ticker has used still serves rapier.js's own step`, () => {
    const { stage, queue, heard, run } = listening(build);
    run(1);
    const [a, b] = [0, 0.999].map((x) => stage.moving(x, 0, 0, heard(stage.box())));
    stage.world.step(queue);
    assert.deepEqual(collisions(queue, { a, b }), ["a+b start"]);
  });
}

for (const build of DIMENSIONS) {
  for (const policy of ["local", "adaptive"] as Policy[]) {
    test(`${build.name}, ${policy}: a bounce inside a tick has its contacts in the narrow phase, until the next tick`, () => {
      const { stage, heard, run } = listening(build, policy);
      const [a, b] = stage.headOn({ tick: 1, shape: heard(stage.ball().setRestitution(1)) });
      const pushes = (from: RAPIER.RigidBody, to: RAPIER.RigidBody) => {
        const found: number[] = [];
        stage.world.contactPair(from.collider(0), to.collider(0), (manifold, flipped) => {
          assert.ok(Math.abs(manifold.solverContactPoint(0)?.x ?? NaN) < 0.3);
          assert.equal(manifold.localContactPoint1(manifold.numContacts()), null);
          found.push(Math.round(flipped ? -manifold.normal().x : manifold.normal().x));
        });
        return found;
      };
      run(1);
      assert.deepEqual([pushes(a, b), pushes(b, a)], [[1], [-1]]);
      run(2);
      assert.deepEqual(pushes(a, b), []);
    });
  }
}

for (const build of DIMENSIONS) {
  test(`${build.name}: a bounce has its contacts while its start is drained, however many ticks later`, () => {
    const { stage, queue, bodies, run } = bounce(build);
    const [a, b] = [bodies.a.collider(0), bodies.b.collider(0)];
    const found: string[] = [];
    const look = (when: string) => stage.world.contactPair(a, b, () => found.push(when));
    run(5);
    look("before");
    queue.drainCollisionEvents((_first, _second, started) => look(started ? "start" : "stop"));
    look("after");
    assert.deepEqual(found, ["start"]);
  });

  test(`${build.name}: a sensor that was crossed intersects while its start is drained, and only then`, () => {
    const { stage, queue, heard, run } = listening(build);
    const gate = stage.fixed(0.7, 0, heard(stage.box(0.01, 1).setSensor(true)));
    const shot = stage.moving(0, 0, 120, stage.ball(0.05));
    const intersects = () => stage.world.intersectionPair(gate.collider(0), shot.collider(0));
    run(1);
    const found = [intersects()];
    queue.drainCollisionEvents(() => found.push(intersects()));
    assert.deepEqual([...found, intersects()], [false, true, false, false]);
  });

  test(`${build.name}: a freed ticker leaves no contacts of its own in the narrow phase`, () => {
    const { stage, bodies, run } = bounce(build);
    run(1);
    stage.ticker.free();
    for (let step = 0; step < 3; step++) stage.world.step();
    let manifolds = 0;
    stage.world.contactPair(bodies.a.collider(0), bodies.b.collider(0), () => manifolds++);
    assert.equal(manifolds, 0);
  });
}
