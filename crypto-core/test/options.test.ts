import { describe, expect, test } from 'vitest';
import * as ed25519 from '../src/ed25519.ts';
import * as p256 from '../src/p256.ts';
import * as secp256k1 from '../src/secp256k1.ts';

const bytes = new Uint8Array(32).fill(1);

function ecdsaCalls(name, api) {
  const { signature, recovery } = api.sign(bytes, bytes);
  return [
    [`${name} getPublicKey`, 'compressed', (options) => api.getPublicKey(bytes, options)],
    [`${name} toBytes`, 'compressed', (options) => api.Point.BASE.toBytes(options)],
    [`${name} recoverPublicKey`, 'compressed', (options) => api.recoverPublicKey(signature, recovery, bytes, options)],
    [`${name} sign`, 'extraEntropy', (options) => api.sign(bytes, bytes, options)],
    [`${name} verify`, 'lowS', (options) => api.verify(signature, bytes, api.getPublicKey(bytes), options)],
  ];
}

const signed = { signature: ed25519.sign(bytes, bytes), message: bytes, publicKey: ed25519.getPublicKey(bytes) };

describe.each([
  ...ecdsaCalls('secp256k1', secp256k1),
  ...ecdsaCalls('p256', p256),
  ['ed25519 verify', 'strict', (options) => ed25519.verify(signed.signature, bytes, signed.publicKey, options)],
  ['ed25519 verifyBatch', 'strict', (options) => ed25519.verifyBatch([signed, signed], options)],
])('%s', (_, option, call) => {
  test('takes its own option, or none', () => {
    for (const options of [undefined, {}, { [option]: undefined }, { [option]: true }, { [option]: false }]) {
      expect(call(options)).toBeTruthy();
    }
  });

  test("refuses noble's options, which it would not obey", () => {
    for (const options of [
      false,
      true,
      null,
      bytes,
      { prehash: true },
      { zip215: false },
      { [option]: true, der: true },
    ]) {
      expect(() => call(options)).toThrow(`options must be an object with no key other than ${option}`);
    }
  });

  test('refuses text for a boolean', () => {
    expect(() => call({ [option]: 'false' })).toThrow(new RegExp(`^${option} must be true`));
  });
});
