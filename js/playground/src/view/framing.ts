/** What the camera looks at. It depends on the moment alone, so scrubbing and links show the same picture. */

import { Box3, MathUtils, Matrix4, Sphere, Vector3 } from "three";
import type { Cast, Tick } from "../engine/job.ts";
import { sizeOf } from "../engine/look.ts";
import { BODY } from "../engine/protocol.ts";
import type { Comparison } from "../state/comparison.ts";

import { type Moment, poseAt } from "./poses.ts";

/** No more bodies than this are followed together. */
const FEW = 24;
/** Where a body in the first crash is under this share of the whole, only so many around it are framed. */
const SPECK = 0.005;
const MANY = 60;
/** A part of the level that is wider than this, in metres, is never framed whole. */
const VAST = 250;
/**
 * The picture widens to keep this share of the bodies that it started with, and the others while they are
 * not twice as far away, up to so many times its first size.
 */
const KEPT = 2 / 3;
const WIDEST = 6;

interface Extent {
  body: number;
  box: Box3;
  /** Unlike the box, it does not pulse as its body turns. */
  ball: Sphere;
}

/** Leaves out the bodies that are absent. */
function extents(cast: Cast, moment: Moment, bodies: number[]): Extent[] {
  const pose = new Matrix4();
  return bodies.flatMap((body) => {
    const figure = cast.figures[body];
    const look = cast.looks[figure?.solid ?? figure?.sensor ?? -1];
    if (!figure || !look || !poseAt(moment, body, figure, "interpolate", pose)) return [];
    const box = new Box3(new Vector3().fromArray(look.min), new Vector3().fromArray(look.max)).applyMatrix4(
      pose,
    );
    return { body, box, ball: new Sphere(box.getCenter(new Vector3()), sizeOf(look).length() / 2) };
  });
}

const still = (tick: Tick): Moment => ({ before: tick, now: tick, blend: 1, dt: 0 });
const across = (box: Box3) => box.getSize(new Vector3()).length();
const around = (all: Extent[]) => all.reduce((whole, { box }) => whole.union(box), new Box3());

export class Framing {
  /** The direction, about the vertical, that the camera starts from. */
  readonly azimuth: number;
  /** What is framed when nothing is followed. */
  readonly home: Box3;
  /** A round length that suits a grid behind the picture. */
  readonly spacing: number;
  /** The bodies to follow, the largest first. */
  private readonly subjects: number[];
  /** Some of the bodies that start at home, which stand for all of them. */
  private readonly residents: number[];
  /** A subject that strays further from the first is left to go. */
  private readonly leash: number;

  constructor(
    private readonly shown: Comparison,
    follow: string[],
  ) {
    const { cast, opened, runs } = shown;
    const start = still(runs[1].at(0));
    const bodies = (fixed: boolean) =>
      cast.figures.flatMap((figure, body) => (figure.fixed === fixed ? [body] : []));
    const moving = bodies(false);
    this.home = this.findHome(moving, bodies(true));

    const atHome = extents(cast, start, moving).filter(({ box }) => this.home.intersectsBox(box));
    this.residents = atHome
      .filter((_, place) => place % Math.ceil(atHome.length / MANY) === 0)
      .map(({ body }) => body);

    const velocities = moving.map((body) =>
      new Vector3().fromArray(start.now.numbers, body * BODY.size + BODY.velocity),
    );
    const travel =
      !opened.planar &&
      moving.length <= FEW &&
      (moving.length === 1 || velocities.some((one) => one.lengthSq() > 0));
    const asked = moving.filter((body) => follow.includes(shown.name(body)));
    const radius = (body: number) => {
      const look = cast.looks[cast.figures[body]?.solid ?? -1];
      return look ? sizeOf(look).length() / 2 : 0;
    };
    this.subjects = (asked.length || !travel ? asked : moving).toSorted((a, b) => radius(b) - radius(a));
    const places = asked.length ? [] : extents(cast, start, this.subjects).map(({ ball }) => ball.center);
    this.leash = Math.max(
      4 * radius(this.subjects[0] ?? -1),
      ...places.map((place) => place.distanceTo(places[0] ?? place)),
    );
    this.spacing = 10 ** Math.round(Math.log10(across(this.at([start])) / 10));

    // From the side of the fastest body's way, and a little behind it.
    const [way] = velocities.map((one) => one.setY(0)).sort((a, b) => b.lengthSq() - a.lengthSq());
    this.azimuth = opened.planar ? 0 : way?.lengthSq() ? Math.atan2(-way.z, way.x) - 0.45 : 0.5;
  }

  /** The box to keep in the picture, given each side's moment. The right side leads. */
  at(moments: Moment[]): Box3 {
    const balls = moments
      .toReversed()
      .flatMap((moment) => extents(this.shown.cast, moment, this.subjects).map(({ ball }) => ball));
    const [lead] = balls;
    if (!lead) return this.widened(moments);
    const box = new Box3()
      .expandByPoint(lead.center)
      .expandByScalar((this.subjects.length > 1 ? 1 : 1.5) * lead.radius);
    for (const { center, radius } of balls) {
      const near = center.clone().sub(lead.center).clampLength(0, this.leash).add(lead.center);
      box.union(new Box3().expandByPoint(near).expandByScalar(radius));
    }
    return box;
  }

  /** Home, with most of the bodies that have left it. If all of them go far, it goes with the nearest. */
  private widened(moments: Moment[]): Box3 {
    const middle = this.home.getCenter(new Vector3());
    const away = ({ ball }: Extent) => ball.center.distanceToSquared(middle);
    const kept = moments.toReversed().map((moment) => {
      const nearestFirst = extents(this.shown.cast, moment, this.residents).sort((a, b) => away(a) - away(b));
      const last = nearestFirst[Math.ceil(KEPT * nearestFirst.length) - 1];
      const reach = last ? 2 * Math.sqrt(away(last)) + last.ball.radius : 0;
      const bounds = new Box3().expandByPoint(middle).expandByScalar(reach);
      // The picture narrows again, with no jump, as a body goes on out of reach.
      for (const { box, ball } of nearestFirst) {
        const back = middle.clone().sub(ball.center);
        box.translate(back.clampLength(0, 2 * Math.max(back.length() - reach, 0)));
      }
      return { nearest: nearestFirst[0], box: around(nearestFirst).intersect(bounds) };
    });
    const lead = kept[0]?.nearest?.ball.center ?? middle;
    const widest = new Box3().expandByPoint(lead).expandByScalar((WIDEST / 2) * across(this.home));
    const wide = kept.reduce((whole, { box }) => whole.union(box), this.home.clone()).intersect(widest);
    const close = new Box3().expandByPoint(lead).expandByScalar(across(this.home) / 3);
    const gone = MathUtils.smoothstep(this.home.distanceToPoint(lead) / across(this.home), 0.5, 2);
    return new Box3(wide.min.lerp(close.min, gone), wide.max.lerp(close.max, gone));
  }

  /** The moving bodies at the start, with the scenery that is not much larger than all of them. */
  private findHome(moving: number[], fixed: number[]): Box3 {
    const { cast, opened, runs, firstCrash } = this.shown;
    const { lengthUnit } = opened.settings;
    const start = still(runs[1].at(0));
    const actors = extents(cast, start, moving);
    const crash = firstCrash.value?.pair;
    const crasher = actors.find(({ body }) => body === crash?.a || body === crash?.b)?.ball;
    const span = across(around(actors));
    if (crasher && !opened.planar && actors.length > MANY && crasher.radius < SPECK * span) {
      const away = ({ ball }: Extent) => ball.center.distanceToSquared(crasher.center);
      return around(actors.sort((a, b) => away(a) - away(b)).slice(0, MANY));
    }
    const vast = opened.planar || !span ? Math.max(50 * span, VAST * lengthUnit) : 4 * span;
    const home = around([...actors, ...extents(cast, start, fixed).filter(({ box }) => across(box) < vast)]);
    return across(home) > 0
      ? home
      : new Box3().setFromCenterAndSize(new Vector3(), new Vector3().setScalar(10 * lengthUnit));
  }
}
