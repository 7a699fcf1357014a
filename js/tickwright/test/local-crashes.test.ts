// A crash takes its extra steps alone, whatever queue, hook or joint it has.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { RAPIER } from "./support/rapier.js";
import { mostSteps, run, vector } from "./support/scenes.js";
import { type Build, depthOf, DIMENSIONS, GRAVITY, near, Stage } from "./support/stage.js";

const ORIGIN = vector(0, 0, 0);
/** Crashes fall freely from this height, far from the bystanders on the ground. */
const HEIGHT = 100;
/** From a body to the one that is jointed to it. */
const SPAN = 1.5;

interface Extras {
  readonly queue?: RAPIER.EventQueue;
  readonly hooks?: RAPIER.PhysicsHooks;
  /** Runs after each tick. */
  readonly check?: () => void;
}
type Fitting = (stage: Stage, crashing: readonly RAPIER.RigidBody[]) => Extras;

/** A box that slides to a stop under another. */
function addBystanders(stage: Stage): RAPIER.RigidBody[] {
  stage.ground();
  return [stage.moving(0, 0.5, 3), stage.moving(0.1, 1.5, 2.5)];
}

const bitsOf = (body: RAPIER.RigidBody) => [
  body.translation(),
  body.rotation(),
  body.linvel(),
  body.angvel(),
];

function assertLocal(build: Build, fit: Fitting): void {
  const [ours, plain] = [0, 1].map(() => {
    const stage = new Stage(build, {}, GRAVITY);
    const [bystanders, crashing] = [addBystanders(stage), stage.headOn({ y: HEIGHT, tick: 3 })];
    return { stage, bystanders, crashing, ...fit(stage, crashing) };
  });
  const reports = Array.from({ length: 12 }, () => {
    const report = ours.stage.ticker.tick(ours.queue, ours.hooks);
    plain.stage.world.step(plain.queue, plain.hooks);
    assert.ok(depthOf(ours.crashing[0], ours.crashing[1]) < 0.02, `tick ${report.tick} is not solid`);
    ours.check?.();
    return report;
  });
  assert.ok(mostSteps(reports) > 1);
  assert.ok(!reports.some(({ wholeWorld }) => wholeWorld), "a tick took the whole world");
  assert.deepEqual(ours.bystanders.map(bitsOf), plain.bystanders.map(bitsOf));
}

const withQueue: Fitting = ({ rapier }, crashing) => {
  const { COLLISION_EVENTS, CONTACT_FORCE_EVENTS } = rapier.ActiveEvents;
  for (const body of crashing) body.collider(0).setActiveEvents(COLLISION_EVENTS | CONTACT_FORCE_EVENTS);
  return { queue: new rapier.EventQueue(false) };
};

const withHook: Fitting = ({ rapier }, crashing) => {
  for (const body of crashing) body.collider(0).setActiveHooks(rapier.ActiveHooks.FILTER_CONTACT_PAIRS);
  const hooks = {
    filterContactPair: () => rapier.SolverFlags.COMPUTE_IMPULSE,
    filterIntersectionPair: () => true,
  };
  return { queue: new rapier.EventQueue(false), hooks };
};

/** Joints a third body above the first, and checks that the two stay from `least` to `most` apart. */
function withJoint(data: (rapier: typeof RAPIER) => RAPIER.JointData, least: number, most: number): Fitting {
  return (stage, [struck]) => {
    const rider = stage.moving(struck.translation().x, HEIGHT + SPAN, struck.linvel().x, stage.ball(0.2));
    stage.world.createImpulseJoint(data(stage.rapier), struck, rider, true);
    const check = () => {
      const [from, to] = [struck.translation(), rider.translation()];
      const apart = Math.hypot(to.x - from.x, to.y - from.y);
      assert.ok(apart >= least && apart <= most, `the jointed bodies are ${apart} m apart`);
    };
    return { check };
  };
}

function fittings({ flat }: Build): Record<string, Fitting> {
  const below = vector(0, -SPAN, 0);
  const upright = (flat ? 0 : { x: 0, y: 0, z: 0, w: 1 }) as RAPIER.Rotation;
  const rigid = [SPAN - 0.03, SPAN + 0.03] as const;
  const spherical = withJoint(({ JointData }) => JointData.spherical(ORIGIN, below), ...rigid);
  return {
    "nothing more": () => ({}),
    "a queue": withQueue,
    "a hook": withHook,
    "a revolute joint": withJoint(
      ({ JointData }) => JointData.revolute(ORIGIN, below, vector(0, 0, 1)),
      ...rigid,
    ),
    "a fixed joint": withJoint(({ JointData }) => JointData.fixed(ORIGIN, upright, below, upright), ...rigid),
    "a rope": withJoint(({ JointData }) => JointData.rope(SPAN, ORIGIN, ORIGIN), 0, rigid[1]),
    "a spring": withJoint(({ JointData }) => JointData.spring(SPAN, 2000, 40, ORIGIN, ORIGIN), 1, SPAN + 0.5),
    ...(flat ? {} : { "a spherical joint": spherical }),
  };
}

for (const build of DIMENSIONS) {
  for (const [name, fit] of Object.entries(fittings(build))) {
    test(`${build.name}: a crash with ${name} is solid, and bystanders keep the bits of rapier.js's step`, () => {
      assertLocal(build, fit);
    });
  }

  test(`${build.name}: a door that is shot stops at its limit, and its motor shuts it again`, () => {
    const [limit, shut] = [0.05, 0.03];
    const stage = new Stage(build);
    const door = stage.moving(0, 1, 0, stage.box(0.1, 1).setMass(10));
    const joint = stage.hinge(stage.fixed(0, 0), ORIGIN, door, vector(0, -1, 0));
    joint.setLimits(-limit, limit);
    joint.configureMotorPosition(shut, 400, 40);
    const shot = stage.moving(-0.4, 1.5, 60, stage.ball(0.2).setMass(5));
    let widest = 0;
    const reports = run(stage.ticker, 4, () => (widest = Math.max(widest, Math.abs(stage.angleOf(door)))));
    // Rapier lets a joint pass its limit for one substep. With no limit, the first tick alone would turn it 0.27.
    assert.ok(widest >= limit && widest < limit + 0.1, `the door opens to ${widest}`);
    stage.world.removeRigidBody(shot);
    run(stage.ticker, 60);
    near(stage.angleOf(door), shut, 0.005, "the last angle");
    assert.deepEqual([joint.limitsMin(), joint.limitsMax()], [-limit, limit].map(Math.fround));
    assert.ok(reports[0].steps > 1);
    assert.ok(!reports.some(({ wholeWorld }) => wholeWorld), "a tick took the whole world");
  });

  test(`${build.name}: a motor turns a wheel in a crash as it does in a calm tick, with no more than its force`, () => {
    const [cut, calm] = [true, false].map((crashes) => {
      const stage = new Stage(build);
      const [cart, other] = stage.headOn({ tick: 1, shape: stage.box().setMass(100) });
      if (!crashes) stage.world.removeRigidBody(other);
      const wheel = stage.moving(cart.translation().x, 0, cart.linvel().x, stage.ball(0.3));
      const joint = stage.hinge(cart, ORIGIN, wheel, ORIGIN);
      joint.configureMotorVelocity(100, 1000);
      joint.setMotorMaxForce(10);
      return { report: stage.ticker.tick(), spin: stage.spinOf(wheel) };
    });
    assert.ok(cut.report.steps > 1 && calm.report.steps === 1 && calm.spin > 1 && calm.spin < 50);
    near(cut.spin, calm.spin, calm.spin * 0.05, "the wheel's spin");
    assert.ok(!cut.report.wholeWorld, "the tick took the whole world");
  });
}
