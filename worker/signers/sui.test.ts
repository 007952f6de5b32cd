import { PASSWORD, PHRASE, restored } from '../test/harness.ts';
import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { Secp256k1Keypair } from '@mysten/sui/keypairs/secp256k1';
import { Secp256r1Keypair } from '@mysten/sui/keypairs/secp256r1';
import { verifyPersonalMessageSignature, verifyTransactionSignature } from '@mysten/sui/verify';
import { base64 } from '@scure/base';
import { bytesToHex, hexToBytes, sha256, stringToBytes } from 'viem';
import { expect, test } from 'vitest';
import { deriveKey, phraseToSeed } from '../../crypto-core/src/keys.ts';
import { describeVectors } from '../../crypto-core/test/vectors.ts';
import { signingKey } from '../test/signing-key.ts';
import { sui } from './sui.ts';

const curveOf = (scheme) => (scheme === 'secp256r1' ? 'p256' : scheme);
const asBase64 = (hex) => base64.encode(hexToBytes(hex));
const fromBase64 = (text) => bytesToHex(base64.decode(text));

test.each([
  ['standard', Ed25519Keypair, "m/44'/784'/1'/0'/0'"],
  ['secp256k1', Secp256k1Keypair, "m/54'/784'/1'/0/0"],
  ['secp256r1', Secp256r1Keypair, "m/74'/784'/1'/0/0"],
])("%s accounts are the SDK's, and it verifies their signatures", async (pathId, Keypair, path) => {
  const { wallet } = await restored();
  const keypair = Keypair.deriveKeypair(PHRASE, path);
  const { id, address } = (await wallet.addAccount({ phraseId: '1', family: 'sui', pathId }, 1)).accounts.at(-1);
  expect(address).toBe(keypair.toSuiAddress());
  expect(await wallet.exportKey(id, PASSWORD)).toBe(keypair.getSecretKey());
  await expect(wallet.importKey('sui', ` ${keypair.getSecretKey().toUpperCase()}\n`)).rejects.toThrow(
    'already in the wallet',
  );
  await expect(wallet.importKey('sui', keypair.getSecretKey().slice(0, -1))).rejects.toThrow('checksum');

  for (const length of [1, 127, 128, 20_000]) {
    const bytes = new Uint8Array(length).fill(7);
    const sign = async (kind, hedged) =>
      asBase64((await wallet.sign('sui', id, { kind, bytes: bytesToHex(bytes) }, hedged)).signature);
    expect(await sign('message', false)).toBe((await keypair.signPersonalMessage(bytes)).signature);
    expect((await verifyPersonalMessageSignature(bytes, await sign('message', true))).toSuiAddress()).toBe(address);
    expect((await verifyTransactionSignature(bytes, await sign('transaction', true))).toSuiAddress()).toBe(address);
  }
});

describeVectors('sui.json', ({ derivation, publicKeys, rawSignatures, intentSignatures, transaction }) => {
  function secretOf({ scheme, mnemonic, path }) {
    const curve = curveOf(scheme);
    return deriveKey(sui.derivedOn[curve] ?? curve, phraseToSeed(mnemonic), path).secretKey;
  }

  test('derives keys and addresses', async () => {
    for (const vector of derivation) {
      const key = { curve: curveOf(vector.scheme), secretKey: secretOf(vector) };
      expect(sui.formatKey(key)).toBe(vector.privateKeyBech32);
      expect(sui.parseKey(vector.privateKeyBech32)).toEqual(key);
      expect(sui.address(await signingKey(key.curve, key.secretKey))).toBe(vector.address);
    }
    for (const { scheme, rawPublicKey, address } of publicKeys) {
      expect(sui.address({ curve: curveOf(scheme), publicKey: base64.decode(rawPublicKey) })).toBe(address);
    }
  });

  test('signs', async () => {
    for (const { scheme, secretKey, message, signature } of rawSignatures) {
      const key = await signingKey(curveOf(scheme), `0x${secretKey}`);
      expect(bytesToHex(key.sign(sha256(stringToBytes(message), 'bytes')).signature)).toBe(`0x${signature}`);
    }
    for (const { scheme, secretKey, intent, bytes, signature } of intentSignatures) {
      const payload = { kind: intent === 'TransactionData' ? 'transaction' : 'message', bytes: fromBase64(bytes) };
      expect(asBase64(sui.sign(payload, await signingKey(curveOf(scheme), `0x${secretKey}`)).signature)).toBe(
        signature,
      );
    }
    const payload = { kind: 'transaction', bytes: fromBase64(transaction.bytes) };
    expect(base64.encode(sui.digest(payload))).toBe(transaction.intentDigest);
    for (const signer of transaction.signers) {
      const { signature } = sui.sign(payload, await signingKey(curveOf(signer.scheme), secretOf(signer)));
      expect(base64.encode(hexToBytes(signature).subarray(1, 65))).toBe(signer.signature);
    }
  });
});
