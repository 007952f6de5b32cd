import * as openSsl from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bytesToBigInt, concatBytes } from '../src/bytes.ts';
import { sha256 } from '../src/hashes.ts';
import { getSharedSecret } from '../src/weierstrass/ecdh.ts';
import { recoverPublicKey, sign, verify } from '../src/weierstrass/ecdsa.ts';
import { getPublicKey } from '../src/weierstrass/key-pair.ts';
import { builds, bytes32, digests, forAll, modules, secretKeys } from './weierstrass-cases.ts';

const pack = (r, s) => concatBytes(bytes32(r), bytes32(s));
const unpack = (signature) => [signature.subarray(0, 32), signature.subarray(32)].map(bytesToBigInt);

describe.each(builds)('$title', ({ curve, noble }) => {
  const { order } = curve;

  test('keys, signatures, recovery and ECDH equal noble', () => {
    const check = (secretKey, digest, extraEntropy, peerKey) => {
      const publicKey = getPublicKey(curve, secretKey);
      expect(publicKey).toEqual(noble.getPublicKey(secretKey));
      const { signature, recovery } = sign(curve, digest, secretKey, { extraEntropy });
      const expected = noble.sign(digest, secretKey, { prehash: false, format: 'recovered', extraEntropy });
      expect(Uint8Array.of(recovery, ...signature)).toEqual(expected);
      expect(verify(curve, signature, digest, publicKey)).toBe(true);
      expect(verify(curve, signature, digest.with(31, digest[31] ^ 1), publicKey)).toBe(false);
      expect(recoverPublicKey(curve, signature, recovery, digest)).toEqual(publicKey);
      expect(getSharedSecret(curve, peerKey, publicKey)).toEqual(noble.getSharedSecret(peerKey, publicKey).slice(1));
    };
    for (const key of [1n, order - 1n].map(bytes32)) {
      for (const digest of [0n, order - 1n, order, 2n ** 256n - 1n]) check(key, bytes32(digest), false, key);
    }
    forAll(15, [secretKeys(order), digests, fc.oneof(fc.constant(false), digests), secretKeys(order)], check);
  });

  test('a signature whose R has x ≥ n verifies and recovers, but not with x in place of r', () => {
    let x = order + 1n;
    while (!noble.utils.isValidPublicKey(Uint8Array.of(2, ...bytes32(x)))) x++;
    const [signature, digest] = [pack(x - order, 5n), bytes32(9n)];
    for (const recovery of [2, 3]) {
      const publicKey = recoverPublicKey(curve, signature, recovery, digest);
      expect(publicKey).toEqual(
        noble.recoverPublicKey(Uint8Array.of(recovery, ...signature), digest, { prehash: false }),
      );
      expect(verify(curve, signature, digest, publicKey)).toBe(true);
      expect(verify(curve, pack(x, 5n), digest, publicKey)).toBe(false);
    }
  });

  test('r + n does not wrap round the field', () => {
    // R has a tiny x, and r + n ≡ x (mod p).
    let x = 1n;
    while (!noble.utils.isValidPublicKey(Uint8Array.of(2, ...bytes32(x)))) x++;
    const r = x + curve.field.modulus - order;
    const publicKey = Uint8Array.of(2, ...bytes32(x));
    // With z = 0 and s = r, verification computes R = Q.
    expect(verify(curve, pack(x, x), bytes32(0n), publicKey)).toBe(true);
    expect(verify(curve, pack(r, r), bytes32(0n), publicKey)).toBe(false);
    expect(() => recoverPublicKey(curve, pack(r, r), 2, bytes32(0n))).toThrow('no point');
  });

  test('infinity is neither a valid R nor a key', () => {
    const base = getPublicKey(curve, bytes32(1n));
    expect(verify(curve, pack(5n, 1n), bytes32(order - 5n), base)).toBe(false);
    const recovery = Number(curve.base.y & 1n);
    expect(() => recoverPublicKey(curve, pack(curve.base.x, 7n), recovery, bytes32(7n))).toThrow('no public key');
  });
});

describe.each(modules)('$name', ({ name, api, noble }) => {
  const { ORDER } = api;
  const [secretKey, digest] = [bytes32(77n), bytes32(99n)];
  const publicKey = api.getPublicKey(secretKey);
  const { signature } = api.sign(digest, secretKey, { extraEntropy: false });
  const [r, s] = unpack(signature);

  test('agrees with OpenSSL both ways, through DER', () => {
    forAll(15, [secretKeys(ORDER), secretKeys(ORDER), fc.uint8Array()], (secretKey, peerKey, message) => {
      const ecdh = openSsl.createECDH(name === 'P-256' ? 'prime256v1' : name);
      ecdh.setPrivateKey(secretKey);
      const point = api.getPublicKey(secretKey, { compressed: false });
      expect(point).toEqual(new Uint8Array(ecdh.getPublicKey()));
      expect(api.getSharedSecret(peerKey, point)).toEqual(
        new Uint8Array(ecdh.computeSecret(api.getPublicKey(peerKey))),
      );

      const [d, x, y] = [secretKey, point.slice(1, 33), point.slice(33)].map((part) =>
        Buffer.from(part).toString('base64url'),
      );
      const key = openSsl.createPrivateKey({ format: 'jwk', key: { kty: 'EC', crv: name, d, x, y } });
      const ours = api.signatureToDer(api.sign(sha256(message), secretKey).signature);
      expect(openSsl.verify('sha256', message, key, ours)).toBe(true);
      const theirs = api.signatureFromDer(openSsl.sign('sha256', message, key));
      expect(api.verify(theirs, sha256(message), point, { lowS: false })).toBe(true);
    });
  });

  test('hedged signatures differ, and each is valid with a low s', () => {
    const signatures = Array.from({ length: 10 }, () => api.sign(digest, secretKey).signature);
    expect(new Set(signatures.map((one) => unpack(one)[0])).size).toBe(10);
    for (const one of signatures)
      expect(noble.verify(one, digest, publicKey, { prehash: false, lowS: true })).toBe(true);
  });

  test('a high s passes only on request', () => {
    expect(api.verify(pack(r, ORDER - s), digest, publicKey)).toBe(false);
    expect(api.verify(pack(r, ORDER - s), digest, publicKey, { lowS: false })).toBe(true);
  });

  test('verify is false for any malformed signature or key', () => {
    const outOfRange = [pack(0n, s), pack(r, 0n), pack(0n, 0n), pack(ORDER, s), pack(r, ORDER)];
    for (const wrong of [...outOfRange, signature.slice(1), Uint8Array.of(...signature, 0), [...signature], null]) {
      expect(api.verify(wrong, digest, publicKey, { lowS: false })).toBe(false);
    }
    for (const wrong of [publicKey.slice(1), publicKey.with(0, 4), new Uint8Array(33), [...publicKey], undefined]) {
      expect(api.verify(signature, digest, wrong)).toBe(false);
    }
  });

  test('other functions name the wrong argument', () => {
    for (const wrong of [bytes32(0n), bytes32(ORDER), secretKey.slice(1), 77n, '4d']) {
      expect(api.isValidSecretKey(wrong)).toBe(false);
      expect(() => api.getPublicKey(wrong)).toThrow(/^secretKey/);
      expect(() => api.sign(digest, wrong)).toThrow(/^secretKey/);
      expect(() => api.getSharedSecret(wrong, publicKey)).toThrow(/^secretKey/);
    }
    const uncompressed = api.getPublicKey(secretKey, { compressed: false });
    expect(() => api.getSharedSecret(secretKey, uncompressed.with(64, uncompressed[64] ^ 1))).toThrow(/^publicKey/);
    expect(() => api.sign(digest.slice(1), secretKey)).toThrow(/^digest/);
    expect(() => api.sign(digest, secretKey, { extraEntropy: 'yes' })).toThrow(/^extraEntropy/);
    expect(() => api.verify(signature, digest.slice(1), publicKey)).toThrow(/^digest/);
    for (const wrong of [-1, 4, 27, 0.5])
      expect(() => api.recoverPublicKey(signature, wrong, digest)).toThrow(/^recovery/);
    expect(() => api.signatureToDer(pack(0n, s))).toThrow(/^signature/);
  });

  test('DER has one spelling', () => {
    const der = (...content) => Uint8Array.of(0x30, content.length, ...content);
    expect(api.signatureFromDer(der(2, 1, 0x7f, 2, 2, 0, 0x80))).toEqual(pack(0x7fn, 0x80n));
    const refused = [
      der(2, 2, 0, 0x7f, 2, 1, 1), // a needless zero
      der(2, 1, 0x80, 2, 1, 1), // negative
      der(2, 1, 0, 2, 1, 1), // zero
      der(2, 0, 2, 1, 1), // empty
      der(2, 0x81, 1, 1, 2, 1, 1), // a length in the long form
      der(2, 1, 1, 2, 1, 1, 0), // a byte after s
      der(2, 1, 1, 2, 33, 0, ...bytes32(ORDER)),
      Uint8Array.of(...der(2, 1, 1, 2, 1, 1), 0),
      Uint8Array.of(),
      new Uint8Array(100_000),
    ];
    for (const bytes of refused) expect(() => api.signatureFromDer(bytes)).toThrow(/^der must be/);
  });
});
