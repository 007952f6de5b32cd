// An engine compiles a function for the values that it has seen, so code that curves share can slow down once a second
// curve has passed through it. These are secp256k1's cases again, in a Worker that has used the other curves.

import * as ed25519 from '../../src/ed25519.ts';
import * as p256 from '../../src/p256.ts';
import { seededInputs, type Case } from './case.ts';
import { secp256k1Cases } from './secp256k1.ts';

function useOtherCurves(): void {
  for (const key of seededInputs('secret key', 32)) {
    p256.verify(p256.sign(key, key).signature, key, p256.getPublicKey(key));
    ed25519.verify(ed25519.sign(key, key), key, ed25519.getPublicKey(key));
  }
}

export const mixedCases: Case[] = secp256k1Cases
  .filter(({ name }) => /sign|verify/.test(name))
  .map(({ name, mark, prepare }) => ({
    name: `${name}, after other curves`,
    mark,
    prepare() {
      useOtherCurves();
      return prepare();
    },
  }));
