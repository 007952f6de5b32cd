/** The Worker's one way to a curve: its table is in place before any use, and no signature leaves unverified. */
import { equalBytes } from '../crypto-core/src/bytes.ts';
import * as ed25519 from '../crypto-core/src/ed25519.ts';
import * as p256 from '../crypto-core/src/p256.ts';
import * as secp256k1 from '../crypto-core/src/secp256k1.ts';
import type { Curve } from './api.ts';
import { loadTable, type TableOwner } from './tables.ts';

export interface RawSignature {
  readonly signature: Uint8Array;
  /** ECDSA's recovery id; 0 for Ed25519. */
  readonly recovery: number;
}

/** `signed` is a digest for ECDSA, and the message itself for Ed25519. */
interface Scheme {
  readonly table: TableOwner;
  isValidSecretKey(secretKey: Uint8Array): boolean;
  getPublicKey(secretKey: Uint8Array): Uint8Array;
  sign(signed: Uint8Array, secretKey: Uint8Array, hedged: boolean): RawSignature;
  verify(signature: RawSignature, signed: Uint8Array, publicKey: Uint8Array): boolean;
}

export interface LoadedCurve extends Pick<Scheme, 'isValidSecretKey' | 'getPublicKey'> {
  signChecked(signed: Uint8Array, secretKey: Uint8Array, publicKey: Uint8Array, hedged: boolean): RawSignature;
}

function ecdsa(curve: typeof secp256k1 | typeof p256): Scheme {
  return {
    table: curve,
    isValidSecretKey: curve.isValidSecretKey,
    getPublicKey: curve.getPublicKey,
    sign: (digest, secretKey, hedged) => curve.sign(digest, secretKey, { extraEntropy: hedged }),
    // `verify` does not cover the recovery id, and with a wrong one a transaction would have another sender.
    verify: ({ signature, recovery }, digest, publicKey) =>
      curve.verify(signature, digest, publicKey) &&
      equalBytes(curve.recoverPublicKey(signature, recovery, digest), publicKey),
  };
}

const SCHEMES: Readonly<Record<Curve, Scheme>> = {
  secp256k1: ecdsa(secp256k1),
  p256: ecdsa(p256),
  ed25519: {
    table: ed25519,
    isValidSecretKey: (seed) => seed.length === 32,
    getPublicKey: ed25519.getPublicKey,
    sign: (message, seed) => ({ signature: ed25519.sign(message, seed), recovery: 0 }),
    verify: ({ signature }, message, publicKey) => ed25519.verify(signature, message, publicKey),
  },
};

const loaded = new Map<Curve, Promise<LoadedCurve>>();

export function loadCurve(curve: Curve): Promise<LoadedCurve> {
  const loading = loaded.get(curve) ?? load(curve);
  loaded.set(curve, loading);
  return loading;
}

async function load(curve: Curve): Promise<LoadedCurve> {
  const { table, isValidSecretKey, getPublicKey, sign, verify } = SCHEMES[curve];
  await loadTable(curve, table);
  return {
    isValidSecretKey,
    getPublicKey,
    signChecked(signed, secretKey, publicKey, hedged) {
      const signature = sign(signed, secretKey, hedged);
      // A faulty signature can give the key away.
      if (!verify(signature, signed, publicKey)) {
        throw new Error('The signature failed its own check, so it was withheld. Nothing was signed.');
      }
      return signature;
    },
  };
}

const warmed = new Set<Curve>();

/**
 * Loads a curve and signs once with a throw-away key, in the background. The first real signature then finds its
 * code compiled and the verifier's tables built. Whatever fails here will fail again, and be reported, there.
 */
export function warmCurve(curve: Curve): void {
  if (warmed.has(curve)) return;
  warmed.add(curve);
  const ones = new Uint8Array(32).fill(1);
  const rehearsal = loadCurve(curve).then((it) => it.signChecked(ones, ones, it.getPublicKey(ones), true));
  void Promise.allSettled([rehearsal]);
}
