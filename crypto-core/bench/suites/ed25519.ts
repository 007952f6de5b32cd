import { ed25519 as noble } from '@noble/curves/ed25519.js';
import * as smallNoble from '@noble/ed25519';
import { sha512 } from '@noble/hashes/sha2.js';
import elliptic from 'elliptic';
import * as ed25519 from '../../src/ed25519.ts';
import { toHex } from '../../src/encoding.ts';
import { INPUTS, openSsl, ours, rival, seededInputs, variant, type Case, type Contender } from './case.ts';

smallNoble.hashes.sha512 = sha512;
const nobles = Object.entries({ '@noble/curves': noble, '@noble/ed25519': smallNoble });

export function signedMessages(count: number): (ed25519.SignedMessage & { seed: Uint8Array })[] {
  const messages = seededInputs('message', 32, count);
  return seededInputs('seed', 32, count).map((seed, i) => ({
    seed,
    message: messages[i],
    signature: ed25519.sign(messages[i], seed),
    publicKey: ed25519.getPublicKey(seed),
  }));
}

function jwk(publicKey: Uint8Array, seed?: Uint8Array): { format: 'jwk'; key: Record<string, string> } {
  const text = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64url');
  return { format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x: text(publicKey), ...(seed && { d: text(seed) }) } };
}

const sign: Case = {
  name: 'Ed25519 sign',
  mark: 1.2,
  quick: true,
  prepare() {
    const all = signedMessages(INPUTS);
    const eddsa = new elliptic.eddsa('ed25519');
    return {
      contenders: [
        ours((i) => ed25519.sign(all[i].message, all[i].seed)),
        ...nobles.map(([name, library]) => rival(name, (i) => library.sign(all[i].message, all[i].seed))),
        rival('elliptic', (i) => Uint8Array.from(eddsa.sign(toHex(all[i].message), toHex(all[i].seed)).toBytes())),
        ...openSsl((crypto) => (i) => crypto.sign(null, all[i].message, jwk(all[i].publicKey, all[i].seed))),
      ],
    };
  },
};

const verify: Case = {
  name: 'Ed25519 verify',
  mark: 1.6,
  quick: true,
  prepare() {
    const all = signedMessages(INPUTS);
    const eddsa = new elliptic.eddsa('ed25519');
    const using =
      (check: typeof ed25519.verify | typeof noble.verify): Contender['run'] =>
      (i) =>
        check(all[i].signature, all[i].message, all[i].publicKey);
    return {
      contenders: [
        ours(using(ed25519.verify)),
        ...nobles.map(([name, library]) => rival(name, using(library.verify))),
        rival('elliptic', (i) => eddsa.verify(toHex(all[i].message), toHex(all[i].signature), toHex(all[i].publicKey))),
        ...openSsl((crypto) => (i) => crypto.verify(null, all[i].message, jwk(all[i].publicKey), all[i].signature)),
      ],
    };
  },
};

/** No rival verifies batches, so at the size that has a mark they check each signature in turn. */
const batch = (size: number, mark?: number): Case => ({
  name: `Ed25519 batch of ${size}`,
  mark,
  per: size,
  sweep: { name: 'Ed25519 batch verification, per signature', axis: 'signatures', x: size },
  prepare() {
    const all = signedMessages(size);
    const oneByOne = (library: Pick<typeof noble, 'verify'> | typeof ed25519) => () =>
      all.every(({ signature, message, publicKey }) => library.verify(signature, message, publicKey));
    return {
      inputs: 1,
      contenders: [
        ours(() => ed25519.verifyBatch(all)),
        variant('one by one', oneByOne(ed25519)),
        ...(mark ? nobles.map(([name, library]) => rival(name, oneByOne(library))) : []),
      ],
    };
  },
});

export const ed25519Cases: Case[] = [sign, verify, batch(2), batch(4), batch(8), batch(16), batch(64, 3)];
