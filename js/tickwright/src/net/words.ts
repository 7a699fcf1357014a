import { readState, spaceOf } from "../rapier/space.js";
import { generationOf, indexOf, type World } from "../rapier/types.js";
import * as Row from "../wasm/row.js";

/** A body's words are its index, its generation, its flags and then its state. */
export const STATE_AT = 3;
export const WORDS = STATE_AT + Row.STATE_LENGTH;

/** The bits of every body, in the order of their indices. */
export function stateWords(world: World): Uint32Array {
  const space = spaceOf(world);
  const bodies = world.bodies.getAll();
  const words = new Uint32Array(bodies.length * WORDS);
  const floats = new Float32Array(words.buffer);
  bodies.forEach((body, place) => {
    const flags = Number(body.isSleeping()) | (Number(body.isEnabled()) << 1);
    words.set([indexOf(body.handle), generationOf(body.handle), flags], place * WORDS);
    // Platforms differ on the sign of a zero, and adding zero drops it.
    floats.set(
      readState(space, body).map((number) => number + 0),
      place * WORDS + STATE_AT,
    );
  });
  return words;
}
