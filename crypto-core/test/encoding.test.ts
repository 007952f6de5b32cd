import { base58, base64, bech32, hex } from '@scure/base';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromBase58, fromBase64, fromBech32, fromHex, toBase58, toBase64, toBech32, toHex } from '../src/encoding.ts';
import { fuzzSettings } from './fuzz.ts';

const withLeadingZeros = fc
  .tuple(fc.nat(3), fc.uint8Array({ maxLength: 42, size: 'max' }))
  .map(([zeros, rest]) => Uint8Array.of(...new Uint8Array(zeros), ...rest));

test.each([
  ['hex', toHex, fromHex, hex.encode],
  ['base58', toBase58, fromBase58, base58.encode],
  ['base64', toBase64, fromBase64, base64.encode],
  [
    'bech32',
    (bytes) => toBech32('a1b', bytes),
    (text) => fromBech32(text).bytes,
    (bytes) => bech32.encode('a1b', bech32.toWords(bytes)),
  ],
])('%s agrees with @scure/base, and refuses the wrong type', (_, encode, decode, oracle) => {
  const property = fc.property(withLeadingZeros, (bytes) => {
    expect(encode(bytes)).toBe(oracle(bytes));
    expect(decode(oracle(bytes))).toEqual(bytes);
  });
  fc.assert(property, { ...fuzzSettings(300), examples: [[new Uint8Array()], [new Uint8Array(2)]] });
  expect(() => encode('00')).toThrow('bytes must be a Uint8Array');
  expect(() => decode(12)).toThrow('must be a string');
});

test('hex takes either case and nothing else', () => {
  expect(fromHex('aBcD')).toEqual(Uint8Array.of(0xab, 0xcd));
  for (const text of ['0x00', 'abc', 'ab c', '0g', '-1', '１２', '@0', '`0'])
    expect(() => fromHex(text)).toThrow(/^hex/);
});

test('base64 has one spelling for each value', () => {
  const accepted = [];
  const spell = (text) => {
    try {
      accepted.push([text, toBase64(fromBase64(text))]);
    } catch (error) {
      expect(error.message).toMatch(/^base64 text/);
    }
    if (text.length < 5) for (const character of 'ABQ= -') spell(text + character);
  };
  spell('');
  // Nothing; four digits; three with A or Q last; two with A or Q last.
  expect(accepted).toHaveLength(1 + 81 + 18 + 6);
  for (const [text, again] of accepted) expect(again).toBe(text);
});

test('base58 refuses look-alike characters, and input past its limit', () => {
  for (const text of ['0', 'O', 'I', 'l', ' 2']) expect(() => fromBase58(text)).toThrow('position 1');
  const longest = new Uint8Array(4096).fill(0xff);
  expect(fromBase58(toBase58(longest))).toEqual(longest);
  expect(() => toBase58(new Uint8Array(4097))).toThrow('at most 4096');
  expect(() => fromBase58('2'.repeat(1e6))).toThrow('at most');
});

test('bech32 names what is wrong', () => {
  expect(fromBech32('a12uel5l')).toEqual({ prefix: 'a', bytes: new Uint8Array() });
  expect(() => fromBech32('A12UEL5L')).toThrow('lower case');
  expect(() => fromBech32('a12uel5m')).toThrow('checksum');
  expect(() => fromBech32('a12uel5')).toThrow('checksum');
  expect(() => fromBech32('a12uelbl')).toThrow('position 7');
  expect(() => fromBech32('12uel5l')).toThrow('prefix');
  expect(() => fromBech32('qqqqqqqq')).toThrow('no "1"');
  expect(() => fromBech32(bech32.encode('a', [0, 1]))).toThrow('stray bits');
  expect(() => fromBech32(bech32.encode('a', [0, 0, 0]))).toThrow('stray bits');
  expect(() => fromBech32(bech32.encode('a', Array(88).fill(0), false))).toThrow('at most 90');
  expect(() => toBech32('a', new Uint8Array(52))).toThrow('90 characters');
  expect(() => toBech32('Sui', new Uint8Array(1))).toThrow('prefix');
});
