// ristretto255 (RFC 9496): a group of prime order L. An element is held as any of four curve points that differ by a
// point of order 4, so the curve's own addition serves, and only encoding and equality are new. The names of the
// variables are the RFC's. Encoding and the map take the same steps on every input.

import { equalBytes, requireBytes } from '../bytes.ts';
import { expandMessage } from '../hashes/expand-message.ts';
import type { Curve } from './curve.ts';
import type { Extended } from './extended.ts';
import { absolute, negateIf, read255Bits } from './field.ts';
import { createPoints, type GroupPoint, type PointFactory } from './point.ts';
import { sqrtRatio } from './square-root.ts';

/** √(a·d - 1) and 1 / √(a - d), where a = -1. */
const SQRT_AD_MINUS_ONE = '0x376931bf2b8348ac0f3cfcc931f5d1fdaf9d8e0c1b7854bd7e97f6a0497b2e1b';
const INVSQRT_A_MINUS_D = '0x786c8905cfaffca216c27b91fe01d8409d2f16175a4172be99c8fdaa805d40ea';

export interface RistrettoFactory<Int> extends PointFactory<Int> {
  /** Maps 64 uniform bytes to an element whose discrete logarithm nobody knows. */
  fromUniformBytes(bytes: Uint8Array): GroupPoint<Int>;
  /** hash_to_ristretto255 of RFC 9380. `domain` is a tag that no other use of the hash shares. */
  hashToGroup(message: Uint8Array, domain: Uint8Array): GroupPoint<Int>;
}

export function createRistretto<Int>(curve: Curve<Int>): RistrettoFactory<Int> {
  const { factory, wrap } = createPoints(curve, { encode, decode, equal });
  function fromUniformBytes(bytes: Uint8Array): GroupPoint<Int> {
    requireBytes('bytes', bytes, 64);
    return wrap(curve.group.add(elligator(curve, bytes.subarray(0, 32)), elligator(curve, bytes.subarray(32))));
  }
  return Object.freeze({
    ...factory,
    fromUniformBytes,
    hashToGroup: (message: Uint8Array, domain: Uint8Array) =>
      fromUniformBytes(expandMessage(curve.sha512, message, domain)),
  });
}

/** Section 4.3.1. Null unless the bytes are the one encoding of an element. */
function decode<Int>(curve: Curve<Int>, bytes: Uint8Array): Extended<Int> | null {
  const { field } = curve;
  const { add, sub, neg, mul, one } = field;
  const s = field.fromBytes(bytes);
  if (!equalBytes(field.toBytes(absolute(field, s)), bytes)) return null;
  const ss = mul(s, s);
  const u1 = sub(one, ss);
  const u2 = add(one, ss);
  const u2Squared = mul(u2, u2);
  const v = neg(add(mul(curve.d, mul(u1, u1)), u2Squared));
  const { isSquare, root: invSqrt } = sqrtRatio(curve, one, mul(v, u2Squared));
  const denX = mul(invSqrt, u2);
  const denY = mul(mul(invSqrt, denX), v);
  const x = absolute(field, mul(add(s, s), denX));
  const y = mul(u1, denY);
  const t = mul(x, y);
  return isSquare && !field.isOdd(t) && !field.equal(y, field.zero) ? { x, y, z: one, t } : null;
}

/** Section 4.3.2. */
function encode<Int>(curve: Curve<Int>, { x, y, z, t }: Extended<Int>): Uint8Array<ArrayBuffer> {
  const { field, sqrtMinusOne } = curve;
  const { add, sub, mul } = field;
  const u1 = mul(add(z, y), sub(z, y));
  const u2 = mul(x, y);
  const invSqrt = sqrtRatio(curve, field.one, mul(u1, mul(u2, u2))).root;
  const den1 = mul(invSqrt, u1);
  const den2 = mul(invSqrt, u2);
  const zInv = mul(mul(den1, den2), t);
  const enchanted = mul(den1, curve.arithmetic.integers.BigInt(INVSQRT_A_MINUS_D));
  const rotated = { x: mul(y, sqrtMinusOne), y: mul(x, sqrtMinusOne), denInv: enchanted };
  const plain = { x, y, denInv: den2 };
  const chosen = field.isOdd(mul(t, zInv)) ? rotated : plain;
  const signedY = negateIf(field, field.isOdd(mul(chosen.x, zInv)), chosen.y);
  return field.toBytes(absolute(field, mul(chosen.denInv, sub(z, signedY))));
}

/** Section 4.3.3. */
function equal<Int>({ field }: Curve<Int>, a: Extended<Int>, b: Extended<Int>): boolean {
  const isSame = field.equal(field.mul(a.x, b.y), field.mul(a.y, b.x));
  const isRotated = field.equal(field.mul(a.y, b.y), field.mul(a.x, b.x));
  return isSame || isRotated;
}

/** The function MAP of section 4.3.4. */
function elligator<Int>(curve: Curve<Int>, bytes: Uint8Array): Extended<Int> {
  const { field, d } = curve;
  const { add, sub, neg, mul, one } = field;
  const t = read255Bits(field, bytes);
  const r = mul(curve.sqrtMinusOne, mul(t, t));
  const minusOne = neg(one);
  const u = mul(add(r, one), sub(one, mul(d, d)));
  const v = mul(sub(minusOne, mul(r, d)), add(r, d));
  const { isSquare, root } = sqrtRatio(curve, u, v);
  const sPrime = neg(absolute(field, mul(root, t)));
  const s = isSquare ? root : sPrime;
  // p - 1 stands for -1 here, so that c is as long as r.
  const longMinusOne = field.mod(minusOne);
  const c = isSquare ? longMinusOne : r;
  const n = sub(mul(mul(c, sub(r, one)), mul(sub(d, one), sub(d, one))), v);
  const ss = mul(s, s);
  const w0 = mul(add(s, s), v);
  const w1 = mul(n, curve.arithmetic.integers.BigInt(SQRT_AD_MINUS_ONE));
  const w2 = sub(one, ss);
  const w3 = add(one, ss);
  return { x: mul(w0, w3), y: mul(w2, w1), z: mul(w1, w3), t: mul(w0, w2) };
}
