import type { Accumulator } from './group.ts';

/** One product scalar · P: the scalar in wNAF, and the odd multiples of P (2^(width - 2) of them). */
export interface WnafTerm<Entry> {
  readonly digits: readonly number[];
  readonly row: readonly Entry[];
}

/** Sums a few products with public scalars. They share one chain of doublings (Strauss's method). */
export function straussVartime<Point, Entry>(
  group: Accumulator<Point, Entry>,
  terms: readonly WnafTerm<Entry>[],
): Point {
  let length = 0;
  for (const { digits } of terms) length = Math.max(length, digits.length);

  let sum = group.identity;
  // The bit at which `sum` stands. Doublings wait until the next addition needs them, and then run together.
  let reached = 0;
  for (let bit = length - 1; bit >= 0; bit--) {
    for (let i = 0; i < terms.length; i++) {
      const { digits, row } = terms[i];
      const digit = bit < digits.length ? digits[bit] : 0;
      if (digit === 0) continue;
      if (reached > bit) sum = group.double(sum, reached - bit);
      reached = bit;
      sum = group.addEntry(sum, digit > 0 ? row[digit >> 1] : group.negateEntry(row[-digit >> 1]));
    }
  }
  return reached > 0 ? group.double(sum, reached) : sum;
}
