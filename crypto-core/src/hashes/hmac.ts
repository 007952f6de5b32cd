import { requireBytes } from '../bytes.ts';
import type { Digest, Hash } from './hash.ts';

/**
 * HMAC (RFC 2104) under one key. The two padded keys are absorbed here, once, which halves the cost of each short
 * message after the first.
 *
 *   mac = hash(key ⊕ 0x5c… ‖ hash(key ⊕ 0x36… ‖ message))
 */
export function createHmac(hash: Hash, key: Uint8Array): Digest {
  if (typeof hash?.afterBlock !== 'function') throw new TypeError('hash must be a function from hedgerow/hashes');
  requireBytes('key', key);
  const shortKey = key.length > hash.blockLength ? hash(key) : key;
  const inner = hash.afterBlock(padKey(shortKey, 0x36, hash.blockLength));
  const outer = hash.afterBlock(padKey(shortKey, 0x5c, hash.blockLength));
  return (message) => {
    requireBytes('message', message);
    return outer(inner(message));
  };
}

export function hmac(hash: Hash, key: Uint8Array, message: Uint8Array): Uint8Array<ArrayBuffer> {
  return createHmac(hash, key)(message);
}

function padKey(key: Uint8Array, pad: number, blockLength: number): Uint8Array {
  const block = new Uint8Array(blockLength).fill(pad);
  for (let i = 0; i < key.length; i++) block[i] ^= key[i];
  return block;
}
