import { PASSWORD, PHRASE, restored } from '../test/harness.ts';
import { base58 } from '@scure/base';
import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { decodeSuiPrivateKey } from '@mysten/sui/cryptography';
import { Keypair, SystemProgram, TransactionMessage, VersionedTransaction } from '@solana/web3.js';
import fc from 'fast-check';
import { createHmac } from 'node:crypto';
import { mnemonicToSeedSync } from '@scure/bip39';
import { bytesToHex, concat, stringToHex } from 'viem';
import { expect, test } from 'vitest';
import { fuzzSettings } from '../../crypto-core/test/fuzz.ts';
import { solana } from './solana.ts';

const keypair = Keypair.fromSeed(new Uint8Array(32).fill(3));

/** SLIP-0010 on OpenSSL, as Solana's SDKs leave derivation to others. */
function derive(...indexes) {
  let node = createHmac('sha512', 'ed25519 seed').update(mnemonicToSeedSync(PHRASE)).digest();
  for (const index of indexes) {
    const data = Buffer.concat([Buffer.of(0), node.subarray(0, 32), Buffer.of(0x80, 0, index >> 8, index & 255)]);
    node = createHmac('sha512', node.subarray(32)).update(data).digest();
  }
  return node.subarray(0, 32);
}

test('derives on both paths', async () => {
  expect([...derive(44, 784, 0, 0, 0)]).toEqual([
    ...decodeSuiPrivateKey(Ed25519Keypair.deriveKeypair(PHRASE).getSecretKey()).secretKey,
  ]);
  const { wallet, accounts } = await restored();
  expect(accounts[1].address).toBe(Keypair.fromSeed(derive(44, 501, 0, 0)).publicKey.toBase58());
  const older = await wallet.addAccount({ phraseId: '1', family: 'solana', pathId: 'older' }, 2);
  expect(older.accounts.at(-1).address).toBe(Keypair.fromSeed(derive(44, 501, 2)).publicKey.toBase58());
});

test.each([base58.encode(keypair.secretKey), `${JSON.stringify([...keypair.secretKey], null, 1)}\r\n`])(
  'imports and exports a key (%#)',
  async (text) => {
    const { wallet } = await restored();
    const { id, address } = (await wallet.importKey('solana', text)).accounts.at(-1);
    expect(address).toBe(keypair.publicKey.toBase58());
    expect(await wallet.exportKey(id, PASSWORD)).toBe(base58.encode(keypair.secretKey));
  },
);

test('refuses a keypair with a foreign public half, and an address', async () => {
  const { wallet } = await restored();
  await expect(wallet.importKey('solana', JSON.stringify([...keypair.secretKey.with(40, 0)]))).rejects.toThrow(
    'public half',
  );
  await expect(wallet.importKey('solana', keypair.publicKey.toBase58())).rejects.toThrow('looks like an address');
});

test('signs a transaction as web3.js does, and never as a message', async () => {
  const { wallet } = await restored();
  const { id, publicKey } = (await wallet.importKey('solana', base58.encode(keypair.secretKey))).accounts.at(-1);
  const instructions = [
    SystemProgram.transfer({ fromPubkey: keypair.publicKey, toPubkey: SystemProgram.programId, lamports: 1 }),
  ];
  const message = new TransactionMessage({
    payerKey: keypair.publicKey,
    recentBlockhash: '1'.repeat(32),
    instructions,
  }).compileToV0Message();
  const transaction = new VersionedTransaction(message);
  transaction.sign([keypair]);
  const sign = (kind, bytes) => wallet.sign('solana', id, { kind, bytes }, true);
  expect((await sign('transaction', bytesToHex(message.serialize()))).signature).toBe(
    bytesToHex(transaction.signatures[0]),
  );
  await expect(sign('message', bytesToHex(message.serialize()))).rejects.toThrow('in disguise');
  await expect(sign('message', concat(['0x82', publicKey]))).rejects.toThrow('in disguise');
  expect((await sign('message', concat(['0xff', stringToHex('solana offchain'), publicKey]))).signature).toHaveLength(
    130,
  );
});

test('reads any 64 bytes in either form', () => {
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 64, maxLength: 64 }), (bytes) => {
      const expected = { curve: 'ed25519', secretKey: bytes.slice(0, 32), publicKey: bytes.slice(32) };
      expect([solana.parseKey(base58.encode(bytes)), solana.parseKey(`[${bytes.join(', ')}]`)]).toEqual([
        expected,
        expected,
      ]);
    }),
    fuzzSettings(50),
  );
});
