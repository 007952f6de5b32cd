import { hexToBytes } from 'viem';
import { loadCurve } from '../curves.ts';

/** A bare key, as a signer is handed one. */
export async function signingKey(curve, secretKey, hedged = false) {
  const secret = typeof secretKey === 'string' ? hexToBytes(secretKey) : secretKey;
  const { getPublicKey, signChecked } = await loadCurve(curve);
  const publicKey = getPublicKey(secret);
  return { curve, publicKey, sign: (signed) => signChecked(signed, secret, publicKey, hedged) };
}
