// The oblivious pseudorandom function of RFC 9497, suite ristretto255-SHA512. A client learns F(key, input); the
// server learns neither the input nor the output. Keys, blinds and elements are 32 bytes each.

import { concatBytes, randomSecretBytes, requireBytes } from '../bytes.ts';
import { sha512 } from '../hashes/sha512.ts';
import { edwards25519 } from './native.ts';
import { createBlinds } from '../math/blinds.ts';
import { Point } from '../ristretto255.ts';
import { ascii, framed, readElement, readSecretScalar, requireShort, type Suite } from './oprf-suite.ts';

export interface KeyPair {
  secretKey: Uint8Array<ArrayBuffer>;
  publicKey: Uint8Array<ArrayBuffer>;
}

/** What a client keeps while it waits for the server. Only `blinded` is sent. */
export interface BlindedInput {
  input: Uint8Array;
  blind: Uint8Array;
  blinded: Uint8Array;
}

/** The steps that both modes share. The mode enters each hash, so one key and input give unrelated outputs in the two. */
export interface OprfCommon {
  generateKeyPair(): KeyPair;
  /** The key pair that a 32-byte secret seed and a public label determine. */
  deriveKeyPair(seed: Uint8Array, info: Uint8Array): KeyPair;
  /** The client hides its input. Throws if the random source is stuck, as the server could then test guesses. */
  blind(input: Uint8Array): BlindedInput;
  /** The output for an input that the server knows, with no client. */
  evaluate(secretKey: Uint8Array, input: Uint8Array): Uint8Array<ArrayBuffer>;
}

export interface Oprf extends OprfCommon {
  /** The server's answer to a blinded input. */
  blindEvaluate(secretKey: Uint8Array, blinded: Uint8Array): Uint8Array<ArrayBuffer>;
  /** The client's 64-byte output. */
  finalize(request: BlindedInput, evaluated: Uint8Array): Uint8Array<ArrayBuffer>;
}

export function createCommon(suite: Suite): OprfCommon {
  const { scalars } = edwards25519;

  /** Section 3.2.1. */
  function deriveKeyPair(seed: Uint8Array, info: Uint8Array): KeyPair {
    requireBytes('seed', seed, 32);
    requireShort('info', info);
    for (let counter = 0; counter < 256; counter++) {
      const secret = suite.hashToScalar(concatBytes(seed, framed(info), Uint8Array.of(counter)), 'DeriveKeyPair');
      if (secret !== 0n)
        return { secretKey: scalars.toBytes(secret), publicKey: Point.BASE.multiply(secret).toBytes() };
    }
    throw new Error('seed and info give no key');
  }

  function hashInput(input: Uint8Array): Point {
    requireShort('input', input);
    const point = Point.hashToGroup(input, suite.tag('HashToGroup-'));
    if (point.isZero()) throw new Error('input hashes to the identity');
    return point;
  }

  return {
    deriveKeyPair,
    generateKeyPair: () => deriveKeyPair(randomSecretBytes(32), new Uint8Array()),
    blind(input) {
      const point = hashInput(input);
      const blind = suite.drawScalar([randomSecretBytes(32), input]);
      return { input: new Uint8Array(input), blind: scalars.toBytes(blind), blinded: point.multiply(blind).toBytes() };
    },
    evaluate: (secretKey, input) =>
      hashOutput(input, hashInput(input).multiply(readSecretScalar('secretKey', secretKey))),
  };
}

/** The base mode, section 3.3.1. */
export function createOprf(suite: Suite): Oprf {
  return {
    ...createCommon(suite),
    blindEvaluate: (secretKey, blinded) =>
      readElement('blinded', blinded).multiply(readSecretScalar('secretKey', secretKey)).toBytes(),
    finalize: (request, evaluated) => unblind(request, readElement('evaluated', evaluated)),
  };
}

/** evaluated = key · blind · H(input), so dividing by the blind leaves key · H(input). */
export function unblind(request: BlindedInput, evaluated: Point): Uint8Array<ArrayBuffer> {
  requireShort('request.input', request?.input);
  const blind = readSecretScalar('request.blind', request.blind);
  const inverse = edwards25519.scalars.invertBlinded(blind, createBlinds([request.blind]));
  return hashOutput(request.input, evaluated.multiply(inverse));
}

function hashOutput(input: Uint8Array, element: Point): Uint8Array<ArrayBuffer> {
  return sha512(concatBytes(framed(input, element.toBytes()), ascii('Finalize')));
}
