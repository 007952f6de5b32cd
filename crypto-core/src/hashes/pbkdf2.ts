import { concatBytes, requireBytes, requireInteger } from '../bytes.ts';
import type { Hash } from './hash.ts';
import { createHmac } from './hmac.ts';

export interface Pbkdf2Options {
  iterations: number;
  /** The bytes to derive, at most 2^30. */
  length: number;
  /** Called now and then with the fraction done, and last with 1. */
  onProgress?: (fraction: number) => void;
}

const STEPS_PER_REPORT = 8192;

/**
 * PBKDF2 (RFC 8018, section 5.2) over HMAC.
 *
 *   block i = U1 ⊕ … ⊕ Uc        U1 = mac(salt ‖ i)        Uj = mac(Uj-1)
 */
export function pbkdf2(
  hash: Hash,
  password: Uint8Array,
  salt: Uint8Array,
  { iterations, length, onProgress }: Pbkdf2Options,
): Uint8Array<ArrayBuffer> {
  requireBytes('password', password);
  requireBytes('salt', salt);
  requireInteger('iterations', iterations, 1, 2 ** 32 - 1);
  requireInteger('length', length, 1, 2 ** 30);
  const mac = createHmac(hash, password);
  const derived = new Uint8Array(length);
  for (let index = 1, offset = 0; offset < length; index++) {
    let u = mac(concatBytes(salt, Uint8Array.of(index >>> 24, index >>> 16, index >>> 8, index)));
    const block = u.slice(0, length - offset);
    for (let step = 1; step < iterations; step++) {
      u = mac(u);
      for (let i = 0; i < block.length; i++) block[i] ^= u[i];
      if (step % STEPS_PER_REPORT === 0) onProgress?.((offset + (block.length * step) / iterations) / length);
    }
    derived.set(block, offset);
    offset += block.length;
  }
  onProgress?.(1);
  return derived;
}
