// `tickwright/react` among @react-three/rapier's own components. `checks/frameworks.test.ts` has it on a canvas.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { BallCollider, CuboidCollider, type RapierRigidBody, RigidBody } from "@react-three/rapier";
import renderer from "@react-three/test-renderer";
import { Activity, Component, type ReactNode, Suspense, use, useEffect, useRef } from "react";
import { stateHash } from "tickwright/3d";
import { SolidCrashes, type SolidCrashesProps, useTick, useTicker, useTickEvents } from "tickwright/react";
import { checkVersion } from "../../src/adapters/react/version.js";
import { SolidCrashes as Copied } from "../support/copied-solid-crashes.js";
import { Cars, mount } from "../support/react.js";

function assertSolid(overlap: number): void {
  assert.ok(Math.abs(overlap) < 0.02, `${overlap} m deep`);
}

function assertSinks(overlap: number): void {
  assert.ok(overlap > 0.2, `${overlap} m deep`);
}

/** A component that notes what each hook gives it. */
function listener() {
  let ref: ReturnType<typeof useTicker> | undefined;
  const heard = {
    ticks: [] as number[],
    events: [] as string[],
    get ticker() {
      return ref?.current;
    },
  };
  function Listener(): null {
    ref = useTicker();
    useTick(({ number }) => heard.ticks.push(number));
    useTickEvents(({ kind, tick }) => heard.events.push(`${kind} ${tick}`));
    return null;
  }
  return { heard, Listener };
}

function crash(solid: ReactNode, key = 0): ReactNode {
  return [<Suspense key="solid">{solid}</Suspense>, <Cars key={key} />];
}

// This one is first, and nothing has called `init`.
test("it loads by itself and makes a head-on solid, which each car and each hook hears once", async () => {
  const { heard, Listener } = listener();
  let hits = 0;
  const page = await mount(
    <SolidCrashes>
      <Listener />
      <Cars onCollisionEnter={() => hits++} />
    </SolidCrashes>,
  );
  assertSolid(await page.overlap());
  assert.equal(hits, 2);
  assert.deepEqual(heard.ticks, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
  assert.deepEqual(heard.events.slice(0, 1), ["contact_began 6"]);
  assert.equal(heard.events.filter((event) => event.startsWith("contact_began")).length, 1);
  const { ticker } = heard;
  await page.unmount();
  assert.equal(heard.ticker, null);
  assert.throws(() => ticker?.tick(), /ticker has been freed/);
});

test("a game's copy of the earlier component still works", async () => {
  const page = await mount(crash(<Copied />));
  assertSolid(await page.overlap());
  await page.unmount();
});

test("it can come, go and come again in a running world", async () => {
  const page = await mount(null);
  for (const [round, isSolid] of [false, true, false, true].entries()) {
    await page.update(crash(isSolid && <SolidCrashes />, round));
    (isSolid ? assertSolid : assertSinks)(await page.overlap());
  }
  await page.unmount();
});

test("props change the running ticker, and a prop that goes takes its setting back", async () => {
  const { heard, Listener } = listener();
  const game = (props: SolidCrashesProps, round: number) =>
    crash(<SolidCrashes {...props} children={<Listener />} />, round);
  const page = await mount(game({ policy: "plain", tolerance: 0.005 }, 0));
  const ticker = heard.ticker ?? assert.fail("there is no ticker");
  assertSinks(await page.overlap());
  await page.update(game({ tolerance: 0.005 }, 1));
  assertSolid(await page.overlap());
  assert.deepEqual([ticker.ticks, ticker.settings.policy, ticker.settings.tolerance], [24, "local", 0.005]);
  ticker.setSettings({ worldBudget: 9 });
  await page.update(game({ tolerance: 0.005 }, 1));
  assert.equal(ticker.settings.worldBudget, 9);
  await page.unmount();
});

test("no tick runs while <Physics> is paused, and the same ticker goes on afterwards", async () => {
  const { heard, Listener } = listener();
  const game = crash(<SolidCrashes children={<Listener />} />);
  const page = await mount(game);
  await page.frames(2);
  await page.update(game, { paused: true });
  await page.frames(5);
  assert.deepEqual(heard.ticks, [1, 2]);
  await page.update(game);
  assertSolid(await page.overlap());
  assert.equal(heard.ticker?.ticks, 14);
  await page.unmount();
});

test('under timeStep="vary", frames of any length are solid', async () => {
  for (const seconds of [1 / 90, 1 / 25, 0.5]) {
    const page = await mount(crash(<SolidCrashes />), { timeStep: "vary" });
    await page.frames(1, 0);
    const overlap = await page.overlap(seconds);
    const [a, b] = page.world.bodies.getAll().map((body) => body.translation().z);
    assert.ok(overlap < 0.02 && a < b && b < 3, `${overlap} m deep, and then at ${a} and ${b}`);
    await page.unmount();
  }
});

/** A ball that is pushed in each tick, through a thin gate and back and forth between two walls. */
function Squash({ note }: { note: (what: string) => void }): ReactNode {
  const ball = useRef<RapierRigidBody>(null);
  useTick(({ dt }) => ball.current?.applyImpulse({ x: 0, y: dt / 100, z: 0 }, true));
  return (
    <>
      <RigidBody ref={ball} linearVelocity={[100, 0, 0]} onCollisionEnter={() => note("bounce")}>
        <BallCollider args={[0.1]} restitution={1} />
      </RigidBody>
      {[-5, 5].map((x) => (
        <CuboidCollider key={x} args={[0.5, 9, 9]} position={[x, 0, 0]} restitution={1} />
      ))}
      <CuboidCollider
        sensor
        args={[0.01, 9, 9]}
        position={[0.8, 0, 0]}
        onIntersectionEnter={() => note("enter")}
        onIntersectionExit={() => note("exit")}
      />
    </>
  );
}

test("a game has the same bits and callbacks at 15, 60 and 144 frames a second", async () => {
  const games = [];
  for (const rate of [15, 60, 144]) {
    const calls: string[] = [];
    const page = await mount(<SolidCrashes children={<Squash note={(what) => calls.push(what)} />} />);
    await page.frames(1, 1 / 1000);
    await page.frames(rate / 3, 1 / rate);
    games.push({ hash: stateHash(page.world), calls: calls.join(" ") });
    await page.unmount();
  }
  // In a third of a second it goes 33 m, and the walls leave it 8.8 m.
  const calls = "enter exit bounce ".repeat(4).trim();
  assert.deepEqual(games, Array(3).fill({ hash: games[0].hash, calls }));
});

test("a world from setWorld gets a ticker with the same props, and its bounces are heard", async () => {
  const { heard, Listener } = listener();
  let bounces = 0;
  const page = await mount(
    <SolidCrashes tolerance={0.005}>
      <Listener />
      <Cars restitution={1} onCollisionEnter={() => bounces++} />
    </SolidCrashes>,
  );
  const start = page.world.takeSnapshot();
  await page.overlap();
  const first = heard.ticker;
  page.restore(start);
  assert.ok((await page.overlap()) < 0.02);
  assert.notEqual(heard.ticker, first);
  assert.deepEqual([heard.ticker?.ticks, heard.ticker?.settings.tolerance, bounces], [12, 0.005, 4]);
  await page.unmount();
});

/** Uses the ticker in an effect, as the manual does. */
function Player(): ReactNode {
  const [ticker, body] = [useTicker(), useRef<RapierRigidBody>(null)];
  useEffect(() => {
    assert.ok(ticker.current && body.current);
    ticker.current.setBodySettings(body.current, { important: true });
  }, [ticker]);
  return <RigidBody ref={body} />;
}

test("an effect finds a live ticker at once, and when the game suspends or is hidden and comes back", async () => {
  const { heard, Listener } = listener();
  let finish = (): void => undefined;
  const model = new Promise<null>((resolve) => (finish = () => resolve(null)));
  const Model = () => use(model);
  const game = (mode: "visible" | "hidden", extra?: ReactNode) => (
    <Activity mode={mode}>
      <SolidCrashes>
        <Listener />
        <Player />
        {extra}
      </SolidCrashes>
    </Activity>
  );
  const page = await mount(game("visible"));
  await page.update(game("visible", <Model />));
  await renderer.act(() => (finish(), model));
  await page.frames(2);
  assert.deepEqual(heard.ticks, [1, 2]);
  await page.update(game("hidden"));
  await page.frames(2);
  await page.update(game("visible"));
  await page.frames(1);
  assert.deepEqual([heard.ticks, heard.ticker?.ticks], [[1, 2, 1], 1]);
  await page.unmount();
});

test("on the rapier.js that @react-three/rapier pins, the error has the manual's line for each package manager", () => {
  const manual = readFileSync("../../docs/react.md", "utf8");
  const rows = [...manual.matchAll(/^\| (npm|pnpm|Yarn) \| `(.*)` \| `(.*)` \|$/gm)];
  assert.equal(rows.length, 3);
  for (const [, manager, file, line] of rows) {
    assert.throws(
      () => checkVersion({ version: () => "0.19.2" }),
      ({ message }: Error) =>
        message.includes("0.19.2") && message.includes(`${manager}, in ${file}:\n  ${line}`),
    );
  }
});

class Boundary extends Component<{ children: ReactNode; errors: string[] }> {
  override state = { hasFailed: false };
  static getDerivedStateFromError = () => ({ hasFailed: true });
  override componentDidCatch = (error: Error) => void this.props.errors.push(String(error));
  override render = () => !this.state.hasFailed && this.props.children;
}

test("each mistake reaches an error boundary with its remedy, and leaves the world running", async (context) => {
  // React logs what a boundary has caught.
  context.mock.method(console, "error", () => undefined);
  const { Listener } = listener();
  function NoCallback(): null {
    useTick(undefined as never);
    return null;
  }
  for (const [mistake, message] of [
    [<SolidCrashes tolerance={-1} />, /tolerance must be a finite number above zero, not -1/],
    [<SolidCrashes {...{ key: 0, tolerence: 1 }} />, /no key "tolerence"/],
    [<SolidCrashes {...{ key: 0, maxTicksPerFrame: 2 }} />, /<Physics> runs the loop/],
    [<SolidCrashes children={<SolidCrashes />} />, /keep only one/],
    [<Listener />, /useTicker was called outside <SolidCrashes>/],
    [<SolidCrashes children={<NoCallback />} />, /the argument of useTick must be a function/],
  ] as const) {
    const errors: string[] = [];
    const page = await mount(crash(<Boundary errors={errors}>{mistake}</Boundary>));
    assert.match(errors[0], /^TickwrightError/);
    assert.match(errors[0], message);
    assertSinks(await page.overlap());
    await page.unmount();
  }
});
