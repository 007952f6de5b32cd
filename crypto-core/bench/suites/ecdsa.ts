// The ECDSA and ECDH cases that secp256k1 and P-256 share. Every contender takes bytes and gives bytes, with
// compressed public keys. Only OpenSSL differs: it gets key objects made beforehand, and hashes the message itself.

import type { ECDSA } from '@noble/curves/abstract/weierstrass.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { base64urlnopad } from '@scure/base';
import elliptic from 'elliptic';
import type { JsonWebKeyInput } from 'node:crypto';
import { randomBytes } from '../../src/bytes.ts';
import type * as secp256k1 from '../../src/secp256k1.ts';
import { openSsl, ours, rival, seededInputs, type Case, type Contender } from './case.ts';

type Operation = 'getPublicKey' | 'sign' | 'verify' | 'recover' | 'ECDH';

export interface EcdsaInput {
  readonly secretKey: Uint8Array;
  readonly publicKey: Uint8Array;
  readonly peer: Uint8Array;
  readonly message: Uint8Array;
  readonly digest: Uint8Array;
  readonly signature: Uint8Array;
  readonly recovery: number;
  /** recovery ‖ r ‖ s, as noble wants it. */
  readonly recoverable: Uint8Array;
}

export type Contenders = Record<Operation, Contender[]>;

export interface EcdsaSuite {
  readonly name: 'secp256k1' | 'P-256';
  readonly curve: Omit<typeof secp256k1, 'ORDER'>;
  readonly noble: ECDSA;
  readonly marks: Partial<Record<Operation, number>>;
  /** Libraries that have this curve alone. */
  others?(inputs: readonly EcdsaInput[]): Contenders;
}

export function ecdsaCases(suite: EcdsaSuite): Case[] {
  let inputs: EcdsaInput[] | undefined;
  return (['getPublicKey', 'sign', 'verify', 'recover', 'ECDH'] as const).map((operation) => ({
    name: `${suite.name} ${operation}`,
    mark: suite.marks[operation],
    quick: operation in suite.marks,
    prepare() {
      const all = (inputs ??= ecdsaInputs(suite.curve));
      const isSignature = (output: unknown, i: number): boolean =>
        suite.curve.verify(output as Uint8Array, all[i].digest, all[i].publicKey, { lowS: false });
      return {
        contenders: [
          ours(hedgerow(suite, all)[operation]),
          rival('@noble/curves', nobleCurves(suite, all)[operation]),
          rival('elliptic', ellipticRuns(suite, all)[operation]),
          ...(suite.others?.(all)[operation] ?? []),
          ...openSslRows(suite, all, operation),
        ],
        accepts: operation === 'sign' ? isSignature : undefined,
      };
    },
  }));
}

export function ecdsaInputs(curve: EcdsaSuite['curve']): EcdsaInput[] {
  const secretKeys = seededInputs('secret key', 32);
  const publicKeys = secretKeys.map((secretKey) => curve.getPublicKey(secretKey));
  return seededInputs('message', 32).map((message, i) => {
    const digest = sha256(message);
    const { signature, recovery } = curve.sign(digest, secretKeys[i], { extraEntropy: false });
    const keys = { secretKey: secretKeys[i], publicKey: publicKeys[i], peer: publicKeys[(i + 1) % publicKeys.length] };
    return { ...keys, message, digest, signature, recovery, recoverable: Uint8Array.of(recovery, ...signature) };
  });
}

type Runs = Record<Operation, Contender['run']>;

function hedgerow({ curve }: EcdsaSuite, all: readonly EcdsaInput[]): Runs {
  return {
    getPublicKey: (i) => curve.getPublicKey(all[i].secretKey),
    sign: (i) => curve.sign(all[i].digest, all[i].secretKey).signature,
    verify: (i) => curve.verify(all[i].signature, all[i].digest, all[i].publicKey),
    recover: (i) => curve.recoverPublicKey(all[i].signature, all[i].recovery, all[i].digest),
    ECDH: (i) => curve.getSharedSecret(all[i].secretKey, all[i].peer),
  };
}

function nobleCurves({ noble }: EcdsaSuite, all: readonly EcdsaInput[]): Runs {
  return {
    getPublicKey: (i) => noble.getPublicKey(all[i].secretKey),
    sign: (i) => noble.sign(all[i].digest, all[i].secretKey, { prehash: false, extraEntropy: true }),
    verify: (i) => noble.verify(all[i].signature, all[i].digest, all[i].publicKey, { prehash: false }),
    recover: (i) => noble.recoverPublicKey(all[i].recoverable, all[i].digest, { prehash: false }),
    ECDH: (i) => noble.getSharedSecret(all[i].secretKey, all[i].peer).subarray(1),
  };
}

const ellipticCurves: Record<string, elliptic.ec> = {};

function ellipticRuns({ name }: EcdsaSuite, all: readonly EcdsaInput[]): Runs {
  const ec = (ellipticCurves[name] ??= new elliptic.ec(name === 'P-256' ? 'p256' : name));
  const halves = (i: number): elliptic.SignatureInput => ({
    r: all[i].signature.subarray(0, 32),
    s: all[i].signature.subarray(32),
  });
  return {
    getPublicKey: (i) => Uint8Array.from(ec.keyFromPrivate(all[i].secretKey).getPublic(true, 'array')),
    sign(i) {
      const options = { canonical: true, pers: Array.from(randomBytes(32)) };
      const { r, s } = ec.sign(all[i].digest, ec.keyFromPrivate(all[i].secretKey), options);
      return Uint8Array.from([...r.toArray('be', 32), ...s.toArray('be', 32)]);
    },
    verify: (i) => ec.verify(all[i].digest, halves(i), ec.keyFromPublic(all[i].publicKey)),
    recover: (i) => Uint8Array.from(ec.recoverPubKey(all[i].digest, halves(i), all[i].recovery).encode('array', true)),
    ECDH(i) {
      const peer = ec.keyFromPublic(all[i].peer).getPublic();
      return Uint8Array.from(ec.keyFromPrivate(all[i].secretKey).derive(peer).toArray('be', 32));
    },
  };
}

function openSslRows({ name, curve }: EcdsaSuite, all: readonly EcdsaInput[], operation: Operation): Contender[] {
  if (operation === 'recover') return [];
  return openSsl((crypto) => {
    const jwk = ({ secretKey }: EcdsaInput): JsonWebKeyInput => {
      const point = curve.getPublicKey(secretKey, { compressed: false });
      const [d, x, y] = [secretKey, point.subarray(1, 33), point.subarray(33)].map(base64urlnopad.encode);
      return { format: 'jwk', key: { kty: 'EC', crv: name, d, x, y } };
    };
    const keys = all.map((input) => ({ key: crypto.createPrivateKey(jwk(input)), dsaEncoding: 'ieee-p1363' as const }));
    const ecdh = crypto.createECDH(name === 'P-256' ? 'prime256v1' : name);
    const runs: Omit<Runs, 'recover'> = {
      getPublicKey(i) {
        ecdh.setPrivateKey(all[i].secretKey);
        return ecdh.getPublicKey(null, 'compressed');
      },
      sign: (i) => crypto.sign('sha256', all[i].message, keys[i]),
      verify: (i) => crypto.verify('sha256', all[i].message, keys[i], all[i].signature),
      ECDH: (i) => crypto.diffieHellman({ privateKey: keys[i].key, publicKey: keys[(i + 1) % keys.length].key }),
    };
    return runs[operation];
  });
}
