import { bytesToBigInt, isBytes, randomSecretBytes, requireBytes } from '../bytes.ts';
import { createBlinds } from '../math/blinds.ts';
import type { Curve } from './curve.ts';
import { multiplyBase, toAffine } from './multiply.ts';
import { encodePoint, type EncodingOptions } from './sec1.ts';

/** Whether a number is in [1, n), as keys, nonces and both halves of a signature must be. */
export function isNonZeroScalar({ order }: Curve, value: bigint): boolean {
  return value > 0n && value < order;
}

export function isValidSecretKey(curve: Curve, secretKey: Uint8Array): boolean {
  return isBytes(secretKey) && secretKey.length === 32 && isNonZeroScalar(curve, bytesToBigInt(secretKey));
}

export function requireSecretKey(curve: Curve, secretKey: Uint8Array): bigint {
  requireBytes('secretKey', secretKey, 32);
  const scalar = bytesToBigInt(secretKey);
  if (!isNonZeroScalar(curve, scalar)) throw new RangeError('secretKey must be above zero and below the curve order');
  return scalar;
}

/**
 * Draws again rather than reducing modulo n, which would favour small keys. A working source is out of range at most
 * once in 2^32 draws, so one that keeps doing it is refused.
 */
export function randomSecretKey(curve: Curve): Uint8Array<ArrayBuffer> {
  for (let attempt = 0; attempt < 4; attempt++) {
    const candidate = randomSecretBytes(32);
    if (isValidSecretKey(curve, candidate)) return candidate;
  }
  throw new Error('The random source is broken, so no secret key was made');
}

export function getPublicKey(curve: Curve, secretKey: Uint8Array, options?: EncodingOptions): Uint8Array<ArrayBuffer> {
  const scalar = requireSecretKey(curve, secretKey);
  const blinds = createBlinds([secretKey]);
  return encodePoint(toAffine(curve, multiplyBase(curve, scalar, blinds), blinds), options);
}
