import { p256 as nobleP256 } from '@noble/curves/nist.js';
import { secp256k1 as nobleSecp256k1 } from '@noble/curves/secp256k1.js';
import fc from 'fast-check';
import { bigIntToBytes } from '../src/bytes.ts';
import { foldingField, narrowRemainderField, remainderField } from '../src/math/field.ts';
import * as p256 from '../src/p256.ts';
import * as secp256k1 from '../src/secp256k1.ts';
import { createP256 } from '../src/weierstrass/p256-curve.ts';
import { createSecp256k1 } from '../src/weierstrass/secp256k1-curve.ts';

const k1 = { name: 'secp256k1', api: secp256k1, noble: nobleSecp256k1, create: createSecp256k1 };
const r1 = { name: 'P-256', api: p256, noble: nobleP256, create: createP256 };

/** The public modules, on this engine's reducer. */
export const modules = [k1, r1];

/** Each curve on each reducer that some engine picks. */
export const builds = [
  [k1, foldingField],
  [k1, narrowRemainderField],
  [r1, remainderField],
  [r1, narrowRemainderField],
].map(([module, createField]) => ({
  ...module,
  createField,
  title: `${module.name} on ${createField.name}`,
  curve: module.create(createField),
}));

/** secp256k1's λ. Scalars near it split into the shortest halves. */
export const LAMBDA = 0x5363ad4cc05c30e0a5261c028812645a122e22ea20816678df02967c1b23bd72n;

export function edgeScalars(order) {
  const around = [1n, 2n ** 128n, LAMBDA, order - LAMBDA, order / 2n, order - 2n];
  return [...around.flatMap((middle) => [middle - 1n, middle, middle + 1n]), 2n ** 255n];
}

/** Uniform in [1, order): fast-check's own integers lean towards the ends, which `edgeScalars` covers. */
export const scalars = (order) => fc.noBias(fc.bigInt(1n, order - 1n));
export const secretKeys = (order) => scalars(order).map(bytes32);
export const digests = fc.uint8Array({ minLength: 32, maxLength: 32 });
export const bytes32 = (value) => bigIntToBytes(value, 32);

export function forAll(numRuns, arbitraries, check) {
  fc.assert(
    fc.property(...arbitraries, (...values) => void check(...values)),
    { seed: 1, numRuns },
  );
}
