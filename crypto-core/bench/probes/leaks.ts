// Looks for a difference in time between one fixed secret and random ones, in the manner of dudect (Reparaz, Balasch
// and Verbauwhede). Finding none bounds a leak's size; it does not prove constant time.

import { bigIntToBytes, bytesToBigInt, randomBytes } from '../../src/bytes.ts';
import * as ed25519 from '../../src/ed25519.ts';
import * as p256 from '../../src/p256.ts';
import * as secp256k1 from '../../src/secp256k1.ts';
import * as x25519 from '../../src/x25519.ts';
import type { Leak } from '../harness/results.ts';
import { LEAK_THRESHOLD, round, welch } from '../harness/statistics.ts';

const digest = new Uint8Array(32).fill(7);
const peer = secp256k1.Point.BASE.multiplyVartime(7n).toBytes({ compressed: false });
const plain = { extraEntropy: false };

export const leakTargets: Record<string, (secret: Uint8Array) => unknown> = {
  'secp256k1 getPublicKey': (secret) => secp256k1.getPublicKey(secret),
  // Without hedging, a fixed key fixes the nonce too.
  'secp256k1 sign': (secret) => secp256k1.sign(digest, secret, plain),
  'secp256k1 ECDH': (secret) => secp256k1.getSharedSecret(secret, peer),
  'P-256 sign': (secret) => p256.sign(digest, secret, plain),
  'Ed25519 sign': (secret) => ed25519.sign(digest, secret),
  'X25519 shared secret': (secret) => x25519.getSharedSecret(secret, digest),
  'secp256k1 multiplyVartime': (secret) => secp256k1.Point.BASE.multiplyVartime(bytesToBigInt(secret)),
};

/** The fixed secret is 1, as unlike a random one as can be. Both kinds are made by the same steps. */
function drawSecret(isRandom: number): Uint8Array {
  const one = bigIntToBytes(1n, 32);
  // A clear top bit keeps the secret below either curve's order.
  return randomBytes(32).map((byte, i) => (byte & -isRandom & (i === 0 ? 0x7f : 0xff)) | one[i]);
}

function sample(run: (secret: Uint8Array) => unknown, milliseconds: number): [number[], number[]] {
  const times: [number[], number[]] = [[], []];
  for (const end = performance.now() + milliseconds; performance.now() < end;) {
    const draws = Array.from(randomBytes(64), (byte) => ({ kind: byte & 1, secret: drawSecret(byte & 1) }));
    for (const { kind, secret } of draws) {
      const start = performance.now();
      run(secret);
      times[kind].push(1000 * (performance.now() - start));
    }
  }
  return times;
}

export function findLeak(target: string, milliseconds: number): Leak {
  const run = leakTargets[target];
  sample(run, milliseconds / 5);
  const times = sample(run, milliseconds);
  // The slowest tenth is mostly garbage collection and other processes, and would drown a small difference.
  const all = times.flat().sort((a, b) => a - b);
  const limit = all[Math.floor(0.9 * all.length)];
  const [fixed, random] = times.map((kind) => kind.filter((time) => time <= limit));
  const { t, standardError } = welch(fixed, random);
  return {
    kind: 'leak',
    name: `Leak: ${target}`,
    variableTime: target.endsWith('Vartime'),
    samples: fixed.length + random.length,
    t,
    resolutionMicros: round(LEAK_THRESHOLD * standardError),
  };
}
