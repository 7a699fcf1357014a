import { energy, type Engine, HZ, overlap, spinMomentum, type State } from "./boxes.js";
import { approach, type Case } from "./traffic.js";

const TICKS = 36;

export interface Verdict {
  /** The deepest after any tick. */
  readonly overlap: number;
  /** Whether either body's velocity along the ground changed. */
  readonly kicked: boolean;
  /** Whether energy was gained, or momentum not kept. */
  readonly unphysical: boolean;
  readonly steps: readonly number[];
}

export function judge(engine: Engine, { bodies }: Pick<Case, "bodies">): Verdict {
  const simulation = engine(bodies);
  const read = () => [simulation.state(0), simulation.state(1)];
  const [states, steps] = [[read()], [] as number[]];
  while (steps.length < TICKS) {
    steps.push(simulation.tick());
    states.push(read());
  }
  simulation.free();

  const [a, b] = bodies;
  const [start, end] = [states[0], states[TICKS]];
  const [massA, massB] = [a.mass ?? 0, b.mass ?? 0];
  const share = massB / (massA + massB);
  const centre = ([p, q]: State[], field: "position" | "velocity") =>
    p[field].clone().lerp(q[field], share).setY(0);
  const turning = ([p, q]: State[]) => {
    const orbit = p.position.clone().sub(q.position).cross(p.velocity.clone().sub(q.velocity));
    return massA * share * orbit.y + spinMomentum(p, a).y + spinMomentum(q, b).y;
  };
  const due = centre(start, "position").addScaledVector(centre(start, "velocity"), TICKS / HZ);
  const energies = states.map(([p, q]) => energy(p, a) + energy(q, b));
  // Rapier's cap on spin takes some angular momentum, so a lever of 10 cm is allowed for.
  const turningAllowed = massA * share * start[0].velocity.distanceTo(start[1].velocity) * 0.1;
  return {
    overlap: Math.max(...states.map(([p, q]) => overlap(p, a.box, q, b.box))),
    kicked: start.some(
      ({ velocity }, body) => end[body].velocity.clone().sub(velocity).setY(0).length() > 0.05,
    ),
    unphysical: !(
      Math.max(...energies) <= energies[0] * 1.01 &&
      due.distanceTo(centre(end, "position")) <= 0.02 &&
      Math.abs(turning(end) - turning(start)) <= turningAllowed
    ),
    steps,
  };
}

export interface Row {
  readonly group: Case["group"];
  readonly level: number;
  cases: number;
  overlap: number;
  /** Missed hits among crashes, and ghosts among near misses. */
  wrong: number;
  unphysical: number;
}

/** A row for each group and level. */
export function judgeAll(engine: Engine, cases: readonly Case[]): Row[] {
  const rows = new Map<string, Row>();
  for (const one of cases) {
    const { group, level } = one;
    const row = rows.get(`${group} ${level}`) ?? {
      group,
      level,
      cases: 0,
      overlap: 0,
      wrong: 0,
      unphysical: 0,
    };
    const verdict = judge(engine, one);
    row.cases++;
    row.overlap = Math.max(row.overlap, verdict.overlap);
    row.wrong += Number(verdict.kicked === (group === "miss"));
    row.unphysical += Number(verdict.unphysical);
    rows.set(`${group} ${level}`, row);
  }
  return [...rows.values()].sort((a, b) => a.group.localeCompare(b.group) || a.level - b.level);
}

export function fallsShort({ overlap: depth, wrong, unphysical }: Row): boolean {
  return !(depth <= 0.02) || wrong > 0 || unphysical > 0;
}

/** The fastest that two cars with no restitution fly apart after a square head-on at up to 100 m/s. */
export function rebound(engine: Engine): number {
  let fastest = 0;
  for (const closing of [10, 30, 60, 100]) {
    for (let round = 0; round < 16; round++) {
      const simulation = engine(approach({ closing, phase: (round >> 1) / 8, heading: (round % 2) * 0.65 }));
      // Any later, and they may be asleep.
      for (let tick = 0; tick < 8; tick++) simulation.tick();
      fastest = Math.max(fastest, simulation.state(0).velocity.distanceTo(simulation.state(1).velocity));
      simulation.free();
    }
  }
  return fastest;
}
