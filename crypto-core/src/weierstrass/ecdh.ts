import { bigIntToBytes } from '../bytes.ts';
import { createBlinds } from '../math/blinds.ts';
import type { Curve } from './curve.ts';
import { requireSecretKey } from './key-pair.ts';
import { multiply, toAffine } from './multiply.ts';
import { requirePoint } from './sec1.ts';

/**
 * The x of secretKey · publicKey (SEC 1, section 3.3.1). A point off the curve is refused, since it could lie in a
 * small group and give the key away piece by piece.
 */
export function getSharedSecret(curve: Curve, secretKey: Uint8Array, publicKey: Uint8Array): Uint8Array<ArrayBuffer> {
  const scalar = requireSecretKey(curve, secretKey);
  const point = requirePoint(curve, 'publicKey', publicKey);
  const blinds = createBlinds([secretKey, publicKey]);
  return bigIntToBytes(toAffine(curve, multiply(curve, point, scalar, blinds), blinds).x, 32);
}
