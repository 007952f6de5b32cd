import type { Group } from './group.ts';
import { recodeCentredVartime } from './recode.ts';

/** One product scalar · P, with the scalar as big-endian bytes. */
export interface BucketTerm<Entry> {
  readonly scalar: Uint8Array;
  readonly entry: Entry;
}

/**
 * Sums many products with public scalars (Pippenger's method). For each digit position it sorts the points into
 * buckets by digit, at one addition a point, and then weighs the buckets. No point needs a table of its own.
 */
export function pippengerVartime<Point, Entry>(group: Group<Point, Entry>, terms: readonly BucketTerm<Entry>[]): Point {
  const bits = 8 * terms.reduce((longest, { scalar }) => Math.max(longest, scalar.length), 0) + 1;
  const width = cheapestWidth(terms.length, bits);
  const count = Math.ceil(bits / width);
  const digits = terms.map(({ scalar }) => recodeCentredVartime(scalar, width, count));
  const negated = terms.map(({ entry }) => group.negateEntry(entry));

  let sum = group.identity;
  for (let position = count - 1; position >= 0; position--) {
    const buckets = new Array<Point>(1 << (width - 1)).fill(group.identity);
    for (let i = 0; i < terms.length; i++) {
      const digit = digits[i][position];
      if (digit === 0) continue;
      const index = Math.abs(digit) - 1;
      buckets[index] = group.addEntry(buckets[index], digit > 0 ? terms[i].entry : negated[i]);
    }
    sum = group.add(group.double(sum, width), weighBuckets(group, buckets));
  }
  return sum;
}

/** 1·B₁ + 2·B₂ + 3·B₃ = B₃ + (B₃ + B₂) + (B₃ + B₂ + B₁), and so on: two additions a bucket. */
function weighBuckets<Point, Entry>(group: Group<Point, Entry>, buckets: readonly Point[]): Point {
  let running = group.identity;
  let total = group.identity;
  for (let i = buckets.length - 1; i >= 0; i--) {
    if (buckets[i] !== group.identity) running = group.add(running, buckets[i]);
    if (running !== group.identity) total = group.add(total, running);
  }
  return total;
}

/** Wider digits mean fewer passes over the points, but more buckets to weigh. */
function cheapestWidth(points: number, bits: number): number {
  const additions = (width: number): number => Math.ceil(bits / width) * (points + 2 ** width);
  let best = 2;
  for (let width = 3; width <= 16; width++) if (additions(width) < additions(best)) best = width;
  return best;
}
