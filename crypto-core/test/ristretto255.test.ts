import { ristretto255 as noble, ristretto255_hasher as nobleHasher } from '@noble/curves/ed25519.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as ed25519 from '../src/ed25519.ts';
import { createNativeCurve } from '../src/edwards/native.ts';
import { sqrtRatio } from '../src/edwards/square-root.ts';
import { fromHex, toHex } from '../src/encoding.ts';
import { Point } from '../src/ristretto255.ts';
import { describeVectors } from './vectors.ts';
import { fuzzSettings } from './fuzz.ts';

describeVectors('ristretto255-rfc9496.json', (vectors) => {
  test('multiples of the generator', () => {
    let sum = Point.ZERO;
    for (const [i, encoding] of vectors.multiples.entries()) {
      expect([toHex(sum.toBytes()), toHex(Point.BASE.multiply(BigInt(i)).toBytes())]).toEqual([encoding, encoding]);
      expect(Point.fromBytes(fromHex(encoding)).equals(sum)).toBe(true);
      sum = sum.add(Point.BASE);
    }
  });

  test('invalid encodings', () => {
    for (const { encoding } of vectors.invalid) expect(() => Point.fromBytes(fromHex(encoding))).toThrow('canonical');
  });

  test('elements from uniform bytes', () => {
    for (const { input, output } of vectors.fromUniformBytes)
      expect(toHex(Point.fromUniformBytes(fromHex(input)).toBytes())).toBe(output);
  });

  test.each(['remainder', 'folding'])('square roots, reducing by %s', (reduction) => {
    const curve = createNativeCurve(reduction);
    for (const { u, v, wasSquare, r } of vectors.sqrtRatio) {
      const { isSquare, root } = sqrtRatio(curve, curve.field.fromBytes(fromHex(u)), curve.field.fromBytes(fromHex(v)));
      expect([isSquare, toHex(curve.field.toBytes(root))]).toEqual([wasSquare, r]);
    }
  });
});

test('hashing, arithmetic and equality agree with noble', () => {
  const domains = fc.uint8Array({ minLength: 1, maxLength: 255 });
  const property = fc.property(fc.uint8Array(), domains, fc.bigInt(1n, Point.ORDER - 1n), (message, domain, scalar) => {
    const point = Point.hashToGroup(message, domain);
    const expected = nobleHasher.hashToCurve(message, { DST: domain });
    expect(point.multiply(scalar).subtract(Point.BASE).toBytes()).toEqual(
      expected.multiply(scalar).subtract(noble.Point.BASE).toBytes(),
    );
    // Decoding may give another of the four curve points that stand for the element.
    const decoded = Point.fromBytes(expected.toBytes());
    expect(decoded.multiplyVartime(scalar).equals(point.multiply(scalar))).toBe(true);
    expect(decoded.subtract(point).toBytes()).toEqual(new Uint8Array(32));
    expect([decoded.subtract(point).isZero(), point.isTorsionFree(), point.equals(point.negate())]).toEqual([
      true,
      true,
      false,
    ]);
  });
  fc.assert(property, fuzzSettings(40));
});

test('names a bad argument', () => {
  expect(() => Point.BASE.add(ed25519.Point.BASE)).toThrow('same group');
  expect(() => Point.fromUniformBytes(new Uint8Array(32))).toThrow('bytes must be 64 bytes');
  for (const length of [0, 256])
    expect(() => Point.hashToGroup(new Uint8Array(), new Uint8Array(length))).toThrow(/^domain/);
});
