// Ed25519 verification by the rules of ZIP-215. The equation is multiplied by 8, which removes any part of small
// order, and so a signature is valid in a batch exactly when it is valid alone.
//
//   8 · (R + k·A - s·B) = 0        k = H(R ‖ A ‖ message)

import { isBytes, requireBytes, requireOnlyOption } from '../bytes.ts';
import { createBlinds, drawBlind } from '../math/blinds.ts';
import { euclidVartime } from './arithmetic.ts';
import { decompress, decompressStrictly, isSmallOrder } from './compress.ts';
import type { Curve } from './curve.ts';
import type { Extended } from './extended.ts';
import { negateIf } from './field.ts';
import { sumVartime, type Term } from './multiply-vartime.ts';
import { hashToScalar } from './sign.ts';

export interface SignedMessage {
  readonly signature: Uint8Array;
  readonly message: Uint8Array;
  readonly publicKey: Uint8Array;
}

export interface VerifyOptions {
  /** Also refuses an R or a public key that is not canonically encoded, or is of small order. */
  readonly strict?: boolean;
}

interface Equation<Int> {
  readonly commitment: Extended<Int>;
  readonly key: Extended<Int>;
  readonly s: Int;
  readonly k: Int;
}

/** √L = 2^126 */
const HALF_SIZE = '0x40000000000000000000000000000000';

/**
 * Writes k as u / v modulo L, with u and v half as long, and checks v times the equation. That halves the doublings
 * (Antipa and others, 2005). v is not zero modulo L, so the result is the same.
 *
 *   8 · (v·R + u·A - v·s·B) = 0
 */
export function verify<Int>(curve: Curve<Int>, signed: SignedMessage, options?: VerifyOptions): boolean {
  const { scalars, group } = curve;
  const { integers } = curve.arithmetic;
  const equation = readEquation(curve, signed, isStrict(options));
  if (!equation) return false;
  const { commitment, key, s, k } = equation;
  const { remainder: u, factor: v } = euclidVartime(integers, k, scalars.modulus, integers.BigInt(HALF_SIZE));
  const isNegative = integers.lessThan(v, scalars.zero);
  const sum = sumVartime(curve, scalars.mod(scalars.neg(scalars.mul(v, s))), [
    { scalar: negateIf(scalars, isNegative, v), point: isNegative ? group.negate(commitment) : commitment },
    { scalar: u, point: key },
  ]);
  return isSmallOrder(curve, sum);
}

/**
 * Checks one random combination of all the equations. The weights z are drawn from a hash of the whole batch, so
 * errors cannot be made to cancel even where the random source is stuck.
 *
 *   8 · (Σ zᵢ·Rᵢ + Σ (zᵢ·kᵢ)·Aᵢ - (Σ zᵢ·sᵢ)·B) = 0
 */
export function verifyBatch<Int>(curve: Curve<Int>, batch: readonly SignedMessage[], options?: VerifyOptions): boolean {
  const { scalars } = curve;
  if (!Array.isArray(batch)) throw new TypeError('batch must be an array');
  if (batch.length === 1) return verify(curve, batch[0], options);
  const strict = isStrict(options);
  const equations = Array.from(batch, (signed) => readEquation(curve, signed, strict));
  if (!equations.every((equation) => equation !== null)) return false;

  // k stands in for the message, which gives every part of the seed a fixed length.
  const blinds = createBlinds(
    equations.flatMap(({ k }, i) => [batch[i].signature, batch[i].publicKey, scalars.toBytes(k)]),
  );
  let baseScalar = scalars.zero;
  const terms = equations.flatMap(({ commitment, key, s, k }, i): Term<Int>[] => {
    // Only the ratios of the weights matter, so the first is 1.
    const z = i === 0 ? scalars.one : curve.arithmetic.fromBytes(drawBlind(blinds, 16));
    baseScalar = scalars.sub(baseScalar, scalars.mul(z, s));
    return [
      { scalar: z, point: commitment },
      { scalar: scalars.mul(z, k), point: key },
    ];
  });
  return isSmallOrder(curve, sumVartime(curve, scalars.mod(baseScalar), terms));
}

function isStrict(options: VerifyOptions = {}): boolean {
  requireOnlyOption(options, 'strict');
  const { strict = false } = options;
  if (typeof strict !== 'boolean') throw new TypeError('strict must be true or false');
  return strict;
}

function readEquation<Int>(curve: Curve<Int>, signed: SignedMessage, strict: boolean): Equation<Int> | null {
  requireBytes('message', signed?.message);
  const { signature, message, publicKey } = signed;
  if (!isBytes(signature) || signature.length !== 64 || !isBytes(publicKey) || publicKey.length !== 32) return null;
  const s = curve.scalars.fromBytes(signature.slice(32));
  if (!curve.scalars.isCanonical(s)) return null;
  const commitmentBytes = signature.slice(0, 32);
  const [commitment, key] = [commitmentBytes, publicKey].map((bytes) =>
    strict ? decompressStrictly(curve, bytes) : decompress(curve, bytes, false),
  );
  return commitment && key && { commitment, key, s, k: hashToScalar(curve, commitmentBytes, publicKey, message) };
}
