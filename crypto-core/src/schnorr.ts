// Schnorr signatures on secp256k1 (BIP-340). Signing uses the same table as hedgerow/secp256k1.

import * as bip340 from './weierstrass/bip340.ts';
import { onCurve } from './weierstrass/curve.ts';
import { secp256k1 } from './weierstrass/secp256k1-curve.ts';

export type { SignedMessage } from './weierstrass/bip340.ts';

/** The 32-byte x of the public point. */
export const getPublicKey = /* @__PURE__ */ onCurve(secp256k1, bip340.getPublicKey);

/** Signs a message of any length. `auxRand` is 32 bytes, fresh and random unless given. */
export const sign = /* @__PURE__ */ onCurve(secp256k1, bip340.sign);

/** False for a wrong or malformed signature or key. */
export function verify(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean {
  return bip340.verify(secp256k1, { signature, message, publicKey });
}

/** Whether every signature is valid; true for an empty batch. It does not tell which one failed. */
export const verifyBatch = /* @__PURE__ */ onCurve(secp256k1, bip340.verifyBatch);
