import { createPrivateKey, createPublicKey, diffieHellman } from 'node:crypto';
import { ed25519 as nobleEd25519, x25519 as noble } from '@noble/curves/ed25519.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromHex, toHex } from '../src/encoding.ts';
import {
  getPublicKey,
  getSharedSecret,
  publicKeyFromEd25519,
  randomSecretKey,
  secretKeyFromEd25519,
} from '../src/x25519.ts';
import { littleEndian, nonCanonicalPoints, P, smallOrderPoints } from './ed25519-cases.ts';
import { describeVectors } from './vectors.ts';
import { fuzzSettings } from './fuzz.ts';

const bytes32 = fc.uint8Array({ minLength: 32, maxLength: 32 });
const seeded = fuzzSettings(40);

describeVectors('x25519-rfc7748.json', ({ scalarMult, iteratedStart, iterated, diffieHellman: pair }) => {
  test('single multiplications', () => {
    for (const { scalar, u, output } of scalarMult)
      expect(toHex(getSharedSecret(fromHex(scalar), fromHex(u)))).toBe(output);
  });

  // The third answer, after a million rounds, would take a quarter of an hour.
  test.each(iterated.slice(0, 2))('$iterations rounds', ({ iterations, output }) => {
    let [k, u] = [fromHex(iteratedStart), fromHex(iteratedStart)];
    for (let i = 0; i < iterations; i++) [k, u] = [getSharedSecret(k, u), k];
    expect(toHex(k)).toBe(output);
  });

  test('key agreement', () => {
    expect(toHex(getPublicKey(fromHex(pair.alicePrivate)))).toBe(pair.alicePublic);
    expect(toHex(getSharedSecret(fromHex(pair.bobPrivate), fromHex(pair.alicePublic)))).toBe(pair.shared);
  });
});

test('agrees with noble and OpenSSL on any u: on the twist, above p, or with its last bit set', () => {
  const der = (header, bytes, type) => ({ key: Buffer.concat([fromHex(header), bytes]), format: 'der', type });
  const property = fc.property(bytes32, bytes32, (secretKey, u) => {
    const privateKey = createPrivateKey(der('302e020100300506032b656e04220420', secretKey, 'pkcs8'));
    const publicKey = createPublicKey(der('302a300506032b656e032100', u, 'spki'));
    expect(toHex(getSharedSecret(secretKey, u))).toBe(toHex(diffieHellman({ privateKey, publicKey })));
    expect(getPublicKey(secretKey)).toEqual(noble.getPublicKey(secretKey));
  });
  const examples = [2n, P + 9n, 2n ** 256n - 1n].map((u) => [littleEndian(u), littleEndian(u)]);
  fc.assert(property, { ...seeded, examples });
});

test('refuses every public key of small order', () => {
  const onCurve = smallOrderPoints
    .filter((bytes) => !nobleEd25519.Point.fromBytes(bytes).is0())
    .map((bytes) => nobleEd25519.utils.toMontgomery(bytes));
  for (const u of [...onCurve, ...[P - 1n, P, P + 1n].map(littleEndian)]) {
    expect(() => getSharedSecret(randomSecretKey(), u)).toThrow('small order');
  }
});

test('Ed25519 keys convert to a matching pair, as in noble', () => {
  const property = fc.property(bytes32, (seed) => {
    const secretKey = secretKeyFromEd25519(seed);
    expect(secretKey).toEqual(nobleEd25519.utils.toMontgomerySecret(seed));
    expect(publicKeyFromEd25519(nobleEd25519.getPublicKey(seed))).toEqual(noble.getPublicKey(secretKey));
  });
  fc.assert(property, seeded);
});

test('names a bad argument', () => {
  for (const bytes of [...smallOrderPoints, ...nonCanonicalPoints, littleEndian(2n)]) {
    expect(() => publicKeyFromEd25519(bytes)).toThrow(/^publicKey/);
  }
  expect(() => getPublicKey(new Uint8Array(31))).toThrow(/^secretKey/);
  expect(() => getSharedSecret(randomSecretKey(), 'key')).toThrow(/^publicKey/);
  expect(() => secretKeyFromEd25519(new Uint8Array(64))).toThrow(/^seed/);
});
