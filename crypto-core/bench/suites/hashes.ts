import { blake2b } from '@noble/hashes/blake2.js';
import { ripemd160 } from '@noble/hashes/legacy.js';
import { pbkdf2 } from '@noble/hashes/pbkdf2.js';
import { scrypt as nobleScrypt } from '@noble/hashes/scrypt.js';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { keccak_256, sha3_256 } from '@noble/hashes/sha3.js';
import * as hashes from '../../src/hashes.ts';
import { scrypt } from '../../src/keys.ts';
import { openSsl, ours, rival, seededInputs, type Case } from './case.ts';

const MARK = 0.9;
const SIZES = [32, 1024, 16_384];

function bySize(
  name: string,
  hash: hashes.Hash,
  noble: (message: Uint8Array) => Uint8Array,
  openSslName?: string,
): Case[] {
  return SIZES.map((size) => ({
    name: `${name} of ${size} bytes`,
    mark: MARK,
    sweep: { name, axis: 'bytes', x: size },
    prepare() {
      const messages = seededInputs('message', size, 4);
      return {
        inputs: messages.length,
        contenders: [
          ours((i) => hash(messages[i])),
          rival('@noble/hashes', (i) => noble(messages[i])),
          ...(openSslName
            ? openSsl((crypto) => (i) => crypto.createHash(openSslName).update(messages[i]).digest())
            : []),
        ],
      };
    },
  }));
}

const phraseToSeed: Case = {
  name: 'PBKDF2-SHA-512, 2048 iterations',
  mark: MARK,
  prepare() {
    const [password, salt] = seededInputs('password', 32, 2);
    return {
      inputs: 1,
      contenders: [
        ours(() => hashes.pbkdf2(hashes.sha512, password, salt, { iterations: 2048, length: 64 })),
        rival('@noble/hashes', () => pbkdf2(sha512, password, salt, { c: 2048, dkLen: 64 })),
        ...openSsl((crypto) => () => crypto.pbkdf2Sync(password, salt, 2048, 64, 'sha512')),
      ],
    };
  },
};

/** An eighth of the vault's cost. */
const unlock: Case = {
  name: 'scrypt, N = 2^14, r = 8',
  mark: MARK,
  prepare() {
    const [password, salt] = seededInputs('password', 32, 2);
    const cost = { N: 2 ** 14, r: 8, p: 1 };
    return {
      inputs: 1,
      contenders: [
        ours(() => scrypt(password, salt, { ...cost, length: 32 })),
        rival('@noble/hashes', () => nobleScrypt(password, salt, { ...cost, dkLen: 32 })),
        ...openSsl((crypto) => () => crypto.scryptSync(password, salt, 32, cost)),
      ],
    };
  },
};

export const hashCases: Case[] = [
  ...bySize('SHA-256', hashes.sha256, sha256, 'sha256'),
  ...bySize('SHA-512', hashes.sha512, sha512, 'sha512'),
  ...bySize('Keccak-256', hashes.keccak256, keccak_256),
  // The same permutation as Keccak-256, so one size says enough.
  { ...bySize('SHA3-256', hashes.sha3_256, sha3_256, 'sha3-256')[1], sweep: undefined },
  ...bySize('BLAKE2b-256', hashes.blake2b256, (message) => blake2b(message, { dkLen: 32 })),
  ...bySize('RIPEMD-160', hashes.ripemd160, ripemd160, 'ripemd160'),
  phraseToSeed,
  unlock,
];
