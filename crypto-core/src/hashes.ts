export { blake2b256 } from './hashes/blake2b.ts';
export type { Hash } from './hashes/hash.ts';
export { createHmac, hmac } from './hashes/hmac.ts';
export { keccak256, sha3_256 } from './hashes/keccak.ts';
export { pbkdf2, type Pbkdf2Options } from './hashes/pbkdf2.ts';
export { ripemd160 } from './hashes/ripemd160.ts';
export { sha256 } from './hashes/sha256.ts';
export { sha512 } from './hashes/sha512.ts';
