// ECDSA and ECDH on secp256k1, the curve of Ethereum and Bitcoin.

import { onCurve } from './weierstrass/curve.ts';
import * as der from './weierstrass/der.ts';
import * as ecdh from './weierstrass/ecdh.ts';
import * as ecdsa from './weierstrass/ecdsa.ts';
import * as keyPair from './weierstrass/key-pair.ts';
import * as points from './weierstrass/point.ts';
import { secp256k1 } from './weierstrass/secp256k1-curve.ts';

export type { RecoverableSignature, SignOptions, VerifyOptions } from './weierstrass/ecdsa.ts';
export type { EncodingOptions } from './weierstrass/sec1.ts';
export { ORDER } from './weierstrass/secp256k1-curve.ts';

/** 32 bytes, uniform among the valid keys. Throws if the random source is stuck. */
export const randomSecretKey = /* @__PURE__ */ onCurve(secp256k1, keyPair.randomSecretKey);

/** Whether the bytes are 32, and a number from 1 to ORDER - 1. */
export const isValidSecretKey = /* @__PURE__ */ onCurve(secp256k1, keyPair.isValidSecretKey);

/** The public key in SEC 1: 33 bytes, or 65 with `compressed: false`. */
export const getPublicKey = /* @__PURE__ */ onCurve(secp256k1, keyPair.getPublicKey);

/** Signs a 32-byte digest. The nonce is hedged; `extraEntropy: false` gives plain RFC 6979. */
export const sign = /* @__PURE__ */ onCurve(secp256k1, ecdsa.sign);

/** False for a wrong or malformed signature or key, and for a high s unless `lowS` is false. */
export const verify = /* @__PURE__ */ onCurve(secp256k1, ecdsa.verify);

/** The one public key for which this signature, with this recovery id, is valid. */
export const recoverPublicKey = /* @__PURE__ */ onCurve(secp256k1, ecdsa.recoverPublicKey);

/** The 32-byte x of the shared point. Pass it through a key derivation function before use. */
export const getSharedSecret = /* @__PURE__ */ onCurve(secp256k1, ecdh.getSharedSecret);

/** r ‖ s to DER. */
export const signatureToDer = /* @__PURE__ */ onCurve(secp256k1, der.signatureToDer);

/** DER to r ‖ s. Throws on anything but the one strict encoding. */
export const signatureFromDer = /* @__PURE__ */ onCurve(secp256k1, der.signatureFromDer);

export type Point = points.CurvePoint;
export const Point = /* @__PURE__ */ points.createPointFactory(secp256k1);

/** Σ scalar · point, for public scalars only. */
export const sumOfMultiplesVartime = /* @__PURE__ */ onCurve(secp256k1, points.sumOfMultiplesVartime);

/** The signing table as bytes to store. It holds no secret, and is computed at most once. */
export const exportTable = (): Uint8Array<ArrayBuffer> => secp256k1.table.export();

/** Takes the bytes of `exportTable` in place of computing them. Rejects unless they have the pinned SHA-256. */
export const importTable = (bytes: Uint8Array): Promise<void> => secp256k1.table.import(bytes);
