// Ed25519 and ristretto255 on a caller's integers and hash. It is the code of `ed25519.ts`, and never touches BigInt.

import { randomSecretBytes } from './bytes.ts';
import { libraryArithmetic, type Integers, type Printable } from './edwards/arithmetic.ts';
import { createCurve } from './edwards/curve.ts';
import { createEdwardsPoints, type GroupPoint, type PointFactory } from './edwards/point.ts';
import { createRistretto, type RistrettoFactory } from './edwards/ristretto.ts';
import { getPublicKey, sign } from './edwards/sign.ts';
import { verify, verifyBatch, type SignedMessage, type VerifyOptions } from './edwards/verify.ts';

export type { GroupPoint, Integers, SignedMessage, VerifyOptions };

export interface Ed25519Options<Int> {
  /** JSBI, or a library with its interface. */
  integers: Integers<Int>;
  /** Synchronous SHA-512 that gives bytes, such as `sha512.array` of js-sha512. */
  sha512: (message: Uint8Array) => ArrayLike<number> | ArrayBuffer;
}

/** The exports of `hedgerow/ed25519`, and those of `hedgerow/ristretto255`, with `Int` for scalars. */
export interface Ed25519<Int> {
  randomSecretKey(): Uint8Array<ArrayBuffer>;
  getPublicKey(seed: Uint8Array): Uint8Array<ArrayBuffer>;
  sign(message: Uint8Array, seed: Uint8Array): Uint8Array<ArrayBuffer>;
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array, options?: VerifyOptions): boolean;
  verifyBatch(batch: readonly SignedMessage[], options?: VerifyOptions): boolean;
  exportTable(): Uint8Array<ArrayBuffer>;
  importTable(bytes: Uint8Array): Promise<void>;
  readonly Point: PointFactory<Int>;
  readonly ristretto255: { readonly Point: RistrettoFactory<Int> };
}

export function createEd25519<Int extends Printable>({ integers, sha512 }: Ed25519Options<Int>): Ed25519<Int> {
  if (typeof sha512 !== 'function') throw new TypeError('sha512 must be a function');
  const curve = createCurve(libraryArithmetic(integers), (message) => {
    const output = sha512(message);
    const digest = new Uint8Array(typeof output === 'object' ? output : []);
    if (digest.length !== 64) throw new TypeError('sha512 must return 64 bytes, not text or a promise');
    return digest;
  });
  return {
    randomSecretKey: () => randomSecretBytes(32),
    getPublicKey: (seed) => getPublicKey(curve, seed),
    sign: (message, seed) => sign(curve, message, seed),
    verify: (signature, message, publicKey, options) => verify(curve, { signature, message, publicKey }, options),
    verifyBatch: (batch, options) => verifyBatch(curve, batch, options),
    exportTable: curve.signTable.export,
    importTable: curve.signTable.import,
    Point: createEdwardsPoints(curve),
    ristretto255: { Point: createRistretto(curve) },
  };
}
