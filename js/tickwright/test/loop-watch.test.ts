import assert from "node:assert/strict";
import { test } from "node:test";
import { LoopWatch } from "tickwright/doctor";
import type { RAPIER } from "./support/rapier.js";
import { add, vector } from "./support/scenes.js";
import { DIMENSIONS, GRAVITY, Stage } from "./support/stage.js";

type Act = (bodies: { lift: RAPIER.RigidBody; car: RAPIER.RigidBody }, time: number) => void;

for (const build of DIMENSIONS) {
  /** The messages after 40 frames in which the game acts once a frame, or once a tick. */
  const messages = (act: Act, where: "frame" | "tick", seconds = 1 / 144) => {
    const stage = new Stage(build, {}, GRAVITY);
    const lift = add(stage.world, stage.rapier.RigidBodyDesc.kinematicPositionBased(), stage.box());
    const [bodies, watch] = [{ lift, car: stage.moving(9, 0, 0) }, new LoopWatch(stage.ticker)];
    for (let frame = 1; frame <= 40; frame++) {
      if (where === "frame") act(bodies, frame * seconds);
      watch.beforeFrame();
      watch.afterFrame(
        stage.ticker.advance(seconds, ({ number, dt }) => where === "tick" && act(bodies, number * dt)),
      );
    }
    return watch
      .findings({ name: (body) => (body === lift ? "lift" : "car") })
      .map(({ rule, message }) => `${rule}: ${message}`)
      .join();
  };

  test(`${build.name}: a kinematic target or a push is found once a frame, and not once a tick`, () => {
    const target: Act = ({ lift }, time) => lift.setNextKinematicTranslation(vector(0, time, 0));
    const push: Act = ({ car }) => car.applyImpulse(vector(1, 0, 0), true);
    assert.match(
      messages(target, "frame"),
      /^force-outside-tick: `lift` was given a kinematic target .* 39 frames/,
    );
    assert.match(messages(push, "frame"), /^force-outside-tick: `car` was pushed .* 39 frames/);
    assert.deepEqual([messages(target, "tick"), messages(push, "tick")], ["", ""]);
  });

  test(`${build.name}: the same velocity in each frame, or a kinematic body that is put in place, is no fault`, () => {
    const walk: Act = ({ car }) => car.setLinvel(vector(2, car.linvel().y, 0), true);
    const hover: Act = ({ car }) => car.setLinvel(vector(0, 1, 0), true);
    const put: Act = ({ lift }, time) => lift.setTranslation(vector(0, time, 0), true);
    assert.deepEqual(
      [walk, hover, put].map((act) => messages(act, "frame", 1 / 50)),
      ["", "", ""],
    );
  });

  test(`${build.name}: frames that are too slow for their ticks drop time`, () => {
    assert.match(
      messages(() => undefined, "tick", 0.2),
      /^dropped-time: 40 of 40 frames/,
    );
  });
}
