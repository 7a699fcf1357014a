/** Numbers from 0 up to 1 that are the same in every run, from Park and Miller's generator. */
export function seeded(seed: number): () => number {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return () => (state = (state * 48_271) % modulus) / modulus;
}
