// A point as 32 bytes (RFC 8032, sections 5.1.2 and 5.1.3): y in little-endian, with the parity of x in the last bit.

import type { Blinds } from '../math/blinds.ts';
import type { Curve } from './curve.ts';
import { equalPoints, type Extended } from './extended.ts';
import { negateIf, read255Bits, type Field } from './field.ts';
import { sqrtRatio } from './square-root.ts';

/** The z of a result depends on how the result was reached, so it is inverted as a secret. */
export function compress<Int>({ field }: Curve<Int>, point: Extended<Int>, blinds: Blinds): Uint8Array<ArrayBuffer> {
  return encode(field, point, field.invertBlinded(point.z, blinds));
}

/** Two points for one blinded inversion: 1 / z₁ = z₂ / (z₁·z₂). */
export function compressBoth<Int>(
  { field }: Curve<Int>,
  a: Extended<Int>,
  b: Extended<Int>,
  blinds: Blinds,
): Uint8Array[] {
  const inverse = field.invertBlinded(field.mul(a.z, b.z), blinds);
  return [encode(field, a, field.mul(inverse, b.z)), encode(field, b, field.mul(inverse, a.z))];
}

function encode<Int>(field: Field<Int>, { x, y }: Extended<Int>, inverse: Int): Uint8Array<ArrayBuffer> {
  const bytes = field.toBytes(field.mul(y, inverse));
  bytes[31] |= Number(field.isOdd(field.mul(x, inverse))) << 7;
  return bytes;
}

/**
 * Null if no point has this y. ZIP-215 allows two spellings that RFC 8032 does not, and `canonical` refuses: a y of p
 * or more, and an x of zero that is marked as odd.
 *
 *   x² = (y² - 1) / (d·y² + 1)
 */
export function decompress<Int>(curve: Curve<Int>, bytes: Uint8Array, canonical: boolean = true): Extended<Int> | null {
  const { field } = curve;
  const { mul, one } = field;
  const y = read255Bits(field, bytes);
  const isOdd = bytes[31] >= 0x80;
  const yy = mul(y, y);
  const { isSquare, root } = sqrtRatio(curve, field.sub(yy, one), field.add(mul(curve.d, yy), one));
  if (!isSquare) return null;
  if (canonical && (!field.isCanonical(y) || (isOdd && field.equal(root, field.zero)))) return null;
  const x = negateIf(field, isOdd, root);
  return { x, y, z: one, t: mul(x, y) };
}

/** Whether 8 · point is the identity. */
export function isSmallOrder<Int>({ field, group }: Curve<Int>, point: Extended<Int>): boolean {
  return equalPoints(field, group.double(point, 3), group.identity);
}

/** Null unless the bytes are canonical and the point's order is not small, as with every honest key and commitment. */
export function decompressStrictly<Int>(curve: Curve<Int>, bytes: Uint8Array): Extended<Int> | null {
  const point = decompress(curve, bytes);
  return point && !isSmallOrder(curve, point) ? point : null;
}
