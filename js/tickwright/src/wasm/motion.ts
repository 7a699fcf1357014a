import { loaded } from "./module.js";
import { POSE_LENGTH, STATE_LENGTH } from "./row.js";

/**
 * The steady motion from one pose to another about `centre`, laid out as a state: the pose that is `share` of
 * the way, then the whole way's shift and turn.
 */
export function between(
  dimensions: 2 | 3,
  from: Float32Array,
  to: Float32Array,
  centre: ArrayLike<number>,
  share: number,
): Float32Array {
  const module = loaded();
  module.send([from.subarray(0, POSE_LENGTH), to.subarray(0, POSE_LENGTH), centre]);
  return module.list(module.scenes(dimensions).between(share)).numbers();
}

/** Where `time` of a state's velocity and spin take a pose. */
export function carried(
  dimensions: 2 | 3,
  pose: Float32Array,
  state: Float32Array,
  centre: ArrayLike<number>,
  time: number,
): Float32Array {
  const module = loaded();
  const way = state.subarray(POSE_LENGTH, STATE_LENGTH).map((rate) => rate * time);
  module.send([pose.subarray(0, POSE_LENGTH), centre, way]);
  return module.list(module.scenes(dimensions).carry()).numbers();
}

export function lengthAt(numbers: ArrayLike<number>, at: number): number {
  const [x, y, z] = [numbers[at], numbers[at + 1], numbers[at + 2]];
  return Math.sqrt(x * x + y * y + z * z);
}
