// X25519, ristretto255 and the OPRF, beside @noble/curves.

import { ristretto255, ristretto255_hasher, ristretto255_oprf, x25519 as nobleX25519 } from '@noble/curves/ed25519.js';
import { bytesToBigInt } from '../../src/bytes.ts';
import { oprf } from '../../src/oprf.ts';
import { Point } from '../../src/ristretto255.ts';
import * as x25519 from '../../src/x25519.ts';
import { ours, rival, seededBytes, seededInputs, type Case, type Contender } from './case.ts';

function besideNoble(name: string, prepare: (inputs: Uint8Array[]) => [Contender['run'], Contender['run']]): Case {
  return {
    name,
    prepare() {
      const [runOurs, runNoble] = prepare(seededInputs(name, 32));
      return { contenders: [ours(runOurs), rival('@noble/curves', runNoble)] };
    },
  };
}

const domain = seededBytes('domain', 16);

export const x25519Cases: Case[] = [
  besideNoble('X25519 shared secret', (keys) => {
    const peers = keys.map((key) => x25519.getPublicKey(key)).reverse();
    return [(i) => x25519.getSharedSecret(keys[i], peers[i]), (i) => nobleX25519.getSharedSecret(keys[i], peers[i])];
  }),
];

export const ristretto255Cases: Case[] = [
  besideNoble('ristretto255 hash to group', (messages) => [
    (i) => Point.hashToGroup(messages[i], domain).toBytes(),
    (i) => ristretto255_hasher.hashToCurve(messages[i], { DST: domain }).toBytes(),
  ]),
  besideNoble('ristretto255 multiply', (inputs) => {
    const scalars = inputs.map((bytes) => bytesToBigInt(bytes) % Point.ORDER);
    const points = inputs.map((bytes) => Point.hashToGroup(bytes, domain).toBytes());
    return [
      (i) => Point.fromBytes(points[i]).multiply(scalars[i]).toBytes(),
      (i) => ristretto255.Point.fromBytes(points[i]).multiply(scalars[i]).toBytes(),
    ];
  }),
  besideNoble('OPRF blind, evaluate and finalize', (inputs) => {
    const { secretKey } = oprf.deriveKeyPair(inputs[0], domain);
    const noble = ristretto255_oprf.oprf;
    return [
      (i) => {
        const request = oprf.blind(inputs[i]);
        return oprf.finalize(request, oprf.blindEvaluate(secretKey, request.blinded));
      },
      (i) => {
        const { blind, blinded } = noble.blind(inputs[i]);
        return noble.finalize(inputs[i], blind, noble.blindEvaluate(secretKey, blinded));
      },
    ];
  }),
];
