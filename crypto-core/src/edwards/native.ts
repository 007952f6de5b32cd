// The curve on the engine's own BigInt.

import { bigIntToBytes, bytesToBigInt } from '../bytes.ts';
import { foldingField, hasFastRemainder } from '../math/field.ts';
import { invertVartime } from '../math/invert.ts';
import { sha512 } from '../hashes/sha512.ts';
import type { Integers, Products } from './arithmetic.ts';
import { createCurve, type Curve } from './curve.ts';

const integers: Integers<bigint> = {
  BigInt: (value) => BigInt(value),
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  remainder: (a, b) => a % b,
  unaryMinus: (a) => -a,
  equal: (a, b) => a === b,
  lessThan: (a, b) => a < b,
};

/** Folding modulo 2p = 2^256 - 38 keeps the remainder modulo p, and cuts numbers at a word boundary. */
function foldingProducts(): Products<bigint> {
  const { reduce, shrink } = foldingField(2n ** 256n - 38n);
  return { mul: (a, b) => reduce(a * b), mulLoose: (a, b) => shrink(a * b) };
}

/** The two reductions give the same results. Which is faster depends on the engine. */
export function createNativeCurve(reduction: 'remainder' | 'folding'): Curve<bigint> {
  return createCurve(
    {
      integers,
      isInteger: (value) => typeof value === 'bigint',
      fromBytes: bytesToBigInt,
      toBytes: bigIntToBytes,
      invertVartime,
      coordinateProducts: reduction === 'folding' ? foldingProducts() : undefined,
    },
    sha512,
  );
}

export const edwards25519 = /* @__PURE__ */ createNativeCurve(
  /* @__PURE__ */ hasFastRemainder() ? 'remainder' : 'folding',
);
