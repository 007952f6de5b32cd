import { bytesToBigInt } from '../bytes.ts';
import type { Blinds } from './blinds.ts';
import { mod, type Field } from './field.ts';

/** A double holds 53 bits. Once Euclid's steps have used up half of them, rounding would mislead the next step. */
const PRECISION = 2 ** -26;

/**
 * 1 / value modulo a prime, for public values only. Throws on zero.
 *
 * This is Euclid's algorithm with Lehmer's shortcut: run many steps on doubles that approximate u and v, collect them
 * in a matrix, and apply that to the long numbers once. Any such matrix preserves the two equations below and the
 * greatest common divisor, so rounding can cost a step but cannot change the result.
 *
 *   u ≡ uFactor · value        v ≡ vFactor · value
 */
export function invertVartime(value: bigint, modulus: bigint): bigint {
  let u = modulus;
  let v = value % modulus;
  let uFactor = 0n;
  let vFactor = 1n;
  while (v !== 0n) {
    const [a, b, c, d] = euclidSteps(u, v);
    const nextU = a * u + b * v;
    v = c * u + d * v;
    u = nextU;
    const nextFactor = a * uFactor + b * vFactor;
    vFactor = c * uFactor + d * vFactor;
    uFactor = nextFactor;
  }
  if (u !== 1n && u !== -1n) throw new RangeError('value has no inverse');
  return mod(u * uFactor, modulus);
}

/** The matrix [a b; c d] of the next steps (u, v) → (v, u - q·v). */
function euclidSteps(u: bigint, v: bigint): bigint[] {
  let x = Number(u);
  let y = Number(v);
  const limit = Math.abs(x) * PRECISION;
  // A quotient that is too long for doubles takes one exact step.
  if (Math.abs(y) <= limit) return [0n, 1n, 1n, -(u / v)];
  let a = 1;
  let b = 0;
  let c = 0;
  let d = 1;
  while (Math.abs(y) > limit) {
    const quotient = Math.round(x / y);
    const nextY = x - quotient * y;
    const nextC = a - quotient * c;
    const nextD = b - quotient * d;
    x = y;
    a = c;
    b = d;
    y = nextY;
    c = nextC;
    d = nextD;
  }
  return [BigInt(a), BigInt(b), BigInt(c), BigInt(d)];
}

/** A blind in [1, modulus). */
export function drawFactor(blinds: Blinds, modulus: bigint): bigint {
  return (bytesToBigInt(blinds()) % (modulus - 1n)) + 1n;
}

/**
 * 1 / value for a secret. The variable-time inversion sees only a random multiple of it.
 *
 *   1 / value = blind / (blind · value)
 */
export function invertBlinded(value: bigint, modulus: bigint, blinds: Blinds): bigint {
  const blind = drawFactor(blinds, modulus);
  return (blind * invertVartime(blind * value, modulus)) % modulus;
}

/**
 * Inverts public elements with a single inversion (Montgomery's trick). None may be zero. The results are reduced.
 *
 *   before[i] = a[0] · … · a[i-1]        1 / a[i] = before[i] / (a[0] · … · a[i])
 */
export function invertAllVartime({ modulus, reduce }: Field, elements: readonly bigint[]): bigint[] {
  const results: bigint[] = [];
  let product = 1n;
  for (const element of elements) {
    results.push(product);
    product = reduce(product * element);
  }
  let inverse = invertVartime(product, modulus);
  for (let i = elements.length - 1; i >= 0; i--) {
    results[i] = reduce(results[i] * inverse);
    inverse = reduce(inverse * elements[i]);
  }
  return results;
}
