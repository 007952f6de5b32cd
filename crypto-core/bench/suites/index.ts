import type { Case } from './case.ts';
import { p256Cases } from './p256.ts';
import { schnorrCases } from './schnorr.ts';
import { secp256k1Cases } from './secp256k1.ts';

/** Every suite. Each runs in a fresh Worker. */
export const suites: Record<string, readonly Case[]> = {
  secp256k1: secp256k1Cases,
  schnorr: schnorrCases,
  p256: p256Cases,
};
