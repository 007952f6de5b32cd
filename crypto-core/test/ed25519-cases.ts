// Signatures at the edges of Ed25519, built with @noble/curves so that none depends on the code under test.
import { createHash } from 'node:crypto';
import { ED25519_TORSION_SUBGROUP, ed25519 } from '@noble/curves/ed25519.js';
import { bytesToNumberLE, concatBytes, hexToBytes, numberToBytesLE } from '@noble/curves/utils.js';

export const P = 2n ** 255n - 19n;
export const L = ed25519.Point.Fn.ORDER;
export const littleEndian = (value) => numberToBytesLE(value, 32);
export const smallOrderPoints = ED25519_TORSION_SUBGROUP.map(hexToBytes);

/** The other six spellings of points of small order: x = 0 marked as odd, and y + p for y = 0 and y = 1. */
export const nonCanonicalPoints = [
  1n + 2n ** 255n,
  P - 1n + 2n ** 255n,
  P,
  P + 2n ** 255n,
  P + 1n,
  P + 1n + 2n ** 255n,
].map(littleEndian);

/** A signature whose key and commitment each carry the given point of small order. */
export function signWithTorsion(message, keyTorsion, commitmentTorsion) {
  const [secret, nonce] = [0x1234567n ** 9n, 0x7654321n ** 9n];
  const withTorsion = (scalar, torsion) =>
    ed25519.Point.BASE.multiply(scalar).add(ed25519.Point.fromBytes(torsion)).toBytes();
  const publicKey = withTorsion(secret, keyTorsion);
  const commitment = withTorsion(nonce, commitmentTorsion);
  const k = bytesToNumberLE(
    createHash('sha512')
      .update(concatBytes(commitment, publicKey, message))
      .digest(),
  );
  return { signature: concatBytes(commitment, littleEndian((nonce + k * secret) % L)), message, publicKey };
}

export function honestSignature(index) {
  const seed = littleEndian(BigInt(index));
  const message = Uint8Array.of(index);
  return { signature: ed25519.sign(message, seed), message, publicKey: ed25519.getPublicKey(seed) };
}

/** The same signature with `change` added to its s, which is not reduced. */
export function shiftS(signed, change) {
  const s = bytesToNumberLE(signed.signature.slice(32)) + change;
  return { ...signed, signature: concatBytes(signed.signature.slice(0, 32), littleEndian(s)) };
}
