import { expect, test } from 'vitest';
import { bytesToBigInt, concatBytes } from '../src/bytes.ts';
import { fromHex, toHex } from '../src/encoding.ts';
import { sha256 } from '../src/hashes.ts';
import * as schnorr from '../src/schnorr.ts';
import { getPublicKey, ORDER, Point, recoverPublicKey, sign, verify } from '../src/secp256k1.ts';
import { createNonces } from '../src/weierstrass/rfc6979.ts';
import { describeVectors } from './vectors.ts';

const point = (hex) => Point.fromBytes(fromHex(hex));
const scalar = (hex) => BigInt(`0x${hex}`);

describeVectors('secp256k1-ecdsa.json', ({ valid, invalid, extraEntropy, extraEntropyInputs }) => {
  test('signs, verifies and recovers', () => {
    for (const { d, m, signature, recoveryId } of valid) {
      const signed = sign(fromHex(m), fromHex(d), { extraEntropy: false });
      expect([toHex(signed.signature), signed.recovery]).toEqual([signature, recoveryId]);
      const publicKey = getPublicKey(fromHex(d));
      expect(verify(signed.signature, fromHex(m), publicKey)).toBe(true);
      expect(toHex(recoverPublicKey(signed.signature, recoveryId, fromHex(m)))).toBe(toHex(publicKey));
    }
  });

  test('mixes in extra entropy', () => {
    for (const vector of extraEntropy) {
      for (const [name, entropy] of Object.entries(extraEntropyInputs)) {
        const signed = sign(fromHex(vector.m), fromHex(vector.d), { extraEntropy: fromHex(entropy) });
        expect(toHex(signed.signature)).toBe(vector[name]);
        expect(signed.recovery).toBe(vector[name.replace('extraEntropy', 'recoveryId')]);
      }
    }
  });

  test('refuses invalid input', () => {
    for (const { d, m } of invalid.sign) expect(() => sign(fromHex(m), fromHex(d))).toThrow(/secretKey/);
    for (const { Q, m, signature } of invalid.verify) {
      expect(verify(fromHex(signature), fromHex(m), fromHex(Q))).toBe(false);
    }
    for (const { m, signature, recoveryId = 0 } of invalid.recover) {
      expect(() => recoverPublicKey(fromHex(signature), recoveryId, fromHex(m))).toThrow(/signature|digest/);
    }
  });
});

describeVectors('secp256k1-points.json', ({ valid, invalid }) => {
  const operations = {
    pointAdd: ({ P, Q }) => point(P).add(point(Q)),
    pointAddScalar: ({ P, d }) => point(P).add(Point.BASE.multiply(scalar(d))),
    pointMultiply: ({ P, d }) => point(P).multiply(scalar(d)),
    pointCompress: ({ P }) => point(P),
    pointFromScalar: ({ d }) => Point.fromBytes(getPublicKey(fromHex(d))),
  };

  test.each(Object.keys(operations))('%s', (name) => {
    for (const vector of valid[name]) {
      const result = operations[name](vector);
      const compressed = vector.expected?.length === 66;
      expect(result.isZero() ? null : toHex(result.toBytes({ compressed }))).toBe(vector.expected);
    }
    for (const vector of invalid[name]) expect(() => operations[name](vector)).toThrow(RangeError);
  });

  test('isPoint', () => {
    for (const { P, expected } of valid.isPoint) {
      if (expected) expect(toHex(point(P).toBytes({ compressed: P.length === 66 }))).toBe(P);
      else expect(() => point(P)).toThrow(RangeError);
    }
  });

  test('pointNegate', () => {
    for (const { d, expected } of valid.pointNegate) {
      const negated = Point.BASE.multiply(scalar(d) % ORDER).negate();
      expect(negated.equals(Point.BASE.multiplyVartime(scalar(expected)))).toBe(true);
    }
  });
});

describeVectors('secp256k1-base-multiples.json', (vectors) => {
  test('k·G on the secret and the public path', () => {
    for (const { k, x, y } of vectors) {
      expect(Point.BASE.multiply(BigInt(k)).toAffine()).toEqual({ x: scalar(x), y: scalar(y) });
      expect(Point.BASE.multiplyVartime(BigInt(k)).toAffine()).toEqual({ x: scalar(x), y: scalar(y) });
    }
  });
});

describeVectors('secp256k1-rfc6979-nonces.json', (vectors) => {
  test('the first, second and sixteenth candidates', () => {
    for (const { d, message, k0, k1, k15 } of vectors) {
      const next = createNonces(concatBytes(fromHex(d), sha256(new TextEncoder().encode(message))));
      const candidates = Array.from({ length: 16 }, () => bytesToBigInt(next()));
      expect([candidates[0], candidates[1], candidates[15]]).toEqual([k0, k1, k15].map(scalar));
    }
  });
});

describeVectors('bip340.csv', (text) => {
  const rows = text.trim().toLowerCase().split(/\r?\n/).slice(1);
  const vectors = rows.map((row) => {
    const cells = row.split(',');
    const [secretKey, publicKey, auxRand, message, signature] = cells.slice(1, 6).map((cell) => fromHex(cell));
    return { index: cells[0], secretKey, publicKey, auxRand, message, signature, valid: cells[6] === 'true' };
  });
  const good = vectors.filter(({ valid }) => valid);

  test.each(vectors)('vector $index', (vector) => {
    const { secretKey, publicKey, auxRand, message, signature, valid } = vector;
    expect(schnorr.verify(signature, message, publicKey)).toBe(valid);
    expect(schnorr.verifyBatch([...good, vector])).toBe(valid);
    expect(schnorr.verifyBatch([vector, ...good, ...good, ...good, ...good])).toBe(valid);
    if (secretKey.length === 0) return;
    expect(schnorr.getPublicKey(secretKey)).toEqual(publicKey);
    expect(schnorr.sign(message, secretKey, auxRand)).toEqual(signature);
  });
});
