/** What key stretching costs: the cost we choose, and the most that a stored file may ask of us. */

export type OnProgress = (fraction: number) => void;

export interface ScryptCost {
  readonly N: number;
  readonly r: number;
  readonly p: number;
}

export const SCRYPT_COST: ScryptCost = { N: 2 ** 17, r: 8, p: 1 };

/** N·r·p bounds the time, and the memory at 1 GiB. With a small N, r·p alone decides both. */
const MAX_SCRYPT_WORK = 2 ** 23;
const MAX_SCRYPT_WIDTH = 1024;
const MAX_PBKDF2_ITERATIONS = 5_000_000;

export function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) > 0;
}

export function readScryptCost(N: unknown, r: unknown, p: unknown): ScryptCost {
  if (!isCount(N) || !isCount(r) || !isCount(p) || N < 2 || !Number.isInteger(Math.log2(N))) {
    throw new Error('The scrypt parameters are invalid: N must be a power of two, and r and p whole numbers above 0.');
  }
  if (N * r * p > MAX_SCRYPT_WORK || r * p > MAX_SCRYPT_WIDTH) {
    throw new Error(
      `The scrypt parameters (N = ${N}, r = ${r}, p = ${p}) are past the limit: ` +
        `N·r·p may be at most ${MAX_SCRYPT_WORK}, and r·p at most ${MAX_SCRYPT_WIDTH}.`,
    );
  }
  return { N, r, p };
}

export function readPbkdf2Iterations(iterations: unknown): number {
  if (!isCount(iterations)) throw new Error('The PBKDF2 iteration count must be a whole number above 0.');
  if (iterations > MAX_PBKDF2_ITERATIONS) {
    throw new Error(`The PBKDF2 iteration count (${iterations}) is past the limit of ${MAX_PBKDF2_ITERATIONS}.`);
  }
  return iterations;
}
