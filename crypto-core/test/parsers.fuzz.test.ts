// Each parser gets valid input with a few random edits, and must give what another library gives, or refuse as it does.

import { base58, base64, bech32, hex } from '@scure/base';
import { entropyToMnemonic, mnemonicToEntropy } from '@scure/bip39';
import { wordlist } from '@scure/bip39/wordlists/english.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { concatBytes } from '../src/bytes.ts';
import { fromBase58, fromBase64, fromBech32, fromHex } from '../src/encoding.ts';
import { checkPhrase, phraseToEntropy } from '../src/keys/phrase.ts';
import { fuzzSettings } from './fuzz.ts';
import { bytes32, modules, secretKeys } from './weierstrass-cases.ts';

/** A list from `valid` after up to three deletions, insertions or replacements. */
function edited(valid, element) {
  const position = fc.oneof(fc.nat(5), fc.noBias(fc.nat(1000)), fc.integer({ min: -3, max: -1 }));
  const edit = fc.tuple(position, fc.nat(1), fc.array(element, { maxLength: 1 }));
  return fc.tuple(valid, fc.array(edit, { maxLength: 3 })).map(([original, edits]) => {
    const list = [...original];
    for (const [at, removed, added] of edits) list.splice(at % (list.length + 1), removed, ...added);
    return list;
  });
}

const editedBytes = (valid) =>
  edited(valid, fc.oneof(fc.nat(255), fc.constantFrom(0, 2, 3, 4, 0x80, 0xff))).map((list) => Uint8Array.from(list));
const character = fc.oneof(
  fc.constantFrom(...'=01lIOAQqx \n-_+/'),
  fc.string({ minLength: 1, maxLength: 1 }),
  fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
);
const editedText = (valid) => edited(valid, character).map((list) => list.join(''));

function attempt(parse, input) {
  try {
    return { value: parse(input) };
  } catch (error) {
    return { error };
  }
}

/** `refusal` tells our own errors from a crash. */
function expectAgreement(numRuns, inputs, ours, theirs, refusal) {
  const accepted = new Set();
  const property = fc.property(inputs, (input) => {
    const { value, error } = attempt(ours, input);
    expect(value).toEqual(attempt(theirs, input).value);
    if (error) expect(error.message).toMatch(refusal);
    accepted.add(!error);
  });
  fc.assert(property, fuzzSettings(numRuns));
  expect(accepted).toEqual(new Set([true, false]));
}

describe.each(modules)('$name', ({ api, noble }) => {
  test('DER', () => {
    const half = fc
      .tuple(fc.bigInt(1n, api.ORDER - 1n), fc.nat(255))
      .map(([value, shift]) => value >> BigInt(shift % 2 ? 0 : shift) || 1n);
    const valid = fc.tuple(half, half).map(([r, s]) => {
      const der = new noble.Signature(r, s).toBytes('der');
      expect(api.signatureToDer(concatBytes(bytes32(r), bytes32(s)))).toEqual(der);
      return der;
    });
    const theirs = (der) => noble.Signature.fromBytes(der, 'der').toBytes('compact');
    expectAgreement(1000, editedBytes(valid), api.signatureFromDer, theirs, /^der must be/);
  });

  test('points', () => {
    const valid = fc
      .tuple(secretKeys(api.ORDER), fc.boolean())
      .map(([key, compressed]) => api.getPublicKey(key, { compressed }));
    const ours = (bytes) => api.Point.fromBytes(bytes).toBytes({ compressed: false });
    const theirs = (bytes) => noble.Point.fromBytes(bytes).toBytes(false);
    expectAgreement(300, editedBytes(valid), ours, theirs, /^bytes must be/);
  });
});

const payloads = fc
  .array(fc.oneof(fc.nat(255), fc.constant(0)), { maxLength: 40, size: 'max' })
  .map((list) => Uint8Array.from(list));

test.each([
  ['hex', fromHex, hex],
  ['base58', fromBase58, base58],
  ['base64', fromBase64, base64],
])('%s', (name, ours, theirs) => {
  expectAgreement(1000, editedText(payloads.map(theirs.encode)), ours, theirs.decode, new RegExp(`^${name} text`));
});

test('bech32', () => {
  // Any 5-bit words get a right checksum here, so that wrong padding is reached too.
  const words = fc.oneof(payloads.map(bech32.toWords), fc.array(fc.nat(31), { maxLength: 100, size: 'max' }));
  const valid = fc
    .tuple(fc.stringMatching(/^[!-@a-z]{1,10}$/), words)
    .map(([prefix, data]) => bech32.encode(prefix, data, false));
  const theirs = (text) => {
    // Ours takes lower case only.
    if (text !== text.toLowerCase()) return undefined;
    const { prefix, words } = bech32.decode(text, 90);
    return { prefix, bytes: bech32.fromWords(words) };
  };
  expectAgreement(1000, editedText(valid), fromBech32, theirs, /^bech32 /);
});

describe('phrases', () => {
  const valid = fc
    .constantFrom(16, 20, 24, 28, 32)
    .chain((length) => fc.uint8Array({ minLength: length, maxLength: length }))
    .map((entropy) => entropyToMnemonic(entropy, wordlist));
  const theirs = (phrase) => mnemonicToEntropy(phrase, wordlist);

  test('with wrong, missing and extra words', () => {
    const word = fc.oneof(fc.constantFrom(...wordlist), fc.stringMatching(/^[a-z]{1,9}$/));
    const lists = edited(
      valid.map((phrase) => phrase.split(' ')),
      word,
    );
    expectAgreement(
      300,
      lists.map((words) => words.join(' ')),
      phraseToEntropy,
      theirs,
      /^phrase is invalid/,
    );
  });

  test('with stray characters: no crash, and what passes is a valid phrase', () => {
    const property = fc.property(fc.oneof(editedText(valid), fc.string({ unit: 'binary' })), (text) => {
      const check = checkPhrase(text);
      if (check.ok) expect(phraseToEntropy(text)).toEqual(theirs(check.phrase));
      else expect(attempt(theirs, text).error).toBeDefined();
    });
    fc.assert(property, fuzzSettings(300));
  });
});
