// The encodings and hashes of the suite ristretto255-SHA512 (RFC 9497, section 4.1).

import { concatBytes, joinBytes, requireBytes } from '../bytes.ts';
import { expandMessage } from '../hashes/expand-message.ts';
import { sha512 } from '../hashes/sha512.ts';
import { createBlinds } from '../math/blinds.ts';
import { Point } from '../ristretto255.ts';
import { edwards25519 } from './native.ts';

export interface Suite {
  /** A domain tag: the purpose, then the version, mode and suite. */
  tag(purpose: string): Uint8Array;
  hashToScalar(message: Uint8Array, purpose?: string): bigint;
  /** A scalar in [1, L), from fresh randomness and the given inputs. */
  drawScalar(inputs: readonly Uint8Array[]): bigint;
}

/** A length is sent as two bytes. */
export const MAX_LENGTH = 0xffff;

export function createSuite(mode: 'base' | 'verifiable'): Suite {
  const { scalars } = edwards25519;
  const tag = (purpose: string): Uint8Array =>
    ascii(`${purpose}OPRFV1-${mode === 'base' ? '\x00' : '\x01'}-ristretto255-SHA512`);
  return {
    tag,
    hashToScalar: (message, purpose = 'HashToScalar-') =>
      scalars.mod(scalars.fromBytes(expandMessage(sha512, message, tag(purpose)))),
    drawScalar(inputs) {
      // Twice the order's length leaves no bias that could be measured.
      const blinds = createBlinds(inputs);
      return (scalars.fromBytes(concatBytes(blinds(), blinds())) % (scalars.modulus - 1n)) + 1n;
    },
  };
}

export function ascii(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function twoBytes(value: number): Uint8Array {
  return Uint8Array.of(value >> 8, value);
}

/** Each part with its length in front. */
export function framed(...parts: Uint8Array[]): Uint8Array {
  return joinBytes(parts.flatMap((part) => [twoBytes(part.length), part]));
}

export function requireShort(name: string, bytes: Uint8Array): void {
  requireBytes(name, bytes);
  if (bytes.length > MAX_LENGTH) throw new RangeError(`${name} must be at most ${MAX_LENGTH} bytes`);
}

export function readSecretScalar(name: string, bytes: Uint8Array): bigint {
  requireBytes(name, bytes, 32);
  const scalar = edwards25519.scalars.fromBytes(bytes);
  if (scalar === 0n || scalar >= Point.ORDER)
    throw new RangeError(`${name} must be above zero and below the group order`);
  return scalar;
}

export function readElement(name: string, bytes: Uint8Array): Point {
  requireBytes(name, bytes, 32);
  if (bytes.every((byte) => byte === 0)) throw new RangeError(`${name} must not be the identity`);
  try {
    return Point.fromBytes(bytes);
  } catch (cause) {
    throw new RangeError(`${name} must be the encoding of a ristretto255 element`, { cause });
  }
}
