/** Readies a body's triangles for drawing. It runs in a worker, since a level may have very many. */

import { Box3, Triangle, Vector3 } from "three";
import { creases } from "./creases.ts";
import type { RawPiece } from "./protocol.ts";

export interface Piece {
  /** Its range of the look's `positions`. */
  start: number;
  end: number;
  /** Each face's outward normal and its distance from the origin. A sheet has none. */
  planes: number[][] | undefined;
  /** A ball around it. */
  middle: number[];
  radius: number;
}

export interface Look {
  positions: Float32Array<ArrayBuffer>;
  normals: Float32Array<ArrayBuffer>;
  /** For each corner: three numbers that fall to zero at the sharp edges, and a brightness. */
  marks: Uint8Array<ArrayBuffer>;
  pieces: Piece[];
  /** The box around it. */
  min: number[];
  max: number[];
}

export function sizeOf({ min, max }: Look): Vector3 {
  return new Vector3().fromArray(max).sub(new Vector3().fromArray(min));
}

/** A ball's octants are shaded in turn, so that it is seen to roll. */
const SHADED = 190;

function eachTriangle(corners: Float32Array, visit: (triangle: Triangle, at: number) => void): void {
  const triangle = new Triangle();
  for (let at = 0; at < corners.length; at += 9) {
    triangle.a.fromArray(corners, at);
    triangle.b.fromArray(corners, at + 3);
    triangle.c.fromArray(corners, at + 6);
    visit(triangle, at);
  }
}

/** Turns a convex piece's triangles outwards, and gives its planes. */
function faceOutwards(corners: Float32Array, radius: number): number[][] {
  const [inside, normal] = [new Vector3(), new Vector3()];
  eachTriangle(corners, ({ a, b, c }) => inside.add(a).add(b).add(c));
  inside.divideScalar(corners.length / 3);
  const planes = new Map<string, number[]>();
  eachTriangle(corners, (triangle, at) => {
    if (triangle.getArea() < 1e-9 * radius ** 2) return;
    if (triangle.getNormal(normal).dot(triangle.a) < normal.dot(inside)) {
      triangle.c.toArray(corners, at + 3);
      triangle.b.toArray(corners, at + 6);
      normal.negate();
    }
    const key = normal.toArray().map((part) => Math.round(part * 1000));
    planes.set(key.join(), [...normal, normal.dot(triangle.a)]);
  });
  return [...planes.values()];
}

/** All the looks share three buffers, since thousands of small ones are slow to pass between threads. */
export function makeLooks(raws: RawPiece[][], positions: Float32Array<ArrayBuffer>): Look[] {
  const normals = new Float32Array(positions.length);
  const marks = new Uint8Array((positions.length / 3) * 4).fill(255);
  return raws.map((raw) => makeLook(raw, { positions, normals, marks }));
}

export function buffersOf([look]: Look[]): ArrayBuffer[] {
  return look ? [look.positions.buffer, look.normals.buffer, look.marks.buffer] : [];
}

function makeLook(raw: RawPiece[], all: Pick<Look, "positions" | "normals" | "marks">): Look {
  const [first, last] = [raw[0]?.start ?? 0, raw.at(-1)?.end ?? 0];
  const [positions, normals] = [all.positions.subarray(first, last), all.normals.subarray(first, last)];
  const marks = all.marks.subarray((first / 3) * 4, (last / 3) * 4);
  const pieces = raw.map(({ form, ...range }): Piece => {
    const [start, end] = [range.start - first, range.end - first];
    const corners = positions.subarray(start, end);
    const box = new Box3().setFromArray(corners);
    const [middle, radius] = [box.getCenter(new Vector3()), box.min.distanceTo(box.max) / 2];
    const planes = form === "sheet" ? undefined : faceOutwards(corners, radius);
    const own = marks.subarray((start / 3) * 4, (end / 3) * 4);
    creases(corners, radius, normals.subarray(start, end), own);
    if (form === "ball") {
      eachTriangle(corners, (triangle, at) => {
        const { x, y, z } = triangle.getMidpoint(new Vector3()).sub(middle);
        if (x * y * z > 0) for (const corner of [0, 1, 2]) own[(at / 3 + corner) * 4 + 3] = SHADED;
      });
    }
    return { start, end, planes, middle: middle.toArray(), radius };
  });
  const { min, max } = new Box3().setFromArray(positions);
  return { positions, normals, marks, pieces, min: min.toArray(), max: max.toArray() };
}
