// What it costs to run Ed25519 on JSBI and js-sha512. The two instances share their code, and an engine compiles it
// less well for both than for one, so this is a suite of its own.

import { sha512 } from 'js-sha512';
// The package's "browser" file is an ES5 build, which is about ten times slower.
import JSBI from 'jsbi/dist/jsbi.mjs';
import { createEd25519 } from '../../src/create-ed25519.ts';
import * as native from '../../src/ed25519.ts';
import { ours, variant, type Case } from './case.ts';
import { signedMessages } from './ed25519.ts';

type Instance = Pick<typeof native, 'sign' | 'verify'>;
type Signed = ReturnType<typeof signedMessages>[number];

const onJsbi = (operation: string, run: (instance: Instance, signed: Signed) => unknown): Case => ({
  name: `Ed25519 ${operation} beside JSBI`,
  prepare() {
    const all = signedMessages(4);
    const library = createEd25519({ integers: JSBI, sha512: sha512.array });
    return {
      inputs: all.length,
      contenders: [ours((i) => run(native, all[i])), variant('on JSBI and js-sha512', (i) => run(library, all[i]))],
    };
  },
});

export const jsbiCases: Case[] = [
  onJsbi('sign', ({ sign }, { message, seed }) => sign(message, seed)),
  onJsbi('verify', ({ verify }, { signature, message, publicKey }) => verify(signature, message, publicKey)),
];
