import { schnorr as noble } from '@noble/curves/secp256k1.js';
import * as wasm from 'tiny-secp256k1';
import * as schnorr from '../../src/schnorr.ts';
import { INPUTS, ours, reference, rival, seededInputs, variant, type Case } from './case.ts';
import { smallNoble } from './small-noble.ts';

function signedMessages(count: number): schnorr.SignedMessage[] {
  const secretKeys = seededInputs('secret key', 32, count);
  return seededInputs('message', 32, count).map((message, i) => ({
    message,
    signature: schnorr.sign(message, secretKeys[i], message),
    publicKey: schnorr.getPublicKey(secretKeys[i]),
  }));
}

const sign: Case = {
  name: 'Schnorr sign',
  mark: 2.4,
  quick: true,
  prepare() {
    const [messages, keys, aux] = ['message', 'secret key', 'aux'].map((label) => seededInputs(label, 32));
    return {
      contenders: [
        ours((i) => schnorr.sign(messages[i], keys[i], aux[i])),
        rival('@noble/curves', (i) => noble.sign(messages[i], keys[i], aux[i])),
        rival('@noble/secp256k1', (i) => smallNoble.schnorr.sign(messages[i], keys[i], aux[i])),
        reference('tiny-secp256k1 (WASM)', (i) => wasm.signSchnorr(messages[i], keys[i], aux[i])),
      ],
    };
  },
};

const verify: Case = {
  name: 'Schnorr verify',
  mark: 2.4,
  quick: true,
  prepare() {
    const all = signedMessages(INPUTS);
    return {
      contenders: [
        ours((i) => schnorr.verify(all[i].signature, all[i].message, all[i].publicKey)),
        rival('@noble/curves', (i) => noble.verify(all[i].signature, all[i].message, all[i].publicKey)),
        rival('@noble/secp256k1', (i) => smallNoble.schnorr.verify(all[i].signature, all[i].message, all[i].publicKey)),
        reference('tiny-secp256k1 (WASM)', (i) =>
          wasm.verifySchnorr(all[i].message, all[i].publicKey, all[i].signature),
        ),
      ],
    };
  },
};

const batch = (size: number): Case => ({
  name: `Schnorr batch of ${size}`,
  per: size,
  sweep: { name: 'Schnorr batch verification, per signature', axis: 'signatures', x: size },
  prepare() {
    const inputs = Math.ceil(INPUTS / size);
    const all = signedMessages(inputs * size);
    const batches = Array.from({ length: inputs }, (_, i) => all.slice(i * size, (i + 1) * size));
    return {
      inputs,
      contenders: [
        ours((i) => schnorr.verifyBatch(batches[i])),
        variant('one by one', (i) =>
          batches[i].every(({ signature, message, publicKey }) => schnorr.verify(signature, message, publicKey)),
        ),
      ],
    };
  },
});

export const schnorrCases: Case[] = [sign, verify, ...[2, 4, 8, 16, 64].map(batch)];
