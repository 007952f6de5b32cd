import { HDKey } from '@scure/bip32';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromHex, toHex } from '../src/encoding.ts';
import { deriveExtendedKey, deriveKey, parseExtendedKey, phraseToSeed, toXprv, toXpub } from '../src/keys.ts';
import { describeVectors } from './vectors.ts';
import { fuzzSettings } from './fuzz.ts';

const seed = fromHex('000102030405060708090a0b0c0d0e0f');

describeVectors('bip32.json', ({ valid, invalid }) => {
  test('derives, writes and reads each node', () => {
    for (const { seed, chains } of valid) {
      for (const { path, xprv, xpub } of chains) {
        const key = deriveExtendedKey(fromHex(seed), path);
        expect([toXprv(key), toXpub(key)]).toEqual([xprv, xpub]);
        expect(parseExtendedKey(xprv)).toEqual(key);
        expect(parseExtendedKey(xpub)).toEqual({ ...key, secretKey: undefined });
      }
    }
  });

  test.each(invalid)('refuses: $reason', ({ key }) => {
    expect(() => parseExtendedKey(key)).toThrow(/^extended key/);
  });
});

describeVectors('slip10.json', (sets) => {
  test.each(sets)('$curve, $name', ({ curve, seed, chains }) => {
    for (const { path, privateKey, chainCode } of chains) {
      const key = deriveKey(curve === 'nist256p1' ? 'p256' : curve, fromHex(seed), path);
      expect([toHex(key.secretKey), toHex(key.chainCode)]).toEqual([privateKey, chainCode]);
    }
  });
});

describeVectors('bip39.json', ({ english }) => {
  test('master keys', () => {
    for (const [, , seed, xprv] of english) expect(toXprv(deriveExtendedKey(fromHex(seed), 'm'))).toBe(xprv);
  });
});

describeVectors('eth-mnemonics.json', (vectors) => {
  test('from an English phrase to each key', () => {
    const text = (hex) => Buffer.from(hex.slice(2), 'hex').toString();
    const english = vectors.filter(({ locale }) => locale === 'en');
    expect(english).toHaveLength(27);
    for (const { phrase, password, nodes } of english) {
      const seed = phraseToSeed(text(phrase), text(password));
      for (const { path, privateKey } of nodes) {
        expect(`0x${toHex(deriveKey('secp256k1', seed, path).secretKey)}`).toBe(privateKey);
      }
    }
  });
});

test('agrees with @scure/bip32', () => {
  const steps = fc.array(fc.tuple(fc.nat(2 ** 31 - 1), fc.constantFrom('', "'")), { maxLength: 5 });
  const property = fc.property(fc.uint8Array({ minLength: 16, maxLength: 64 }), steps, (seed, steps) => {
    const path = ['m', ...steps.map((step) => step.join(''))].join('/');
    expect(toXprv(deriveExtendedKey(seed, path))).toBe(HDKey.fromMasterSeed(seed).derive(path).privateExtendedKey);
  });
  fc.assert(property, fuzzSettings(25));
});

test('h marks a hardened step too', () => {
  expect(deriveKey('ed25519', seed, 'm/44h/501H')).toEqual(deriveKey('ed25519', seed, "m/44'/501'"));
});

test.each(['', '44/0', 'm/', 'm//1', 'm/-1', 'm/1.5', 'm/0x1', "m/1''", 'm/2147483648', `m${'/0'.repeat(256)}`, 7])(
  'refuses bad path %#',
  (path) => expect(() => deriveKey('secp256k1', seed, path)).toThrow(/^path/),
);

test('names any other bad argument', () => {
  expect(() => deriveKey('ed25519', seed, "m/44'/0")).toThrow('only hardened');
  expect(() => deriveKey('ed448', seed, 'm')).toThrow(/^curve/);
  expect(() => deriveKey('secp256k1', seed.slice(1), 'm')).toThrow(/^seed/);
  expect(() => toXprv(parseExtendedKey(toXpub(deriveExtendedKey(seed, 'm'))))).toThrow(/^key.secretKey/);
});
