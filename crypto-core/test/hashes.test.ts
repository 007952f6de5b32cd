import { createHash, createHmac as opensslHmac, pbkdf2Sync } from 'node:crypto';
import { blake2b } from '@noble/hashes/blake2.js';
import { keccak_256 } from '@noble/hashes/sha3.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fromHex, toHex } from '../src/encoding.ts';
import * as hashes from '../src/hashes.ts';
import { describeVectors } from './vectors.ts';
import { fuzzSettings } from './fuzz.ts';

const { createHmac, hmac, pbkdf2, sha256, sha512 } = hashes;
const seeded = fuzzSettings(50);
const bytes = (maxLength) => fc.uint8Array({ maxLength, size: 'max' });
const opensslNames = { sha256: 'sha256', sha512: 'sha512', ripemd160: 'ripemd160', sha3_256: 'sha3-256' };
const oracles = { keccak256: keccak_256, blake2b256: (message) => blake2b(message, { dkLen: 32 }) };
for (const [name, openssl] of Object.entries(opensslNames)) {
  oracles[name] = (message) => createHash(openssl).update(message).digest();
}

describeVectors('hashes.json', (vectors) => {
  test.each(['sha256', 'sha512', 'ripemd160', 'keccak256'])('%s', (name) => {
    for (const vector of vectors) expect(`0x${toHex(hashes[name](fromHex(vector.data.slice(2))))}`).toBe(vector[name]);
  });
});

describe.each(Object.entries(oracles))('%s', (name, oracle) => {
  const agrees = (message) => expect(toHex(hashes[name](message))).toBe(toHex(oracle(message)));

  test('agrees with its oracle at every length across three blocks, at an odd offset', () => {
    const source = Uint8Array.from({ length: 420 }, (_, i) => i * 151 + 7);
    for (let length = 0; length < 419; length++) agrees(source.subarray(1, 1 + length));
  });

  test('agrees on random and long messages', () => {
    fc.assert(
      fc.property(bytes(2000), (message) => void agrees(message)),
      seeded,
    );
    agrees(new Uint8Array(2_100_000).fill(0xff));
  });

  test('refuses text', () => {
    expect(() => hashes[name]('abc')).toThrow('message must be a Uint8Array');
  });
});

describe.each(Object.entries(opensslNames))('over %s', (name, openssl) => {
  test('HMAC agrees with OpenSSL, and a keyed function can be reused', () => {
    const property = fc.property(bytes(300), bytes(300), bytes(300), (key, first, second) => {
      const mac = createHmac(hashes[name], key);
      for (const message of [first, second]) {
        const expected = opensslHmac(openssl, key).update(message).digest('hex');
        expect(toHex(hmac(hashes[name], key, message))).toBe(expected);
        expect(toHex(mac(message))).toBe(expected);
      }
    });
    fc.assert(property, seeded);
  });

  test('PBKDF2 agrees with OpenSSL', () => {
    const count = (max) => fc.integer({ min: 1, max });
    const property = fc.property(
      bytes(200),
      bytes(200),
      count(20),
      count(150),
      (password, salt, iterations, length) => {
        const expected = pbkdf2Sync(password, salt, iterations, length, openssl);
        expect(toHex(pbkdf2(hashes[name], password, salt, { iterations, length }))).toBe(toHex(expected));
      },
    );
    fc.assert(property, seeded);
  });
});

test('PBKDF2 reports rising progress that ends at 1', () => {
  const seen = [];
  pbkdf2(sha256, Uint8Array.of(1), Uint8Array.of(2), {
    iterations: 20_000,
    length: 40,
    onProgress: (f) => seen.push(f),
  });
  expect(seen.length).toBeGreaterThan(3);
  expect(seen).toEqual(seen.toSorted((a, b) => a - b));
  expect(seen.at(-1)).toBe(1);
});

test('HMAC and PBKDF2 name a bad argument', () => {
  const empty = new Uint8Array();
  expect(() => hmac((message) => message, empty, empty)).toThrow(/^hash/);
  expect(() => hmac(sha512, 'key', empty)).toThrow(/^key/);
  expect(() => hmac(sha512, empty, [1])).toThrow(/^message/);
  expect(() => pbkdf2(sha256, 'password', empty, { iterations: 1, length: 1 })).toThrow(/^password/);
  expect(() => pbkdf2(sha256, empty, empty, { iterations: 0, length: 1 })).toThrow(/^iterations/);
  expect(() => pbkdf2(sha256, empty, empty, { iterations: 1, length: 1.5 })).toThrow(/^length/);
});
