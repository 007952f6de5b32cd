// Ed25519 keys and signatures (RFC 8032, sections 5.1.5 and 5.1.6).

import { concatBytes, requireBytes } from '../bytes.ts';
import { createBlinds } from '../math/blinds.ts';
import { compress, compressBoth } from './compress.ts';
import type { Curve } from './curve.ts';
import { multiplyBase, multiplyScalars } from './multiply.ts';

/** A copy of the first 32 bytes as a little-endian multiple of 8 whose highest bit is bit 254. */
export function clamp(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  const clamped = new Uint8Array(32).map((_, i) => bytes[i]);
  clamped[0] &= 0xf8;
  clamped[31] = (clamped[31] & 0x7f) | 0x40;
  return clamped;
}

export function hashToScalar<Int>({ scalars, sha512 }: Curve<Int>, ...parts: Uint8Array[]): Int {
  return scalars.mod(scalars.fromBytes(sha512(concatBytes(...parts))));
}

function expandSeed<Int>({ scalars, sha512 }: Curve<Int>, seed: Uint8Array): { secret: Int; prefix: Uint8Array } {
  requireBytes('seed', seed, 32);
  const digest = sha512(seed);
  return { secret: scalars.mod(scalars.fromBytes(clamp(digest))), prefix: digest.slice(32) };
}

export function getPublicKey<Int>(curve: Curve<Int>, seed: Uint8Array): Uint8Array<ArrayBuffer> {
  const { secret } = expandSeed(curve, seed);
  const blinds = createBlinds([seed]);
  return compress(curve, multiplyBase(curve, secret, blinds), blinds);
}

/**
 * The public key A is computed here each time, never taken from the caller: two signatures of one message under
 * different A share r, and so give away the secret a.
 *
 *   r = H(prefix ‖ message)        R = r·B        s = r + H(R ‖ A ‖ message) · a
 */
export function sign<Int>(curve: Curve<Int>, message: Uint8Array, seed: Uint8Array): Uint8Array<ArrayBuffer> {
  const { scalars } = curve;
  requireBytes('message', message);
  // The message is hashed twice. If another thread changed it in between, that too would give away a.
  const copy = new Uint8Array(message);
  const { secret, prefix } = expandSeed(curve, seed);
  const nonce = hashToScalar(curve, prefix, copy);
  const blinds = createBlinds([seed, scalars.toBytes(nonce)]);
  const [keyPoint, noncePoint] = [secret, nonce].map((scalar) => multiplyBase(curve, scalar, blinds));
  const [publicKey, commitment] = compressBoth(curve, keyPoint, noncePoint, blinds);
  const challenge = hashToScalar(curve, commitment, publicKey, copy);
  const s = scalars.add(nonce, multiplyScalars(curve, secret, challenge, blinds));
  return concatBytes(commitment, scalars.toBytes(s));
}
