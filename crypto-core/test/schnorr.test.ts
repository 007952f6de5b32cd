import { schnorr as noble } from '@noble/curves/secp256k1.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as schnorr from '../src/schnorr.ts';
import { getPublicKey, sign, verify, verifyBatch } from '../src/weierstrass/bip340.ts';
import { builds, bytes32, digests, forAll, secretKeys } from './weierstrass-cases.ts';

describe.each(builds.filter(({ name }) => name === 'secp256k1'))('$title', ({ curve }) => {
  const { order, field } = curve;
  const signed = Array.from({ length: 40 }, (_, i) => {
    const [secretKey, message] = [bytes32(BigInt(1 + (i % 30))), new Uint8Array(i % 30)];
    return {
      message,
      signature: sign(curve, message, secretKey, bytes32(0n)),
      publicKey: getPublicKey(curve, secretKey),
    };
  });

  test('equals noble', () => {
    const keys = fc.oneof(secretKeys(order), fc.constantFrom(bytes32(1n), bytes32(order - 1n)));
    forAll(20, [keys, fc.uint8Array({ maxLength: 200, size: 'max' }), digests], (secretKey, message, auxRand) => {
      const [publicKey, signature] = [getPublicKey(curve, secretKey), sign(curve, message, secretKey, auxRand)];
      expect(publicKey).toEqual(noble.getPublicKey(secretKey));
      expect(signature).toEqual(noble.sign(message, secretKey, auxRand));
      expect(verify(curve, { signature, message, publicKey })).toBe(true);
    });
  });

  test.each([1, 2, 15, 16, 40])('a batch of %i fails for one wrong bit, wherever it is', (size) => {
    const batch = signed.slice(-size);
    expect(verifyBatch(curve, batch)).toBe(true);
    const parts = fc.constantFrom('signature', 'message', 'publicKey');
    forAll(8, [fc.nat(size - 1), parts, fc.nat()], (i, part, position) => {
      const bytes = batch[i][part].length > 0 ? batch[i][part].slice() : new Uint8Array(1);
      bytes[position % bytes.length] ^= 1;
      expect(verifyBatch(curve, batch.with(i, { ...batch[i], [part]: bytes }))).toBe(false);
    });
  });

  test('malformed signatures and keys are false, alone and in a batch', () => {
    const [good] = signed;
    const changes = [
      { signature: Uint8Array.of(...good.signature.slice(0, 32), ...bytes32(order)) },
      { signature: Uint8Array.of(...bytes32(field.modulus + 1n), ...good.signature.slice(32)) },
      ...[good.signature.slice(1), new Uint8Array(64), undefined].map((signature) => ({ signature })),
      ...[bytes32(field.modulus + 1n), bytes32(5n), Uint8Array.of(2, ...good.publicKey)].map((publicKey) => ({
        publicKey,
      })),
    ];
    for (const change of changes) {
      expect(verify(curve, { ...good, ...change })).toBe(false);
      expect(verifyBatch(curve, [good, { ...good, ...change }])).toBe(false);
    }
  });

  test('a message that changes during signing cannot put one nonce under two challenges', () => {
    const [message, secretKey, auxRand] = [bytes32(1n), bytes32(2n), bytes32(0n)];
    const expected = noble.sign(message, secretKey, auxRand);
    // The table is fetched for the key and again for the nonce, which is between the two hashes of the message.
    const get = () => {
      message[0]++;
      return curve.table.get();
    };
    expect(sign({ ...curve, table: { get } }, message, secretKey, auxRand)).toEqual(expected);
    expect(message[0]).toBe(2);
  });

  test('a signature that a fault has spoiled is not let out', () => {
    const rows = curve.table.get();
    const faulty = { ...curve, table: { get: () => rows.with(0, rows[1]) } };
    expect(() => sign(faulty, bytes32(1n), bytes32(1n))).toThrow('failed its own check');
  });
});

test('the module signs with fresh randomness, and names a wrong argument', () => {
  const [secretKey, message] = [bytes32(3n), Uint8Array.of(1)];
  const [first, second] = [schnorr.sign(message, secretKey), schnorr.sign(message, secretKey)];
  expect(first).not.toEqual(second);
  expect(schnorr.verify(first, message, schnorr.getPublicKey(secretKey))).toBe(true);
  expect(schnorr.verifyBatch([])).toBe(true);
  expect(() => schnorr.sign('text', secretKey)).toThrow(/^message/);
  expect(() => schnorr.sign(message, bytes32(0n))).toThrow(/^secretKey/);
  expect(() => schnorr.sign(message, secretKey, message)).toThrow(/^auxRand/);
  expect(() => schnorr.verifyBatch({})).toThrow(/^batch/);
});
