// X25519 key agreement (RFC 7748), and the way to it from Ed25519 keys.

import { randomSecretBytes, requireBytes } from './bytes.ts';
import { decompressStrictly } from './edwards/compress.ts';
import { read255Bits } from './edwards/field.ts';
import { ladder, toMontgomery, type Ratio } from './edwards/montgomery.ts';
import { multiplyBase } from './edwards/multiply.ts';
import { edwards25519 as curve } from './edwards/native.ts';
import { clamp } from './edwards/sign.ts';
import { createBlinds, type Blinds } from './math/blinds.ts';

/** 32 new bytes. Throws if the random source is stuck. */
export function randomSecretKey(): Uint8Array<ArrayBuffer> {
  return randomSecretBytes(32);
}

/** The base point u = 9 is Ed25519's, so its table serves here, several times faster than the ladder. */
export function getPublicKey(secretKey: Uint8Array): Uint8Array<ArrayBuffer> {
  requireBytes('secretKey', secretKey, 32);
  const blinds = createBlinds([secretKey]);
  const scalar = curve.scalars.mod(curve.scalars.fromBytes(clamp(secretKey)));
  return encode(toMontgomery(curve.field, multiplyBase(curve, scalar, blinds)), blinds);
}

/**
 * 32 bytes to pass through a key derivation function. Throws on a public key of small order, which would make them
 * all zero whatever the secret key.
 */
export function getSharedSecret(secretKey: Uint8Array, publicKey: Uint8Array): Uint8Array<ArrayBuffer> {
  const { field } = curve;
  requireBytes('secretKey', secretKey, 32);
  requireBytes('publicKey', publicKey, 32);
  const blinds = createBlinds([secretKey, publicKey]);
  const shared = ladder(curve, clamp(secretKey), read255Bits(field, publicKey), blinds);
  if (field.equal(field.mul(shared.x, shared.z), field.zero)) throw new RangeError('publicKey is of small order');
  return encode(shared, blinds);
}

/** The X25519 secret key with the same scalar as an Ed25519 seed. */
export function secretKeyFromEd25519(seed: Uint8Array): Uint8Array<ArrayBuffer> {
  requireBytes('seed', seed, 32);
  return clamp(curve.sha512(seed));
}

/** The X25519 public key that goes with `secretKeyFromEd25519`, from the Ed25519 public key alone. */
export function publicKeyFromEd25519(publicKey: Uint8Array): Uint8Array<ArrayBuffer> {
  requireBytes('publicKey', publicKey, 32);
  const point = decompressStrictly(curve, publicKey);
  if (!point) throw new RangeError('publicKey must be a canonical Ed25519 key that is not of small order');
  return encode(toMontgomery(curve.field, point), createBlinds([publicKey]));
}

function encode({ x, z }: Ratio<bigint>, blinds: Blinds): Uint8Array<ArrayBuffer> {
  return curve.field.toBytes(curve.field.mul(x, curve.field.invertBlinded(z, blinds)));
}
