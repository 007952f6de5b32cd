import { ristretto255_oprf as noble } from '@noble/curves/ed25519.js';
import { bytesToNumberLE } from '@noble/curves/utils.js';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { createSuite } from '../src/edwards/oprf-suite.ts';
import { createOprf } from '../src/edwards/oprf.ts';
import { createVoprf } from '../src/edwards/voprf.ts';
import { concatBytes, fromHex, toHex } from '../src/encoding.ts';
import { oprf, voprf } from '../src/oprf.ts';
import { L, littleEndian } from './ed25519-cases.ts';
import { describeVectors } from './vectors.ts';
import { fuzzSettings } from './fuzz.ts';

afterEach(() => vi.restoreAllMocks());

describeVectors('oprf-rfc9497.json', ([base, verifiable]) => {
  /** A suite that draws the vector's scalars in turn. */
  const replaying = (mode, scalars) => ({
    ...createSuite(mode),
    drawScalar: () => bytesToNumberLE(fromHex(scalars.shift())),
  });
  const list = (items) => items.map(toHex).join();

  test.each(base.vectors)('base mode, input $Input', (vector) => {
    const { secretKey } = oprf.deriveKeyPair(fromHex(base.seed), fromHex(base.keyInfo));
    const request = createOprf(replaying('base', [vector.Blind])).blind(fromHex(vector.Input));
    const evaluated = oprf.blindEvaluate(secretKey, request.blinded);
    expect([secretKey, request.blinded, evaluated].map(toHex)).toEqual([
      base.skSm,
      vector.BlindedElement,
      vector.EvaluationElement,
    ]);
    expect(toHex(oprf.finalize(request, evaluated))).toBe(vector.Output);
    expect(toHex(oprf.evaluate(secretKey, request.input))).toBe(vector.Output);
  });

  test.each(verifiable.vectors)('verifiable mode, input $Input', (vector) => {
    const { secretKey, publicKey } = voprf.deriveKeyPair(fromHex(verifiable.seed), fromHex(verifiable.keyInfo));
    expect([secretKey, publicKey].map(toHex)).toEqual([verifiable.skSm, verifiable.pkSm]);
    const replay = createVoprf(replaying('verifiable', [...vector.Blind.split(','), vector.Proof.r]));
    const requests = vector.Input.split(',').map((input) => replay.blind(fromHex(input)));
    const blinded = requests.map((request) => request.blinded);
    const response = replay.blindEvaluate(secretKey, blinded);
    expect([list(blinded), list(response.evaluated), toHex(response.proof)]).toEqual([
      vector.BlindedElement,
      vector.EvaluationElement,
      vector.Proof.proof,
    ]);
    expect(list(voprf.finalize(requests, response, publicKey))).toBe(vector.Output);
  });
});

test('works as the client and as the server of noble', () => {
  const property = fc.property(fc.uint8Array({ minLength: 32, maxLength: 32 }), fc.uint8Array(), (seed, input) => {
    const { secretKey, publicKey } = voprf.deriveKeyPair(seed, input);
    const plain = oprf.blind(input);
    expect(oprf.finalize(plain, noble.oprf.blindEvaluate(secretKey, plain.blinded))).toEqual(
      oprf.evaluate(secretKey, input),
    );

    const ours = voprf.blind(input);
    const [output] = voprf.finalize(
      [ours],
      noble.voprf.blindEvaluateBatch(secretKey, publicKey, [ours.blinded]),
      publicKey,
    );
    const theirs = noble.voprf.blind(input);
    const { evaluated, proof } = voprf.blindEvaluate(secretKey, [theirs.blinded]);
    expect(noble.voprf.finalize(input, theirs.blind, evaluated[0], theirs.blinded, publicKey, proof)).toEqual(output);
    expect(voprf.evaluate(secretKey, input)).toEqual(output);
  });
  fc.assert(property, fuzzSettings(8));
});

test('a proof fails for another key, swapped answers, or a changed or unreduced scalar', () => {
  const { secretKey, publicKey } = voprf.generateKeyPair();
  const requests = [1, 2].map((byte) => voprf.blind(Uint8Array.of(byte)));
  const blinded = requests.map((request) => request.blinded);
  const response = voprf.blindEvaluate(secretKey, blinded);
  const shifted = (change) =>
    concatBytes(response.proof.slice(0, 32), littleEndian(bytesToNumberLE(response.proof.slice(32)) + change));
  for (const bad of [
    voprf.blindEvaluate(voprf.generateKeyPair().secretKey, blinded),
    { ...response, evaluated: response.evaluated.toReversed() },
    { ...response, proof: shifted(1n) },
    { ...response, proof: shifted(L) },
    { ...response, proof: new Uint8Array(64) },
  ]) {
    expect(() => voprf.finalize(requests, bad, publicKey)).toThrow('proof does not hold');
  }
  expect(() => voprf.finalize(requests.slice(1), response, publicKey)).toThrow('one element for each request');
});

test('an input is blinded differently each time, and not at all by a stuck random source', () => {
  const input = Uint8Array.of(1);
  expect(oprf.blind(input).blinded).not.toEqual(oprf.blind(input).blinded);
  vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes);
  expect(() => oprf.blind(input)).toThrow('constant bytes');
});

test('names a bad argument', () => {
  const { secretKey } = oprf.generateKeyPair();
  const request = oprf.blind(new Uint8Array());
  const zero = new Uint8Array(32);
  expect(() => oprf.blindEvaluate(secretKey, zero)).toThrow('blinded must not be the identity');
  expect(() => oprf.finalize(request, littleEndian(1n))).toThrow(/^evaluated must be the encoding/);
  expect(() => oprf.finalize({ ...request, blind: zero }, request.blinded)).toThrow(/^request.blind/);
  for (const key of [zero, littleEndian(L)])
    expect(() => oprf.blindEvaluate(key, request.blinded)).toThrow(/^secretKey/);
  expect(() => oprf.blind(new Uint8Array(65_536))).toThrow(/^input/);
  expect(() => voprf.blindEvaluate(secretKey, [])).toThrow(/^blinded/);
});
