import { secp256k1 as noble } from '@noble/curves/secp256k1.js';
import * as wasm from 'tiny-secp256k1';
import { randomBytes } from '../../src/bytes.ts';
import * as curve from '../../src/secp256k1.ts';
import { reference, rival, type Case, type Contender } from './case.ts';
import { ecdsaCases } from './ecdsa.ts';
import { smallNoble } from './small-noble.ts';

const pair = (smallRun: Contender['run'], wasmRun: Contender['run']): Contender[] => [
  rival('@noble/secp256k1', smallRun),
  reference('tiny-secp256k1 (WASM)', wasmRun),
];

export const secp256k1Cases: Case[] = ecdsaCases({
  name: 'secp256k1',
  curve,
  noble,
  marks: { getPublicKey: 1.4, sign: 1.5, verify: 2.5, recover: 2.5, ECDH: 1.6 },
  others: (all) => ({
    getPublicKey: pair(
      (i) => smallNoble.getPublicKey(all[i].secretKey),
      (i) => wasm.pointFromScalar(all[i].secretKey, true),
    ),
    sign: pair(
      (i) => smallNoble.sign(all[i].digest, all[i].secretKey, { prehash: false, extraEntropy: true }),
      (i) => wasm.sign(all[i].digest, all[i].secretKey, randomBytes(32)),
    ),
    verify: pair(
      (i) => smallNoble.verify(all[i].signature, all[i].digest, all[i].publicKey, { prehash: false }),
      (i) => wasm.verify(all[i].digest, all[i].publicKey, all[i].signature, true),
    ),
    recover: pair(
      (i) => smallNoble.recoverPublicKey(all[i].recoverable, all[i].digest, { prehash: false }),
      (i) => wasm.recover(all[i].digest, all[i].signature, all[i].recovery as wasm.RecoveryIdType, true),
    ),
    ECDH: pair(
      (i) => smallNoble.getSharedSecret(all[i].secretKey, all[i].peer).subarray(1),
      (i) => wasm.pointMultiply(all[i].peer, all[i].secretKey, true)?.subarray(1),
    ),
  }),
});
