// Hierarchical keys: BIP-32 on secp256k1, and SLIP-0010, which carries it over to P-256 and Ed25519.
import { bigIntToBytes, bytesToBigInt, concatBytes, requireBytes } from '../bytes.ts';
import { hmac } from '../hashes/hmac.ts';
import { sha512 } from '../hashes/sha512.ts';
import * as p256 from '../p256.ts';
import * as secp256k1 from '../secp256k1.ts';

export type CurveName = 'secp256k1' | 'p256' | 'ed25519';

export interface DerivedKey {
  secretKey: Uint8Array;
  chainCode: Uint8Array;
}

interface Scheme {
  /** The HMAC key that turns a seed into the master key. */
  label: string;
  /** Absent for Ed25519, where any 32 bytes are a key and every step is hardened. */
  curve?: { order: bigint; getPublicKey: (secretKey: Uint8Array) => Uint8Array };
}

const HARDENED = 2 ** 31;
const MAX_DEPTH = 255;

function schemeOf(curve: CurveName): Scheme {
  switch (curve) {
    case 'secp256k1':
      return { label: 'Bitcoin seed', curve: { order: secp256k1.ORDER, getPublicKey: secp256k1.getPublicKey } };
    case 'p256':
      return { label: 'Nist256p1 seed', curve: { order: p256.ORDER, getPublicKey: p256.getPublicKey } };
    case 'ed25519':
      return { label: 'ed25519 seed' };
    default:
      throw new Error("curve must be 'secp256k1', 'p256' or 'ed25519'");
  }
}

/** The key at `path`, such as `m/44'/60'/0'/0/0`, below a seed of 16 to 64 bytes. */
export function deriveKey(curve: CurveName, seed: Uint8Array, path: string): DerivedKey {
  return parsePath(path).reduce((parent, index) => deriveChild(curve, parent, index), deriveMaster(curve, seed));
}

/** The child index of each step. `'`, `h` or `H` marks a step as hardened, which adds 2^31. */
export function parsePath(path: string): number[] {
  const [root, ...steps] = typeof path === 'string' ? path.split('/', MAX_DEPTH + 2) : [];
  if (root !== 'm') throw new Error("path must start with m, as in m/44'/60'/0'/0/0");
  if (steps.length > MAX_DEPTH) throw new RangeError(`path must have at most ${MAX_DEPTH} steps`);
  return steps.map((step, i) => {
    const match = /^(\d{1,10})(['hH]?)$/.exec(step);
    if (!match || Number(match[1]) >= HARDENED) {
      throw new Error(`path step ${i + 1} must be a number below 2^31, with ' after it if hardened`);
    }
    return Number(match[1]) + (match[2] ? HARDENED : 0);
  });
}

function deriveMaster(name: CurveName, seed: Uint8Array): DerivedKey {
  const { label, curve } = schemeOf(name);
  requireBytes('seed', seed);
  if (seed.length < 16 || seed.length > 64) throw new RangeError('seed must be 16 to 64 bytes');
  for (let data = seed; ;) {
    data = hmac(sha512, new TextEncoder().encode(label), data);
    const key = split(data);
    const scalar = bytesToBigInt(key.secretKey);
    if (!curve || (scalar > 0n && scalar < curve.order)) return key;
  }
}

/**
 *   tweak ‖ chain code = HMAC(parent's chain code, (0 ‖ secret key, or public key) ‖ index)        key = parent + tweak
 *
 * A tweak out of range is hashed again, as SLIP-0010 says. On secp256k1 the chance of that is below 2^-127.
 */
export function deriveChild(name: CurveName, parent: DerivedKey, index: number): DerivedKey {
  const { curve } = schemeOf(name);
  const step = (data: Uint8Array): DerivedKey =>
    split(hmac(sha512, parent.chainCode, concatBytes(data, bigIntToBytes(BigInt(index), 4))));
  const hardenedData = concatBytes(Uint8Array.of(0), parent.secretKey);
  if (!curve) {
    if (index < HARDENED) throw new Error("path must have only hardened steps (') on ed25519");
    return step(hardenedData);
  }
  for (let data = index < HARDENED ? curve.getPublicKey(parent.secretKey) : hardenedData; ;) {
    const { secretKey, chainCode } = step(data);
    const tweak = bytesToBigInt(secretKey);
    const scalar = (tweak + bytesToBigInt(parent.secretKey)) % curve.order;
    if (tweak < curve.order && scalar !== 0n) return { secretKey: bigIntToBytes(scalar, 32), chainCode };
    data = concatBytes(Uint8Array.of(1), chainCode);
  }
}

function split(digest: Uint8Array): DerivedKey {
  return { secretKey: digest.slice(0, 32), chainCode: digest.slice(32) };
}
