// ECDSA (SEC 1, section 4.1). With secret key d, public key Q = d·G, digest z and nonce k:
//
//   R = k·G        r = x(R) mod n        s = (z + r·d) / k

import {
  bigIntToBytes,
  borrowRandomBytes,
  bytesToBigInt,
  isBytes,
  requireBytes,
  requireInteger,
  requireOnlyOption,
} from '../bytes.ts';
import { createBlinds } from '../math/blinds.ts';
import { mod } from '../math/field.ts';
import { drawFactor, invertVartime } from '../math/invert.ts';
import type { Jacobian } from './coordinates.ts';
import type { Curve } from './curve.ts';
import { isNonZeroScalar, requireSecretKey } from './key-pair.ts';
import { sumFewVartime, toAffineVartime } from './multiply-vartime.ts';
import { multiplyBase, toAffine } from './multiply.ts';
import { createNonces } from './rfc6979.ts';
import { decodePoint, encodePoint, pointFromX, type EncodingOptions } from './sec1.ts';

export interface SignOptions {
  /** What goes into the nonce beside key and digest: 32 fresh random bytes (the default), nothing, or these bytes. */
  readonly extraEntropy?: boolean | Uint8Array;
}

export interface VerifyOptions {
  /** Whether to refuse an s above n/2 (the default). Anyone can turn a valid s into the equally valid n - s. */
  readonly lowS?: boolean;
}

export interface RecoverableSignature {
  /** r ‖ s, 64 bytes, with s at most n/2. */
  readonly signature: Uint8Array<ArrayBuffer>;
  /** Bit 0: y(R) is odd. Bit 1: x(R) is at least n, which chance alone never brings about. */
  readonly recovery: number;
}

export function sign(
  curve: Curve,
  digest: Uint8Array,
  secretKey: Uint8Array,
  options: SignOptions = {},
): RecoverableSignature {
  const { order } = curve;
  requireBytes('digest', digest, 32);
  const d = requireSecretKey(curve, secretKey);
  requireOnlyOption(options, 'extraEntropy');
  const { extraEntropy = true } = options;
  const z = bytesToBigInt(digest) % order;
  const nextNonce = createNonces(secretKey, bigIntToBytes(z, 32), entropyBytes(extraEntropy));
  for (;;) {
    const nonce = nextNonce();
    const k = bytesToBigInt(nonce);
    if (!isNonZeroScalar(curve, k)) continue;
    const blinds = createBlinds([nonce]);
    const { x, y } = toAffine(curve, multiplyBase(curve, k, blinds), blinds);
    const r = x % order;

    // One blind hides k from the inversion, and d from the product with the public r: s = (b·z + b·d·r) / (b·k).
    const blind = drawFactor(blinds, order);
    const numerator = (blind * z + ((blind * d) % order) * r) % order;
    const s = (numerator * invertVartime(blind * k, order)) % order;
    if (r === 0n || s === 0n) continue;

    // n - s is the signature for the nonce -k, whose R has the other y.
    const high = s > order >> 1n;
    const recovery = (Number(y & 1n) ^ Number(high)) | (x === r ? 0 : 2);
    return { signature: bigIntToBytes((r << 256n) | (high ? order - s : s), 64), recovery };
  }
}

function entropyBytes(extraEntropy: boolean | Uint8Array): Uint8Array {
  if (typeof extraEntropy === 'boolean') return extraEntropy ? borrowRandomBytes() : new Uint8Array(0);
  if (!isBytes(extraEntropy)) throw new TypeError('extraEntropy must be true, false or a Uint8Array');
  return extraEntropy;
}

/** Checks that R = (z/s)·G + (r/s)·Q has x(R) ≡ r. */
export function verify(
  curve: Curve,
  signature: Uint8Array,
  digest: Uint8Array,
  publicKey: Uint8Array,
  options: VerifyOptions = {},
): boolean {
  const { order, field } = curve;
  requireBytes('digest', digest, 32);
  requireOnlyOption(options, 'lowS');
  const { lowS = true } = options;
  if (typeof lowS !== 'boolean') throw new TypeError('lowS must be true or false');
  const halves = decodeSignature(curve, signature);
  if (!halves || (lowS && halves.s > order >> 1n)) return false;
  const point = decodePoint(curve, publicKey);
  if (!point) return false;

  const { r, s } = halves;
  const inverse = invertVartime(s, order);
  const sum = sumFewVartime(curve, (bytesToBigInt(digest) * inverse) % order, [
    { scalar: (r * inverse) % order, point },
  ]);
  return hasX(sum, r, field.modulus) || hasX(sum, r + order, field.modulus);
}

/** Compares without dividing by z². */
function hasX({ x, z }: Jacobian, expected: bigint, modulus: bigint): boolean {
  return z !== 0n && expected < modulus && (expected * z * z - x) % modulus === 0n;
}

/** Q = (s/r)·R - (z/r)·G */
export function recoverPublicKey(
  curve: Curve,
  signature: Uint8Array,
  recovery: number,
  digest: Uint8Array,
  options?: EncodingOptions,
): Uint8Array<ArrayBuffer> {
  const { order } = curve;
  const { r, s } = requireSignature(curve, signature);
  requireInteger('recovery', recovery, 0, 3);
  requireBytes('digest', digest, 32);
  const point = pointFromX(curve, recovery & 2 ? r + order : r, (recovery & 1) === 1);
  if (!point) throw new RangeError('signature and recovery name no point of the curve');

  const inverse = invertVartime(r, order);
  const baseScalar = mod(-bytesToBigInt(digest) * inverse, order);
  const key = toAffineVartime(curve, sumFewVartime(curve, baseScalar, [{ scalar: (s * inverse) % order, point }]));
  if (!key) throw new RangeError('signature belongs to no public key');
  return encodePoint(key, options);
}

function decodeSignature(curve: Curve, signature: Uint8Array): { r: bigint; s: bigint } | null {
  if (!isBytes(signature) || signature.length !== 64) return null;
  const r = bytesToBigInt(signature.subarray(0, 32));
  const s = bytesToBigInt(signature.subarray(32));
  return isNonZeroScalar(curve, r) && isNonZeroScalar(curve, s) ? { r, s } : null;
}

export function requireSignature(curve: Curve, signature: Uint8Array): { r: bigint; s: bigint } {
  requireBytes('signature', signature, 64);
  const halves = decodeSignature(curve, signature);
  if (!halves) throw new RangeError('signature must have r and s above zero and below the curve order');
  return halves;
}
