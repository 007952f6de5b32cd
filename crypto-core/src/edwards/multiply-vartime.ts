// Multiplication by public scalars. No secret may enter this file.

import { oddMultiplesVartime } from '../math/group.ts';
import { pippengerVartime } from '../math/pippenger.ts';
import { recodeWnafVartime } from '../math/recode.ts';
import { straussVartime } from '../math/strauss.ts';
import { VERIFY_WIDTH } from './base-table.ts';
import type { Curve } from './curve.ts';
import type { Extended } from './extended.ts';

/** One product scalar · point, with a scalar in [0, 2^256). */
export interface Term<Int> {
  readonly scalar: Int;
  readonly point: Extended<Int>;
}

const WIDTH = 5;

/** From about this many terms, sorting points into buckets takes fewer additions than a row for each. */
const PIPPENGER_TERMS = 150;

/** baseScalar · B + Σ scalar · point. The base's scalar is cut in halves, so it needs no more than 128 doublings. */
export function sumVartime<Int>(curve: Curve<Int>, baseScalar: Int, terms: readonly Term<Int>[]): Extended<Int> {
  const { group } = curve;
  const { toBytes } = curve.arithmetic;
  const points = terms.map(({ point }) => point);
  if (terms.length >= PIPPENGER_TERMS) {
    const entries = curve.unitGroup.toEntriesVartime(points);
    const bucketed = terms.map(({ scalar }, i) => ({ scalar: toBytes(scalar, 32), entry: entries[i] }));
    return group.add(pippengerVartime(group, bucketed), sumVartime(curve, baseScalar, []));
  }
  const rows = oddMultiplesVartime(group, points, 1 << (WIDTH - 2));
  const [lowRow, highRow] = curve.verifyTable();
  const baseBytes = toBytes(baseScalar, 32);
  return straussVartime(group, [
    { row: lowRow, digits: recodeWnafVartime(baseBytes.slice(16), VERIFY_WIDTH) },
    { row: highRow, digits: recodeWnafVartime(baseBytes.slice(0, 16), VERIFY_WIDTH) },
    ...terms.map(({ scalar }, i) => ({ row: rows[i], digits: recodeWnafVartime(toBytes(scalar, 32), WIDTH) })),
  ]);
}
