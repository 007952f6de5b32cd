// Multiplication by a secret scalar in [0, L). Every path has four safeguards: the scalar is blinded, each table row
// is read whole, the formulas are complete, and the inversion that encodes the result is blinded.

import { drawBlind, type Blinds } from '../math/blinds.ts';
import { oddMultiplesVartime } from '../math/group.ts';
import { recodeOdd } from '../math/recode.ts';
import { multiplyFixedBase, multiplyWindowed } from '../math/secret-multiply.ts';
import { BLINDED_BITS, SIGN_WIDTH } from './base-table.ts';
import type { Curve } from './curve.ts';
import type { Extended } from './extended.ts';

/** Bits per digit for a point whose row is built for one multiplication. */
const WIDTH = 5;

/** scalar · B, as (scalar + r·L) · B for a random r of 128 bits. L is odd, so the last bit of r can make the sum odd. */
export function multiplyBase<Int>(curve: Curve<Int>, scalar: Int, blinds: Blinds): Extended<Int> {
  const { integers, fromBytes } = curve.arithmetic;
  const r = drawBlind(blinds, 16);
  r[15] = (r[15] | 1) ^ Number(curve.scalars.isOdd(scalar));
  const blinded = integers.add(scalar, integers.multiply(fromBytes(r), curve.scalars.modulus));
  return multiplyFixedBase(curve.group, curve.signTable.get(), recode(curve, blinded, SIGN_WIDTH));
}

/**
 * scalar · point. The point's order may be any divisor of 8L, so the blind is a multiple of 8L. That cannot make the
 * sum odd: 1 or 2 is taken off instead, and as many points are added at the end.
 *
 *   scalar · P = (scalar + r·8L - excess) · P + excess · P
 *
 * The point may be a secret too, since `curve.group` builds a row without inverting anything.
 */
export function multiply<Int>(curve: Curve<Int>, point: Extended<Int>, scalar: Int, blinds: Blinds): Extended<Int> {
  const { group, scalars } = curve;
  const { integers, fromBytes } = curve.arithmetic;
  const curveOrder = integers.multiply(scalars.modulus, integers.BigInt(8));
  const blinded = integers.add(scalar, integers.multiply(fromBytes(drawBlind(blinds, 16)), curveOrder));
  const isOdd = scalars.isOdd(scalar);
  const digits = recode(curve, integers.subtract(blinded, integers.BigInt(1 + Number(isOdd))), WIDTH);
  const [row] = oddMultiplesVartime(group, [point], 1 << (WIDTH - 1));
  const once = row[0];
  const twice = group.toEntry(group.double(point, 1));
  return group.addEntry(multiplyWindowed(group, [{ row, digits }], WIDTH), isOdd ? twice : once);
}

function recode<Int>({ arithmetic }: Curve<Int>, blinded: Int, width: number): number[] {
  return recodeOdd(arithmetic.toBytes(blinded, BLINDED_BITS / 8), width, Math.ceil(BLINDED_BITS / width));
}

/** secret · factor modulo L, where the secret meets the public factor only with a blind added. */
export function multiplyScalars<Int>({ scalars }: Curve<Int>, secret: Int, factor: Int, blinds: Blinds): Int {
  const blind = scalars.drawFactor(blinds);
  return scalars.sub(scalars.mul(scalars.add(secret, blind), factor), scalars.mul(blind, factor));
}
