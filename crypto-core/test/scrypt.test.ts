import { scryptSync } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toHex } from '../src/encoding.ts';
import { scrypt } from '../src/keys.ts';
import { fuzzSettings } from './fuzz.ts';

const empty = new Uint8Array();
const small = { N: 16, r: 1, p: 1, length: 16 };

test('gives the first answer of RFC 7914', () => {
  expect(toHex(scrypt(empty, empty, small))).toBe('77d6576238657b203b19ca42c18a0497');
});

test('agrees with OpenSSL, at the vault’s cost too', () => {
  const upTo = (max) => fc.integer({ min: 1, max });
  const costs = fc.record({ N: upTo(8).map((bits) => 2 ** bits), r: upTo(9), p: upTo(3), length: upTo(100) });
  const property = fc.property(fc.uint8Array(), fc.uint8Array(), costs, (password, salt, options) => {
    const expected = scryptSync(password, salt, options.length, { ...options, maxmem: 2 ** 28 });
    expect(toHex(scrypt(password, salt, options))).toBe(toHex(expected));
  });
  fc.assert(property, { ...fuzzSettings(40), examples: [[empty, empty, { N: 2 ** 17, r: 8, p: 1, length: 32 }]] });
});

test('reports rising progress that ends at 1', () => {
  const seen = [];
  scrypt(empty, empty, { ...small, N: 1024, p: 3, onProgress: (fraction) => seen.push(fraction) });
  expect(seen.length).toBeGreaterThan(90);
  expect(seen.length).toBeLessThan(102);
  expect(seen.every((fraction, i) => fraction > (seen[i - 1] ?? 0))).toBe(true);
  expect(seen.at(-1)).toBe(1);
});

test.each([
  [{ N: 2 ** 21, r: 8 }, '1 GiB'],
  [{ N: 2 ** 40 }, '1 GiB'],
  [{ N: 1000 }, 'power of two'],
  [{ N: 1 }, 'power of two'],
  [{ N: '16' }, 'power of two'],
  [{ r: 0 }, /^r must/],
  [{ r: 8, p: 2 ** 14 }, /^p must/],
  [{ length: 0 }, /^length must/],
])('refuses %o', (options, message) => {
  expect(() => scrypt(empty, empty, { ...small, ...options })).toThrow(message);
});
