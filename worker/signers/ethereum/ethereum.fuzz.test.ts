import 'fake-indexeddb/auto';
import { decryptKeystoreJsonSync, encryptKeystoreJsonSync, hashMessage, Wallet } from 'ethers';
import fc from 'fast-check';
import { bytesToHex } from 'viem';
import { privateKeyToAccount } from 'viem/accounts';
import { expect, test } from 'vitest';
import { fuzzSettings } from '../../../crypto-core/test/fuzz.ts';
import { signingKey } from '../../test/signing-key.ts';
import { ethereum } from './index.ts';
import { decryptKeystore, parseKeystore } from './keystore.ts';

const KEY = `0x${'5c'.repeat(32)}`;
const hex = (minLength, maxLength = minLength) =>
  fc.uint8Array({ minLength, maxLength, size: 'max' }).map((bytes) => bytesToHex(bytes));
const amount = fc.oneof(fc.bigInt(0n, 300n), fc.bigInt(0n, 2n ** 256n - 1n));
const accessList = fc.array(fc.record({ address: hex(20), storageKeys: fc.array(hex(32), { maxLength: 3 }) }), {
  maxLength: 3,
});
const pricing = fc.oneof(
  fc.record({ type: fc.constant('legacy'), gasPrice: amount }),
  fc.record({ type: fc.constant('eip2930'), gasPrice: amount, accessList }),
  fc.tuple(amount, amount, accessList).map(([a, b, accessList]) => ({
    type: 'eip1559',
    maxFeePerGas: a > b ? a : b,
    maxPriorityFeePerGas: a > b ? b : a,
    accessList,
  })),
);
const common = fc.record({
  chainId: fc.integer({ min: 1, max: 2 ** 50 }),
  nonce: fc.nat(),
  to: fc.option(hex(20)),
  value: amount,
  data: hex(0, 300),
  gas: amount,
});

test('transactions are signed to the bytes that viem gives', async () => {
  const key = await signingKey('secp256k1', KEY);
  await fc.assert(
    fc.asyncProperty(common, pricing, async (fields, price) => {
      const transaction = { ...fields, ...price };
      const expected = await privateKeyToAccount(KEY).signTransaction(transaction);
      expect(ethereum.sign({ kind: 'transaction', transaction }, key).serialized).toBe(expected);
    }),
    fuzzSettings(60),
  );
});

test('messages hash as in ethers', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 1200, size: 'max' }), (bytes) => {
      expect(bytesToHex(ethereum.digest({ kind: 'message', bytes: bytesToHex(bytes) }))).toBe(hashMessage(bytes));
    }),
    fuzzSettings(60),
  );
});

const keystore = encryptKeystoreJsonSync(new Wallet(KEY), 'pw', {
  scrypt: { N: 4 },
  salt: KEY,
  iv: KEY.slice(0, 34),
  uuid: KEY.slice(0, 34),
});
const open = async (text, password = 'pw') =>
  bytesToHex(await decryptKeystore(parseKeystore(text), password, () => undefined));

test('a keystore opens as tools and editors save it', async () => {
  const pretty = JSON.stringify(JSON.parse(keystore), null, 2);
  for (const text of [keystore.replace('Crypto', 'crypto'), `\ufeff${pretty.replaceAll('\n', '\r\n')}\r\n`])
    expect(await open(text)).toBe(KEY);
  await expect(open(keystore, 'other')).rejects.toThrow('Wrong password');
  expect(() => parseKeystore(keystore.replace('"n":4', `"n":${2 ** 24}`))).toThrow('past the limit');
});

test('an edited keystore gives a plain error, or the key that ethers reads from it', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.nat(keystore.length),
      fc.nat(3),
      fc.stringMatching(/^[0-9a-fx"{}:,.N-]{0,2}$/),
      async (at, cut, put) => {
        const text = keystore.slice(0, at) + put + keystore.slice(at + cut);
        const ours = await open(text).catch((error) => error);
        if (ours instanceof Error) return void expect(ours.message).toMatch(/keystore|scrypt/);
        const theirs = await Promise.resolve()
          .then(() => decryptKeystoreJsonSync(text, 'pw').privateKey)
          .catch(() => undefined);
        if (theirs) expect(ours).toBe(theirs);
      },
    ),
    fuzzSettings(300),
  );
});
