import { borrowRandomBytes, joinBytes } from '../bytes.ts';
import { sha256 } from '../hashes/sha256.ts';

/** Gives 32 new unpredictable bytes on each call. */
export type Blinds = () => Uint8Array;

/**
 * The source of one operation's blinds or batch weights. The operation's inputs go into the seed, so that even with
 * a stuck random source nobody knows a blind without the secret, or a weight before fixing the whole batch.
 *
 *   seed = SHA-256(fresh randomness ‖ inputs)        output i = SHA-256(seed ‖ i)
 */
export function createBlinds(inputs: readonly Uint8Array[]): Blinds {
  const block = new Uint8Array(36);
  block.set(sha256(joinBytes([borrowRandomBytes(), ...inputs])));
  let counter = 0;
  return () => {
    for (let i = 0; i < 4; i++) block[32 + i] = counter >>> (8 * i);
    counter++;
    return sha256(block);
  };
}

/** A number of exactly 8 · length bits, as big-endian bytes. Its top bit is set, so it is never zero or short. */
export function drawBlind(blinds: Blinds, length: number): Uint8Array {
  const blind = blinds().slice(0, length);
  blind[0] |= 0x80;
  return blind;
}
