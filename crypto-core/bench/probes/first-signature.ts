// The first signature of a fresh Worker, timed from when its code has loaded and the stored bytes are at hand.

import { secp256k1 as noble } from '@noble/curves/secp256k1.js';
import { getPublicKey, importTable, sign } from '../../src/secp256k1.ts';
import type { Samples } from '../harness/results.ts';
import { smallNoble } from '../suites/small-noble.ts';

const digest = new Uint8Array(32).fill(1);
const secretKey = new Uint8Array(32).fill(2);
const options = { prehash: false, extraEntropy: true };

async function fromStoredTable(table: Uint8Array): Promise<Uint8Array> {
  await importTable(table);
  return sign(digest, secretKey).signature;
}

export const starters: (Omit<Samples, 'micros'> & { run(table: Uint8Array): Uint8Array | Promise<Uint8Array> })[] = [
  { name: 'hedgerow', role: 'ours', run: fromStoredTable },
  { name: '@noble/curves', role: 'rival', run: () => noble.sign(digest, secretKey, options) },
  { name: '@noble/secp256k1', role: 'rival', run: () => smallNoble.sign(digest, secretKey, options) },
  { name: 'computing the table', role: 'variant', run: () => sign(digest, secretKey).signature },
  { name: 'identical code', role: 'control', run: fromStoredTable },
];

export async function timeFirstSignature(index: number, tableBase64: string): Promise<number> {
  const table = Uint8Array.from(atob(tableBase64), (character) => character.charCodeAt(0));
  const start = performance.now();
  const signature = await starters[index].run(table);
  const micros = 1000 * (performance.now() - start);
  if (!noble.verify(signature, digest, getPublicKey(secretKey), { prehash: false })) {
    throw new Error(`${starters[index].name} gives a wrong signature`);
  }
  return micros;
}
