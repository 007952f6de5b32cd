import { createPrivateKey, sign as opensslSign } from 'node:crypto';
import { ed25519 as noble } from '@noble/curves/ed25519.js';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { getPublicKey, Point, randomSecretKey, sign, verify, verifyBatch } from '../src/ed25519.ts';
import { concatBytes, fromHex, toHex } from '../src/encoding.ts';
import {
  honestSignature,
  L,
  littleEndian,
  nonCanonicalPoints,
  shiftS,
  signWithTorsion,
  smallOrderPoints,
} from './ed25519-cases.ts';
import { describeVectors } from './vectors.ts';
import { fuzzSettings } from './fuzz.ts';

const seeded = fuzzSettings(30);
const bytes32 = fc.uint8Array({ minLength: 32, maxLength: 32 });
const strict = { strict: true };
const holds = ({ signature, message, publicKey }, options) => verify(signature, message, publicKey, options);
const honest = Array.from({ length: 8 }, (_, i) => honestSignature(i));

afterEach(() => vi.restoreAllMocks());

for (const file of ['ed25519-rfc8032.json', 'ed25519-sign-input.json']) {
  describeVectors(file, (vectors) => {
    test('keys and signatures, alone and as a batch', () => {
      const batch = vectors.map((vector) => {
        const [seed, message] = [fromHex(vector.secretKey), fromHex(vector.message)];
        const signed = { signature: sign(message, seed), message, publicKey: getPublicKey(seed) };
        expect([toHex(signed.publicKey), toHex(signed.signature)]).toEqual([vector.publicKey, vector.signature]);
        expect(holds(signed, strict)).toBe(true);
        return signed;
      });
      expect(verifyBatch(batch)).toBe(true);
    });
  });
}

describe('signing', () => {
  test('agrees with noble and OpenSSL, and leaves its arguments alone', () => {
    const property = fc.property(bytes32, fc.uint8Array({ maxLength: 300, size: 'max' }), (seed, message) => {
      const der = Buffer.concat([fromHex('302e020100300506032b657004220420'), seed]);
      const [signature, publicKey] = [
        opensslSign(null, message, createPrivateKey({ key: der, format: 'der', type: 'pkcs8' })),
        Buffer.from(noble.getPublicKey(seed)),
      ];
      expect(verify(signature, message, publicKey)).toBe(true);
      expect(toHex(sign(message, der.subarray(-32)))).toBe(toHex(signature));
      expect(sign(message, seed)).toEqual(noble.sign(message, seed));
      expect(toHex(getPublicKey(der.subarray(-32)))).toBe(toHex(publicKey));
    });
    fc.assert(property, seeded);
  });

  test('refuses a seed with a public key attached, and a message as text', () => {
    const seed = randomSecretKey();
    expect(() => sign(seed, concatBytes(seed, getPublicKey(seed)))).toThrow('seed must be 32 bytes');
    expect(() => sign('text', seed)).toThrow('message must be a Uint8Array');
  });

  test('works with a stuck random source, though no key is made from it', () => {
    vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes);
    expect(sign(honest[3].message, littleEndian(3n))).toEqual(honest[3].signature);
    expect(() => randomSecretKey()).toThrow('constant bytes');
  });
});

describe('verification', () => {
  test('refuses any flipped bit', () => {
    const property = fc.property(fc.constantFrom('signature', 'message', 'publicKey'), fc.nat(511), (part, bit) => {
      const changed = honest[0][part].slice();
      changed[(bit >> 3) % changed.length] ^= 1 << (bit & 7);
      expect(holds({ ...honest[0], [part]: changed })).toBe(false);
      expect(verifyBatch([honest[1], { ...honest[0], [part]: changed }])).toBe(false);
    });
    fc.assert(property, fuzzSettings(100));
  });

  test.each([
    ['s + L', shiftS(honest[0], L)],
    ['a short signature', { ...honest[0], signature: honest[0].signature.slice(1) }],
    ['a signature as text', { ...honest[0], signature: 'x'.repeat(64) }],
    ['a long key', { ...honest[0], publicKey: new Uint8Array(33) }],
    ['no key', { ...honest[0], publicKey: undefined }],
    ['a key off the curve', { ...honest[0], publicKey: littleEndian(2n) }],
    ['an R off the curve', { ...honest[0], signature: concatBytes(littleEndian(2n), littleEndian(0n)) }],
  ])('gives false for %s', (_, signed) => {
    expect([holds(signed), verifyBatch([signed]), verifyBatch([honest[1], signed])]).toEqual([false, false, false]);
  });

  test('takes all 196 pairs of small-order encodings by ZIP-215, and none in strict mode', () => {
    const encodings = [...smallOrderPoints, ...nonCanonicalPoints];
    const message = Uint8Array.of(1);
    const batch = encodings.flatMap((publicKey) =>
      encodings.map((r) => ({ signature: concatBytes(r, littleEndian(0n)), message, publicKey })),
    );
    expect(batch).toHaveLength(196);
    for (const signed of batch) {
      expect(noble.verify(signed.signature, message, signed.publicKey, { zip215: true })).toBe(true);
      expect([holds(signed), holds(signed, strict), holds(shiftS(signed, 1n))]).toEqual([true, false, false]);
    }
    expect(verifyBatch(batch)).toBe(true);
    expect(verifyBatch([...honest, batch[0]], strict)).toBe(false);
  });

  test('strict mode refuses a small-order key beside a full-order R', () => {
    const signature = concatBytes(noble.Point.BASE.multiply(5n).toBytes(), littleEndian(5n));
    const signed = { signature, message: Uint8Array.of(1), publicKey: smallOrderPoints[1] };
    expect([holds(signed), holds(signed, strict)]).toEqual([true, false]);
  });

  test('single and batch agree on keys and commitments of mixed order', () => {
    for (const a of smallOrderPoints) {
      const batch = smallOrderPoints.map((r, i) => signWithTorsion(Uint8Array.of(i), a, r));
      expect(batch.map((signed) => holds(signed))).toEqual(Array(8).fill(true));
      expect([verifyBatch(batch), verifyBatch(batch, strict)]).toEqual([true, true]);
    }
  });
});

describe('a batch', () => {
  test.each([2, 8, 160])('of %i fails for one bad signature, first or last', (size) => {
    const batch = Array.from({ length: size }, (_, i) => honest[i % 8]);
    expect(verifyBatch(batch)).toBe(true);
    for (const at of [0, size - 1]) expect(verifyBatch(batch.with(at, shiftS(batch[at], 1n)))).toBe(false);
  });

  test('holds when empty, and must be an array of messages', () => {
    expect(verifyBatch([])).toBe(true);
    expect(() => verifyBatch(honest[0])).toThrow('batch must be an array');
    expect(() => verifyBatch([honest[0], null])).toThrow('message must be a Uint8Array');
  });
});

describe('Point', () => {
  const scalars = fc.oneof(fc.constantFrom(0n, 1n, 2n, L - 2n, L - 1n), fc.bigInt(0n, L - 1n));
  const points = fc
    .tuple(scalars, fc.constantFrom(...smallOrderPoints))
    .map(([scalar, torsion]) => noble.Point.BASE.multiplyUnsafe(scalar).add(noble.Point.fromBytes(torsion)));

  test('agrees with noble, on points with torsion too', () => {
    const property = fc.property(points, points, scalars, (a, b, scalar) => {
      const [p, q] = [a, b].map((point) => Point.fromBytes(point.toBytes()));
      const same = (ours, theirs) => expect(ours.toBytes()).toEqual(theirs.toBytes());
      same(p.add(q), a.add(b));
      same(p.add(p), a.double());
      same(p.subtract(q), a.subtract(b));
      same(p.negate(), a.negate());
      for (const method of ['multiply', 'multiplyVartime']) {
        same(p[method](scalar), a.multiplyUnsafe(scalar));
        same(Point.BASE[method](scalar), noble.Point.BASE.multiplyUnsafe(scalar));
      }
      expect([p.equals(q), p.isZero(), p.isTorsionFree()]).toEqual([a.equals(b), a.is0(), a.isTorsionFree()]);
      expect(p.subtract(p).equals(Point.ZERO)).toBe(true);
    });
    fc.assert(property, fuzzSettings(60));
  });

  test('refuses what is not a canonical point or scalar', () => {
    for (const bytes of [...nonCanonicalPoints, littleEndian(2n)])
      expect(() => Point.fromBytes(bytes)).toThrow('canonical');
    for (const scalar of [-1n, L, 5, undefined]) {
      expect(() => Point.BASE.multiply(scalar)).toThrow(/^scalar/);
      expect(() => Point.BASE.multiplyVartime(scalar)).toThrow(/^scalar/);
    }
    expect(() => Point.BASE.add(noble.Point.BASE)).toThrow('same group');
  });
});
