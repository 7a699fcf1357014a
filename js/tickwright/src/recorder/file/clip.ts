// Turns a flight recorder's ticks into a recording's bytes.

import * as Row from "../../wasm/row.js";
import { type Answer, writeAnswers } from "../hooks.js";
import type { Changes, Keyframe } from "../journal.js";
import { ASLEEP, ENABLED, FLAGS, LENGTH, type States, WHOLE_STATE, writeMotion } from "../motions.js";
import { pack } from "./blocks.js";
import { colliderEntry } from "./entries.js";
import { Hashes } from "./hashes.js";
import { ENTRY } from "./tags.js";
import { type Bytes, Writer } from "./writer.js";

/** That of `package.json`. */
const VERSION = "0.2.0";
/** The least time between two keyframes of a file, in seconds. */
const KEYFRAME_SPACING = 5;

/** What a `FlightRecorder` held at one moment. It is cheap to take. */
export interface Clip {
  /** The number of the tick after which it starts. */
  readonly firstTick: number;
  /** The number of its last tick. */
  readonly lastTick: number;
  /** The whole file of a recording, which the command and the playground open. The game may go on meanwhile. */
  toBytes(): Promise<Uint8Array<ArrayBuffer>>;
}

export interface Begun extends Changes {
  readonly answers: Answer[] | undefined;
}

export interface Moment {
  readonly number: number;
  /** Seconds since the recorder started. */
  readonly time: number;
  /** The tick that led to it, unless it is the recorder's start. */
  readonly tick?: Begun & { readonly steps: number; readonly moved: States };
  readonly keyframe?: Keyframe;
  /** The time of the last moment that has a keyframe. */
  readonly keyframeTime: number;
}

export interface Contents {
  readonly dimensions: 2 | 3;
  readonly engine: string;
  readonly gaps: readonly string[];
  readonly names: readonly (readonly [handle: number, name: string])[];
  /** The first has a keyframe. */
  readonly moments: readonly Moment[];
  /** A tick that began and never ended. */
  readonly unfinished: Begun | undefined;
}

export function clipOf(contents: Contents): Clip {
  const { moments } = contents;
  const [firstTick, lastTick] = [moments[0].number, moments[moments.length - 1].number];
  return { firstTick, lastTick, toBytes: () => pack(entries(contents)) };
}

function* entries({ dimensions, engine, gaps, names, moments, unfinished }: Contents): Generator<Bytes> {
  const out = new Writer(dimensions);
  out.entry(ENTRY.start, () => out.byte(dimensions).text(VERSION).text(`${engine} for JavaScript`));
  for (const gap of gaps) out.entry(ENTRY.gap, () => out.text(gap));
  for (const [handle, name] of names) out.entry(ENTRY.name, () => out.id(handle).text(name));
  yield out.take();

  let hashes = new Hashes(out);
  // A keyframe repeats the level, so there is one only where it saves reading as much again.
  let [keyframeTime, owed] = [-Infinity, 0];
  for (const [place, { number, time, tick, keyframe }] of moments.entries()) {
    if (tick && place > 0) {
      yield* changes(out, tick);
      out.entry(ENTRY.steps, () => out.count(tick.steps));
      writeMotions(out, tick.moved);
      for (const handle of tick.removed) hashes.remove(handle);
      hashes.endTick(tick.moved);
      const bytes = out.take();
      owed -= bytes.length;
      yield bytes;
    }
    if (keyframe && time - keyframeTime >= KEYFRAME_SPACING && owed <= 0) {
      [hashes, keyframeTime, owed] = [new Hashes(out), time, 0];
      for (const run of whole(out, number, keyframe, hashes)) {
        owed += run.length;
        yield run;
      }
    }
  }
  if (unfinished) {
    yield* changes(out, unfinished);
    out.entry(ENTRY.unfinished);
  }
  yield out.entry(ENTRY.end).take();
}

function* changes(out: Writer, { edits, motions, answers }: Begun): Generator<Bytes> {
  yield* edits;
  yield motions;
  if (answers) writeAnswers(out, answers);
}

function* whole(
  out: Writer,
  number: number,
  { entries, colliders, states }: Keyframe,
  hashes: Hashes,
): Generator<Bytes> {
  yield out.entry(ENTRY.keyframe, () => out.count(number)).take();
  yield* entries;
  states.handles.forEach((handle, place) =>
    writeMotion(out, handle, states.numbers, place * LENGTH, WHOLE_STATE),
  );
  yield out.take();
  for (const { handle, shape, fields } of colliders) yield colliderEntry(out, handle, shape, fields);
  hashes.endTick(states);
  yield out.take();
}

function writeMotions(out: Writer, { handles, numbers }: States): void {
  out.entry(ENTRY.motions, () => {
    out.count(handles.length);
    handles.forEach((handle, place) => {
      const at = place * LENGTH;
      out
        .id(handle)
        .byte(numbers[at + FLAGS] & ASLEEP)
        .byte((numbers[at + FLAGS] & ENABLED) !== 0);
      out
        .floats(numbers, at, 3)
        .rotation(numbers, at + Row.ROTATION)
        .floats(numbers, at + Row.VELOCITY, 6);
    });
  });
}
