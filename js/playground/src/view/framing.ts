/** What the camera looks at. It depends on the moment alone, so scrubbing and links show the same picture. */

import { Box3, Matrix4, Sphere, Vector3 } from "three";
import type { Cast } from "../engine/job.ts";
import { BODY } from "../engine/protocol.ts";
import type { Comparison } from "../state/comparison.ts";
import { type Moment, poseAt } from "./poses.ts";

/** No more bodies than this are followed together. */
const FEW = 24;
/** So much of the level, in metres across, is ground and not scenery. */
const VAST = 250;

function boxOf(cast: Cast, moment: Moment, body: number): Box3 | undefined {
  const [figure, pose] = [cast.figures[body], new Matrix4()];
  const look = cast.looks[figure?.solid ?? figure?.sensor ?? -1];
  if (!figure || !look || !poseAt(moment, body, figure, "interpolate", pose)) return undefined;
  return new Box3(new Vector3().fromArray(look.min), new Vector3().fromArray(look.max)).applyMatrix4(pose);
}

function ballOf(cast: Cast, moment: Moment, body: number): Sphere | undefined {
  const figure = cast.figures[body];
  const look = cast.looks[figure?.solid ?? figure?.sensor ?? -1];
  const box = boxOf(cast, moment, body);
  // The box grows as its body turns, and the picture must not pulse with it.
  return (
    look &&
    box &&
    new Sphere(
      box.getCenter(new Vector3()),
      new Vector3().fromArray(look.min).distanceTo(new Vector3().fromArray(look.max)) / 2,
    )
  );
}

const across = (box: Box3) => (box.isEmpty() ? 0 : box.min.distanceTo(box.max));
const union = (boxes: Box3[]) => boxes.reduce((all, box) => all.union(box), new Box3());

export class Framing {
  /** The direction, about the vertical, that the camera starts from. */
  readonly azimuth: number;
  /** The moving bodies and their scenery at the start. */
  readonly whole: Box3;
  /** A round length that suits a grid behind the picture. */
  readonly spacing: number;
  /** The largest first. With none, the camera stays on the whole. */
  private readonly subjects: number[];
  /** A subject that strays further from the first is left to go. */
  private readonly leash: number;

  constructor(
    private readonly shown: Comparison,
    follow: string[],
  ) {
    const { cast, opened } = shown;
    const tick = shown.runs[1].at(0);
    const start: Moment = { before: tick, now: tick, blend: 1, dt: 0 };
    const all = cast.figures.map(({ name, fixed }, body) => {
      const velocity = new Vector3().fromArray(tick.numbers, body * BODY.size + BODY.velocity);
      return {
        name,
        fixed,
        body,
        velocity,
        box: boxOf(cast, start, body) ?? new Box3(),
        ball: ballOf(cast, start, body),
      };
    });
    const moving = all.filter(({ fixed }) => !fixed);
    const span = across(union(moving.map(({ box }) => box)));
    const vast = opened.planar
      ? Math.max(50 * span, VAST * opened.settings.lengthUnit)
      : span
        ? 4 * span
        : VAST * opened.settings.lengthUnit;
    const scenery = all.filter(({ fixed, box }) => fixed && across(box) < vast);
    this.whole = union([...moving, ...scenery].map(({ box }) => box));
    if (this.whole.isEmpty())
      this.whole.expandByPoint(new Vector3()).expandByScalar(5 * opened.settings.lengthUnit);

    const crash = shown.firstCrash.value?.pair;
    const crashing = moving.filter(({ body }) => body === crash?.a || body === crash?.b);
    const travels = moving.length <= 2 || moving.some(({ velocity }) => velocity.lengthSq() > 0);
    let subjects = moving.filter(({ name }) => follow.includes(name));
    if (!subjects.length && !opened.planar && travels) {
      subjects = moving.length <= FEW ? moving : moving.length > 10 * FEW ? crashing : [];
    }
    subjects = subjects.toSorted((a, b) => (b.ball?.radius ?? 0) - (a.ball?.radius ?? 0));
    const lead = subjects[0]?.ball ?? new Sphere(new Vector3(), opened.settings.lengthUnit);
    this.leash = Math.max(
      4 * lead.radius,
      ...subjects.map(({ ball }) => ball?.center.distanceTo(lead.center) ?? 0),
    );
    this.subjects = subjects.map(({ body }) => body);

    this.spacing = 10 ** Math.round(Math.log10(across(this.at([start])) / 10));

    // From the side of the fastest body's way, and a little behind it.
    const [way] = moving.map(({ velocity }) => velocity.setY(0)).sort((a, b) => b.lengthSq() - a.lengthSq());
    this.azimuth = opened.planar ? 0 : way?.lengthSq() ? Math.atan2(-way.z, way.x) - 0.45 : 0.5;
  }

  /** The box to keep in the picture, given each side's moment. The right side leads. */
  at(moments: Moment[]): Box3 {
    const balls = this.subjects.flatMap((body) =>
      moments.toReversed().flatMap((moment) => ballOf(this.shown.cast, moment, body) ?? []),
    );
    const [lead] = balls;
    if (!lead) return this.whole;
    const box = new Box3().expandByPoint(lead.center).expandByScalar(1.3 * lead.radius);
    for (const { center, radius } of balls) {
      const near = center.clone().sub(lead.center).clampLength(0, this.leash).add(lead.center);
      box.union(new Box3().expandByPoint(near).expandByScalar(radius));
    }
    return box;
  }
}
