import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bigIntToBytes, bytesToBigInt, concatBytes, equalBytes, requireBytes } from '../src/bytes.ts';
import { fuzzSettings } from './fuzz.ts';

test('integers convert to and from big-endian bytes of any length', () => {
  const property = fc.property(fc.uint8Array({ maxLength: 70, size: 'max' }), (bytes) => {
    const value = BigInt(`0x0${Buffer.from(bytes).toString('hex')}`);
    expect(bytesToBigInt(bytes)).toBe(value);
    expect(bigIntToBytes(value, bytes.length)).toEqual(bytes);
  });
  fc.assert(property, fuzzSettings(100));
});

test('an integer that does not fit is refused', () => {
  expect(() => bigIntToBytes(256n, 1)).toThrow('does not fit');
  expect(() => bigIntToBytes(-1n, 32)).toThrow('does not fit');
});

test('requireBytes takes a Uint8Array of any realm, and names what it refuses', () => {
  expect(() => requireBytes('key', runInNewContext('new Uint8Array(2)'), 2)).not.toThrow();
  expect(() => requireBytes('key', new Uint8Array(3), 2)).toThrow('key must be 2 bytes, not 3');
  for (const value of ['ab', [1, 2], new Uint16Array(2), null]) {
    expect(() => requireBytes('key', value)).toThrow('key must be a Uint8Array');
  }
});

test('bytes join and compare', () => {
  const joined = concatBytes(Uint8Array.of(1), new Uint8Array(), Uint8Array.of(2, 3));
  expect(equalBytes(joined, Uint8Array.of(1, 2, 3))).toBe(true);
  expect(equalBytes(joined, Uint8Array.of(0, 2, 3))).toBe(false);
  expect(equalBytes(joined, Uint8Array.of(1, 2, 3, 0))).toBe(false);
  expect(() => concatBytes(joined, 'text')).toThrow('must be a Uint8Array');
});
