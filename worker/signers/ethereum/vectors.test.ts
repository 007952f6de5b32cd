import 'fake-indexeddb/auto';
import { TypedDataEncoder } from 'ethers';
import { bytesToHex, hexToBytes, hexToString, keccak256, stringToHex } from 'viem';
import { expect, test } from 'vitest';
import { describeVectors } from '../../../crypto-core/test/vectors.ts';
import { signingKey } from '../../test/signing-key.ts';
import { ethereum } from './index.ts';
import { decryptKeystore, parseKeystore } from './keystore.ts';
import { encodeRlp } from './rlp.ts';
import { encodeTransaction } from './transaction.ts';

const open = (json, password) => decryptKeystore(parseKeystore(json), password, () => undefined);
const addressOf = async (key) => ethereum.address(await signingKey('secp256k1', key));

/** The vectors' JSON, with integers as the bigints that the Worker takes. */
function typedPayload({ domain, types, primaryType, message }) {
  const { EIP712Domain, ...structs } = types;
  const all = TypedDataEncoder.getPayload(domain, structs, message).types;
  const toBigInts = (type, value) => (/^u?int/.test(type) ? BigInt(value) : value);
  const typedData = {
    types: all,
    primaryType,
    domain: TypedDataEncoder.from({ EIP712Domain: all.EIP712Domain }).visit(domain, toBigInts),
    message: TypedDataEncoder.from(structs).visit(message, toBigInts),
  };
  return { kind: 'typed-data', typedData };
}

test('signs the example of EIP-155', async () => {
  const transaction = {
    type: 'legacy',
    chainId: 1,
    nonce: 9,
    gasPrice: 20n * 10n ** 9n,
    gas: 21000n,
    to: `0x${'35'.repeat(20)}`,
    value: 10n ** 18n,
    data: '0x',
  };
  const { serialized } = ethereum.sign(
    { kind: 'transaction', transaction },
    await signingKey('secp256k1', `0x${'46'.repeat(32)}`),
  );
  expect(serialized.slice(-134)).toBe(
    '25a028ef61340bd939bc2195fe537567866003e1a15d3c71ff63e1590620aa636276a067cbe9d8997f761aecb703304b3800ccf555c9f3dc64214b297fb1966a3b6d83',
  );
});

describeVectors('eth-rlp.json', (cases) => {
  const toItem = (value) => (Array.isArray(value) ? value.map(toItem) : hexToBytes(value));
  test('encodes', () => {
    for (const { decoded, encoded } of cases) expect(bytesToHex(encodeRlp(toItem(decoded)))).toBe(encoded);
  });
});

describeVectors('eth-accounts.json', (cases) => {
  test('gives the checksummed address', async () => {
    for (const { privateKey, address } of cases) expect(await addressOf(privateKey)).toBe(address);
  });
});

describeVectors('eth-transactions.json', (cases) => {
  test.each([
    ['legacy', 'Eip155'],
    ['eip2930', 'Berlin'],
    ['eip1559', 'London'],
  ])('encodes and signs %s', async (type, fork) => {
    // A transaction with no chain id could be replayed on any chain, and is never signed.
    const usable = cases.filter((vector) => Number(vector.transaction.chainId ?? 0) > 0);
    expect(usable).toHaveLength(261);
    for (const { transaction: given, privateKey, ...expected } of usable) {
      const amount = (name) => BigInt(given[name] ?? 0);
      const transaction = {
        type,
        chainId: Number(given.chainId),
        nonce: given.nonce ?? 0,
        to: given.to ?? null,
        data: given.data ?? '0x',
        accessList: given.accessList ?? [],
        gas: amount('gasLimit'),
        ...Object.fromEntries(
          ['value', 'gasPrice', 'maxFeePerGas', 'maxPriorityFeePerGas'].map((name) => [name, amount(name)]),
        ),
      };
      expect(bytesToHex(encodeTransaction(transaction))).toBe(expected[`unsigned${fork}`]);
      const { serialized } = ethereum.sign(
        { kind: 'transaction', transaction },
        await signingKey('secp256k1', privateKey),
      );
      expect(serialized).toBe(expected[`signed${fork}`]);
    }
  });
});

describeVectors('eth-typed-data.json', (cases) => {
  test('hashes', () => {
    for (const vector of cases)
      expect(bytesToHex(ethereum.digest(typedPayload({ ...vector, message: vector.data })))).toBe(vector.digest);
  });
});

describeVectors('eip712-mail.json', ({ typedData, privateKeyPreimage, signature }) => {
  test('signs', async () => {
    const key = await signingKey('secp256k1', keccak256(stringToHex(privateKeyPreimage)));
    expect(ethereum.sign(typedPayload(typedData), key).signature).toBe(signature);
  });
});

describeVectors('eth-keystore-v3.json', (cases) => {
  test.each(Object.keys(cases))('opens %s', async (name) => {
    const { json, password, priv } = cases[name];
    expect(bytesToHex(await open(JSON.stringify(json), password))).toBe(`0x${priv}`);
  });
});

describeVectors('eth-wallets.json', (cases) => {
  test.each(cases.filter(({ type }) => type === 'keystore'))('opens $name', async ({ content, password, address }) => {
    expect(await addressOf(await open(content, hexToString(password)))).toBe(address);
  });
  test.each(cases.filter(({ type }) => type === 'crowdsale'))('names $name as a presale wallet', ({ content }) => {
    expect(() => parseKeystore(content)).toThrow('presale');
  });
});
