// `restore` goes to a checkpoint, and `rollBack` runs again what the player has seen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { type Report, stateHash, TickwrightError } from "tickwright";
import { run, vector } from "./support/scenes.js";
import { type Build, DIMENSIONS, Stage } from "./support/stage.js";

/** A head-on at 6 m/s each that comes in the fifth tick, saved after the first. */
function saved(build: Build) {
  const stage = new Stage(build);
  const [a, b] = stage.headOn({ speed: 6, tick: 5 });
  stage.ticker.tick();
  return { stage, ticker: stage.ticker, a, b, snapshot: stage.ticker.save() };
}

const replayed = (reports: readonly Report[]) => reports.map((report) => report.replayed);

/** For each touch that began, whether it is marked as replayed. */
const touchesReplayed = (reports: readonly Report[]) =>
  reports
    .flatMap(({ events }) => events)
    .filter(({ kind }) => kind === "contact_began")
    .map((event) => event.replayed);

for (const build of DIMENSIONS) {
  test(`${build.name}: after a restore, ticks and their events are new`, () => {
    const { ticker, snapshot } = saved(build);
    run(ticker, 6);
    ticker.restore(snapshot);
    const again = run(ticker, 8);
    assert.deepEqual(replayed(again), new Array(8).fill(false));
    assert.deepEqual([again[0].tick, touchesReplayed(again)], [2, [false]]);
  });

  test(`${build.name}: a restore forgets an earlier rollback`, () => {
    const { ticker, snapshot } = saved(build);
    run(ticker, 6);
    ticker.rollBack(snapshot);
    ticker.restore(snapshot);
    const again = run(ticker, 6);
    assert.deepEqual([replayed(again), touchesReplayed(again)], [new Array(6).fill(false), [false]]);
  });

  for (const goBack of ["restore", "rollBack"] as const) {
    test(`${build.name}: ${goBack} takes back body settings that were made since the save`, () => {
      const { stage, ticker, a, snapshot } = saved(build);
      run(ticker, 6);
      const hash = stateHash(stage.world);
      ticker.setBodySettings(a, { ccd: "off" });
      ticker[goBack](snapshot);
      run(ticker, 6);
      assert.equal(stateHash(stage.world), hash);
    });

    test(`${build.name}: ${goBack} brings back the body settings of the save`, () => {
      const { ticker, a } = saved(build);
      ticker.setBodySettings(a, { ccd: "off" });
      const snapshot = ticker.save();
      ticker.setBodySettings(a, { ccd: "all" });
      assert.ok(run(ticker, 6).some(({ steps }) => steps > 1));
      ticker[goBack](snapshot);
      assert.ok(run(ticker, 6).every(({ steps }) => steps === 1));
    });
  }

  test(`${build.name}: a restore keeps the ticker's own settings`, () => {
    const { ticker, snapshot } = saved(build);
    ticker.setSettings({ policy: "fixed:3" });
    ticker.restore(snapshot);
    assert.deepEqual([ticker.settings.policy, ticker.tick().steps], ["fixed:3", 3]);
  });

  test(`${build.name}: a rollback takes back the ticker's own settings`, () => {
    const { ticker, snapshot } = saved(build);
    const { settings } = ticker;
    ticker.setSettings({ policy: "fixed:3", tolerance: 0.05 });
    ticker.rollBack(snapshot);
    assert.deepEqual([ticker.settings, ticker.tick().steps], [settings, 1]);
  });

  test(`${build.name}: after a rollback, the ticks and events that the game has had are replayed`, () => {
    const { stage, ticker, snapshot } = saved(build);
    const first = run(ticker, 6);
    const hash = stateHash(stage.world);
    ticker.rollBack(snapshot);
    const again = run(ticker, 6);
    assert.equal(stateHash(stage.world), hash);
    assert.deepEqual([replayed(first), touchesReplayed(first)], [new Array(6).fill(false), [false]]);
    assert.deepEqual([replayed(again), touchesReplayed(again)], [new Array(6).fill(true), [true]]);
    assert.equal(ticker.tick().replayed, false);
  });

  test(`${build.name}: a second rollback in mid-replay still knows what the game has had`, () => {
    const { ticker, snapshot } = saved(build);
    run(ticker, 6);
    ticker.rollBack(snapshot);
    ticker.tick();
    ticker.rollBack(snapshot);
    const again = run(ticker, 7);
    assert.deepEqual([replayed(again).indexOf(false), touchesReplayed(again)], [6, [true]]);
  });

  test(`${build.name}: a crash that a correction delays is replayed only within a quarter of a second`, () => {
    const found = [5, 25].map((delay) => {
      const { stage, ticker, b, snapshot } = saved(build);
      run(ticker, 40);
      ticker.rollBack(snapshot);
      const closing = 2 * Math.abs(b.linvel().x);
      b.setTranslation(vector(b.translation().x + closing * delay * stage.world.timestep, 0, 0), true);
      return touchesReplayed(run(ticker, 40));
    });
    assert.deepEqual(found, [[true], [false]]);
  });

  test(`${build.name}: a crash that only the corrected ticks have is new, in a tick that is replayed`, () => {
    const { stage, ticker, b, snapshot } = saved(build);
    run(ticker, 6);
    ticker.rollBack(snapshot);
    stage.moving(b.translation().x, 0, b.linvel().x);
    b.setTranslation(vector(0, 50, 0), true);
    const again = run(ticker, 6);
    assert.deepEqual([replayed(again), touchesReplayed(again)], [new Array(6).fill(true), [false]]);
  });

  test(`${build.name}: a rollback refuses what is not a snapshot`, () => {
    assert.throws(() => saved(build).ticker.rollBack({} as never), TickwrightError);
  });
}
