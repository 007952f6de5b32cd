// Schnorr signatures (BIP-340). A point is written as its x alone, and stands for the one with an even y.
// With secret key d, public key P = d·G and nonce k:
//
//   R = k·G        e = hash(R ‖ P ‖ message)        s = k + e·d        signature = R ‖ s

import { bigIntToBytes, bytesToBigInt, concatBytes, isBytes, randomBytes, requireBytes } from '../bytes.ts';
import { sha256 } from '../hashes/sha256.ts';
import { createBlinds, drawBlind, type Blinds } from '../math/blinds.ts';
import { mod } from '../math/field.ts';
import { drawFactor } from '../math/invert.ts';
import type { Affine } from './coordinates.ts';
import type { Curve } from './curve.ts';
import { requireSecretKey } from './key-pair.ts';
import { sumFewVartime, sumManyVartime, toAffineVartime, type Term } from './multiply-vartime.ts';
import { multiplyBase, toAffine } from './multiply.ts';
import { pointFromX } from './sec1.ts';

export interface SignedMessage {
  readonly signature: Uint8Array;
  readonly message: Uint8Array;
  readonly publicKey: Uint8Array;
}

/** The claim that s·G = R + e·P, where R has the x-coordinate r. */
interface Equation {
  readonly r: bigint;
  readonly s: bigint;
  readonly e: bigint;
  readonly key: Affine;
}

/** SHA-256(SHA-256(tag) ‖ SHA-256(tag) ‖ parts). The first block is hashed once, on first use. */
function taggedHash(tag: string): (...parts: Uint8Array[]) => Uint8Array {
  let finish: ((rest: Uint8Array) => Uint8Array) | undefined;
  return (...parts) => {
    if (!finish) {
      const tagDigest = sha256(new TextEncoder().encode(tag));
      finish = sha256.afterBlock(concatBytes(tagDigest, tagDigest));
    }
    return finish(concatBytes(...parts));
  };
}

const hashAux = /* @__PURE__ */ taggedHash('BIP0340/aux');
const hashNonce = /* @__PURE__ */ taggedHash('BIP0340/nonce');
const hashChallenge = /* @__PURE__ */ taggedHash('BIP0340/challenge');

/** Of the two secrets ±scalar, the one whose point has an even y, with that point. */
function withEvenY(curve: Curve, scalar: bigint, blinds: Blinds): { scalar: bigint; point: Affine } {
  const point = toAffine(curve, multiplyBase(curve, scalar, blinds), blinds);
  const both = [
    { scalar, point },
    { scalar: curve.order - scalar, point: curve.complete.negateEntry(point) },
  ];
  return both[Number(point.y & 1n)];
}

export function getPublicKey(curve: Curve, secretKey: Uint8Array): Uint8Array<ArrayBuffer> {
  return bigIntToBytes(withEvenY(curve, requireSecretKey(curve, secretKey), createBlinds([secretKey])).point.x, 32);
}

export function sign(
  curve: Curve,
  message: Uint8Array,
  secretKey: Uint8Array,
  auxRand: Uint8Array = randomBytes(32),
): Uint8Array<ArrayBuffer> {
  const { order } = curve;
  requireBytes('message', message);
  requireBytes('auxRand', auxRand, 32);
  const secret = requireSecretKey(curve, secretKey);
  // The message is hashed twice. If another thread changed it in between, one nonce could meet two challenges.
  const copy = new Uint8Array(message);
  const blinds = createBlinds([secretKey, auxRand, copy]);
  const { scalar: d, point: key } = withEvenY(curve, secret, blinds);
  const publicKey = bigIntToBytes(key.x, 32);

  const maskedKey = bigIntToBytes(d ^ bytesToBigInt(hashAux(auxRand)), 32);
  const nonce = bytesToBigInt(hashNonce(maskedKey, publicKey, copy)) % order;
  const { scalar: k, point } = withEvenY(curve, nonce, blinds);
  const commitment = bigIntToBytes(point.x, 32);
  const e = bytesToBigInt(hashChallenge(commitment, publicKey, copy)) % order;

  // d meets the public e only with a blind added: e·d = e·(d + b) - e·b.
  const blind = drawFactor(blinds, order);
  const s = mod(k + e * ((d + blind) % order) - e * blind, order);

  // A signature that a hardware fault has spoiled can reveal the key, so the BIP has the signer check it.
  if (!holdsVartime(curve, { r: point.x, s, e, key })) throw new Error('The signature failed its own check');
  return concatBytes(commitment, bigIntToBytes(s, 32));
}

export function verify(curve: Curve, signed: SignedMessage): boolean {
  const equation = readEquation(curve, signed);
  return equation !== null && holdsVartime(curve, equation);
}

/**
 * Checks one random combination of all the equations. Errors cannot be made to cancel without knowing the weights.
 *
 *   Σ aᵢ·Rᵢ + Σ (aᵢ·eᵢ)·Pᵢ - (Σ aᵢ·sᵢ)·G = 0
 */
export function verifyBatch(curve: Curve, batch: readonly SignedMessage[]): boolean {
  const { order } = curve;
  if (!Array.isArray(batch)) throw new TypeError('batch must be an array');
  if (batch.length === 1) return verify(curve, batch[0]);
  const equations = Array.from(batch, (signed) => readEquation(curve, signed));
  if (!equations.every((equation) => equation !== null)) return false;

  // e stands in for the message, which gives every part of the seed a fixed length.
  const blinds = createBlinds(
    equations.flatMap(({ e }, i) => [batch[i].signature, batch[i].publicKey, bigIntToBytes(e, 32)]),
  );
  const terms: Term[] = [];
  let baseScalar = 0n;
  for (const [i, { r, s, e, key }] of equations.entries()) {
    const point = pointFromX(curve, r, false);
    if (!point) return false;
    // Only the ratios of the weights matter, so the first is 1.
    const weight = i === 0 ? 1n : bytesToBigInt(drawBlind(blinds, 16));
    terms.push({ scalar: weight, point }, { scalar: (weight * e) % order, point: key });
    baseScalar -= weight * s;
  }
  return sumManyVartime(curve, mod(baseScalar, order), terms).z === 0n;
}

function readEquation(curve: Curve, signed: SignedMessage): Equation | null {
  requireBytes('message', signed?.message);
  const { signature, message, publicKey } = signed;
  if (!isBytes(signature) || signature.length !== 64 || !isBytes(publicKey) || publicKey.length !== 32) return null;
  const commitment = signature.subarray(0, 32);
  const s = bytesToBigInt(signature.subarray(32));
  const key = pointFromX(curve, bytesToBigInt(publicKey), false);
  if (!key || s >= curve.order) return null;
  const e = bytesToBigInt(hashChallenge(commitment, publicKey, message)) % curve.order;
  return { r: bytesToBigInt(commitment), s, e, key };
}

function holdsVartime(curve: Curve, { r, s, e, key }: Equation): boolean {
  const point = toAffineVartime(curve, sumFewVartime(curve, s, [{ scalar: mod(-e, curve.order), point: key }]));
  return point !== null && point.x === r && (point.y & 1n) === 0n;
}
