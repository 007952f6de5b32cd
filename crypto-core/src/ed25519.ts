// Ed25519 signatures (RFC 8032), verified by the rules of ZIP-215.

import { randomSecretBytes } from './bytes.ts';
import { edwards25519 } from './edwards/native.ts';
import { createEdwardsPoints, type GroupPoint } from './edwards/point.ts';
import * as signing from './edwards/sign.ts';
import * as verifying from './edwards/verify.ts';
import type { SignedMessage, VerifyOptions } from './edwards/verify.ts';

export type { SignedMessage, VerifyOptions };

/** A new 32-byte seed. Throws if the random source is stuck. */
export function randomSecretKey(): Uint8Array<ArrayBuffer> {
  return randomSecretBytes(32);
}

export function getPublicKey(seed: Uint8Array): Uint8Array<ArrayBuffer> {
  return signing.getPublicKey(edwards25519, seed);
}

/** The 64-byte signature, which is the same each time. The seed is 32 bytes: seed ‖ public key is refused. */
export function sign(message: Uint8Array, seed: Uint8Array): Uint8Array<ArrayBuffer> {
  return signing.sign(edwards25519, message, seed);
}

/** False for a wrong or malformed signature or key. */
export function verify(
  signature: Uint8Array,
  message: Uint8Array,
  publicKey: Uint8Array,
  options?: VerifyOptions,
): boolean {
  return verifying.verify(edwards25519, { signature, message, publicKey }, options);
}

/** Whether `verify` holds for every item. */
export function verifyBatch(batch: readonly SignedMessage[], options?: VerifyOptions): boolean {
  return verifying.verifyBatch(edwards25519, batch, options);
}

export type Point = GroupPoint<bigint>;
export const Point = /* @__PURE__ */ createEdwardsPoints(edwards25519);

/** The signing table as bytes to store. It holds no secret, and is computed at most once. */
export function exportTable(): Uint8Array<ArrayBuffer> {
  return edwards25519.signTable.export();
}

/** Takes the bytes of `exportTable` in place of computing them. Rejects unless they have the pinned SHA-256. */
export function importTable(bytes: Uint8Array): Promise<void> {
  return edwards25519.signTable.import(bytes);
}
