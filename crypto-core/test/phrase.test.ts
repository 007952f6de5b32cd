import { createHash } from 'node:crypto';
import { entropyToMnemonic, mnemonicToSeedSync } from '@scure/bip39';
import { wordlist } from '@scure/bip39/wordlists/english.js';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { fromHex, toHex } from '../src/encoding.ts';
import { checkPhrase, entropyToPhrase, generatePhrase, phraseToEntropy, phraseToSeed } from '../src/keys.ts';
import { WORDS } from '../src/keys/english.ts';
import { describeVectors } from './vectors.ts';
import { fuzzSettings } from './fuzz.ts';

const phrase = 'legal winner thank year wave sausage worth useful legal winner thank yellow';
const words = phrase.split(' ');
const numbered = (format) => words.map((word, i) => format(i + 1, word));

afterEach(() => vi.restoreAllMocks());

test('the word list is that of BIP-39', () => {
  const digest = createHash('sha256')
    .update(`${WORDS.join('\n')}\n`)
    .digest('hex');
  expect(digest).toBe('2f5eed53a4727b4bf8880d8f3f199efc90e58503646d9ff8eff3a2ed3b24dbda');
});

describeVectors('bip39.json', ({ english }) => {
  test('entropy, phrase and seed', () => {
    for (const [entropy, mnemonic, seed] of english) {
      expect(entropyToPhrase(fromHex(entropy))).toBe(mnemonic);
      expect(toHex(phraseToEntropy(mnemonic))).toBe(entropy);
      expect(toHex(phraseToSeed(mnemonic, 'TREZOR'))).toBe(seed);
    }
  });
});

test('agrees with @scure/bip39 at each length, with any passphrase', () => {
  const entropies = fc.constantFrom(16, 20, 24, 28, 32).chain((n) => fc.uint8Array({ minLength: n, maxLength: n }));
  const property = fc.property(entropies, fc.string({ unit: 'grapheme' }), (entropy, passphrase) => {
    const expected = entropyToMnemonic(entropy, wordlist);
    expect(entropyToPhrase(entropy)).toBe(expected);
    expect(phraseToEntropy(expected)).toEqual(entropy);
    expect(phraseToSeed(expected, passphrase)).toEqual(mnemonicToSeedSync(expected, passphrase));
  });
  fc.assert(property, { ...fuzzSettings(15), examples: [[new Uint8Array(16), ' Café ']] });
});

test.each([
  ['capitals', phrase.toUpperCase()],
  ['line breaks and a BOM', `\ufeff${words.join('\r\n')}\r\n`],
  ['commas', words.join(',')],
  ['non-breaking spaces', words.join('\u00a0')],
  ['zero-width spaces between words', words.join('\u200b')],
  ['zero-width spaces beside spaces', words.join('\u200b \u200b')],
  ['invisible characters inside words', phrase.replace('sausage', 'sau\u00adsage').replace('useful', 'use\u200bful')],
  ['quotes', `“${phrase}”`],
  ['a JSON list', JSON.stringify(words)],
  ['full-width letters', phrase.replace('wave', 'ｗａｖｅ')],
  ['numbering', numbered((n, word) => `${n}. ${word}`).join(' ')],
  ['numbering without spaces', numbered((n, word) => `${n})${word}`).join('')],
  ['numbering without marks', numbered((n, word) => `${n}${word}`).join(' ')],
  ['numbers on their own lines', numbered((n, word) => `${n}\n${word}`).join('\n')],
  [
    'two numbered columns',
    [0, 1, 2, 3, 4, 5].map((i) => `${i + 1}. ${words[i]}\t${i + 7}. ${words[i + 6]}`).join('\n'),
  ],
  [
    'two numbered columns, selected from the first word on',
    [0, 1, 2, 3, 4, 5]
      .map((i) => `${i + 1}. ${words[i]}\t${i + 7}. ${words[i + 6]}`)
      .join('\n')
      .slice('1. '.length),
  ],
])('a phrase with %s is the same phrase', (_, text) => {
  expect(checkPhrase(text)).toEqual({ ok: true, phrase });
  expect(phraseToSeed(text)).toEqual(phraseToSeed(phrase));
});

test.each(['sausge', 'suasage', 'saus', 'sausages', '5ausage'])('the misspelling %s is placed and mended', (typed) => {
  const text = phrase.replace('sausage', typed);
  const check = checkPhrase(text);
  expect(check).toMatchObject({
    ok: false,
    position: 6,
    message: 'Word 6 is not in the English list of recovery words.',
  });
  expect(check.suggestions[0]).toBe('sausage');
  expect(() => phraseToSeed(text)).toThrow(`phrase is invalid: ${check.message}`);
});

test('says what else is wrong', () => {
  expect(checkPhrase(words.toReversed().join(' ')).message).toContain('wrong or out of order');
  expect(checkPhrase(words.slice(1).join(' ')).message).toContain('not 11');
  expect(checkPhrase(' \n').message).toContain('not 0');
  expect(checkPhrase('zoo '.repeat(1e6)).message).toContain('too long');
  expect(checkPhrase('qqqqqqqq').suggestions).toEqual([]);
  expect(() => checkPhrase(undefined)).toThrow('phrase must be a string');
  expect(() => entropyToPhrase(new Uint8Array(17))).toThrow(/^entropy/);
});

test('new phrases are valid and differ', () => {
  expect(generatePhrase()).not.toBe(generatePhrase());
  expect(phraseToEntropy(generatePhrase())).toHaveLength(16);
  expect(phraseToEntropy(generatePhrase(24))).toHaveLength(32);
  expect(() => generatePhrase(13)).toThrow(/^wordCount/);
});

test.each([
  ['zeros', (bytes) => bytes],
  ['one byte', (bytes) => bytes.fill(Math.random() * 256)],
  [
    'one pattern',
    (bytes) =>
      Object.assign(
        bytes,
        bytes.map((_, i) => i),
      ),
  ],
])('no phrase is made from a source stuck on %s', (_, source) => {
  vi.spyOn(crypto, 'getRandomValues').mockImplementation(source);
  expect(() => generatePhrase()).toThrow('constant bytes');
});
