// The verifiable mode of RFC 9497 (sections 2.2 and 3.3.2). With its answers the server proves that it used the key
// behind its public key, so it cannot mark one client with a key of their own. One proof covers a whole batch.

import { concatBytes, requireBytes } from '../bytes.ts';
import { sha512 } from '../hashes/sha512.ts';
import { createBlinds } from '../math/blinds.ts';
import { Point } from '../ristretto255.ts';
import { multiplyScalars } from './multiply.ts';
import { edwards25519 } from './native.ts';
import { ascii, framed, MAX_LENGTH, readElement, readSecretScalar, twoBytes, type Suite } from './oprf-suite.ts';
import { createCommon, unblind, type BlindedInput, type OprfCommon } from './oprf.ts';

export interface ProvenEvaluation {
  evaluated: readonly Uint8Array[];
  /** 64 bytes: the challenge c, then the response s. */
  proof: Uint8Array;
}

export interface Voprf extends OprfCommon {
  /** The server's answers to 1 to 65,535 blinded inputs. */
  blindEvaluate(secretKey: Uint8Array, blinded: readonly Uint8Array[]): ProvenEvaluation;
  /** The client's 64-byte outputs, in order. Throws unless the proof holds for `publicKey`. */
  finalize(
    requests: readonly BlindedInput[],
    response: ProvenEvaluation,
    publicKey: Uint8Array,
  ): Uint8Array<ArrayBuffer>[];
}

export function createVoprf(suite: Suite): Voprf {
  return {
    ...createCommon(suite),
    blindEvaluate: (secretKey, blinded) => blindEvaluate(suite, secretKey, blinded),
    finalize: (requests, response, publicKey) => finalize(suite, requests, response, publicKey),
  };
}

/**
 * The batch is folded into one pair M and Z = key·M, and the proof shows that Z is to M as the public key is to B.
 *
 *   c = H(public key, M, Z, r·B, r·M)        s = r - c·key
 */
function blindEvaluate(suite: Suite, secretKey: Uint8Array, blinded: readonly Uint8Array[]): ProvenEvaluation {
  const { scalars } = edwards25519;
  const key = readSecretScalar('secretKey', secretKey);
  requireBatch('blinded', blinded);
  const questions = Array.from(blinded, (bytes) => readElement('blinded', bytes));
  const evaluated = questions.map((point) => point.multiply(key).toBytes());
  const publicKey = Point.BASE.multiply(key).toBytes();
  const m = weighVartime(questions, hashWeights(suite, publicKey, blinded, evaluated));
  // An r that served two challenges would give away the key, so it depends on the key and on M as well as on chance.
  const r = suite.drawScalar([secretKey, m.toBytes()]);
  const c = hashChallenge(suite, publicKey, [m, m.multiply(key), Point.BASE.multiply(r), m.multiply(r)]);
  const s = r - multiplyScalars(edwards25519, key, c, createBlinds([secretKey, scalars.toBytes(r)]));
  return { evaluated, proof: concatBytes(scalars.toBytes(c), scalars.toBytes(s)) };
}

/** r·B = s·B + c·(public key)        r·M = s·M + c·Z */
function finalize(
  suite: Suite,
  requests: readonly BlindedInput[],
  response: ProvenEvaluation,
  publicKey: Uint8Array,
): Uint8Array<ArrayBuffer>[] {
  requireBatch('requests', requests);
  requireBatch('response.evaluated', response?.evaluated);
  const { evaluated, proof } = response;
  if (evaluated.length !== requests.length)
    throw new RangeError('response.evaluated must have one element for each request');
  requireBytes('response.proof', proof, 64);
  const key = readElement('publicKey', publicKey);
  const blinded = Array.from(requests, (request) => request?.blinded);
  const questions = blinded.map((bytes) => readElement('request.blinded', bytes));
  const answers = Array.from(evaluated, (bytes) => readElement('response.evaluated', bytes));

  const weights = hashWeights(suite, publicKey, blinded, evaluated);
  const m = weighVartime(questions, weights);
  const z = weighVartime(answers, weights);
  const [c, s] = [proof.slice(0, 32), proof.slice(32)].map(edwards25519.scalars.fromBytes);
  const holds =
    c < Point.ORDER &&
    s < Point.ORDER &&
    c ===
      hashChallenge(suite, publicKey, [m, z, weighVartime([Point.BASE, key], [s, c]), weighVartime([m, z], [s, c])]);
  if (!holds) throw new Error('response.proof does not hold for this public key and these requests');
  return requests.map((request, i) => unblind(request, answers[i]));
}

function hashWeights(
  suite: Suite,
  publicKey: Uint8Array,
  blinded: readonly Uint8Array[],
  evaluated: readonly Uint8Array[],
): bigint[] {
  const seed = framed(sha512(framed(publicKey, suite.tag('Seed-'))));
  return blinded.map((question, i) =>
    suite.hashToScalar(concatBytes(seed, twoBytes(i), framed(question, evaluated[i]), ascii('Composite'))),
  );
}

function hashChallenge(suite: Suite, publicKey: Uint8Array, points: readonly Point[]): bigint {
  return suite.hashToScalar(
    concatBytes(framed(publicKey, ...points.map((point) => point.toBytes())), ascii('Challenge')),
  );
}

function weighVartime(points: readonly Point[], weights: readonly bigint[]): Point {
  return points.reduce((sum, point, i) => sum.add(point.multiplyVartime(weights[i])), Point.ZERO);
}

function requireBatch(name: string, batch: unknown): void {
  if (!Array.isArray(batch) || batch.length < 1 || batch.length > MAX_LENGTH) {
    throw new RangeError(`${name} must be an array of 1 to ${MAX_LENGTH} items`);
  }
}
