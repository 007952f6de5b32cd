// Base58 with Bitcoin's alphabet. Its time is quadratic in the length, hence the limit.
import { requireBytes } from '../bytes.ts';
import { readDigits, writeDigits } from './bits.ts';

const ALPHABET = '123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz';
const MAX_BYTES = 4096;
const MAX_CHARACTERS = 5594;

export function toBase58(bytes: Uint8Array): string {
  requireBytes('bytes', bytes);
  if (bytes.length > MAX_BYTES) throw new RangeError(`bytes must be at most ${MAX_BYTES} long for base58`);
  return writeDigits(ALPHABET, changeBase(Array.from(bytes), 256, 58));
}

export function fromBase58(text: string): Uint8Array<ArrayBuffer> {
  if (typeof text !== 'string') throw new TypeError('base58 text must be a string');
  if (text.length > MAX_CHARACTERS) throw new RangeError(`base58 text must be at most ${MAX_CHARACTERS} characters`);
  return Uint8Array.from(changeBase(readDigits('base58', ALPHABET, text), 58, 256));
}

/** Rewrites a big-endian number in another base. Each leading zero stays one leading zero. */
function changeBase(digits: number[], from: number, to: number): number[] {
  const lowFirst: number[] = [];
  for (let carry of digits) {
    for (let i = 0; i < lowFirst.length || carry > 0; i++) {
      if (i < lowFirst.length) carry += lowFirst[i] * from;
      lowFirst[i] = carry % to;
      carry = (carry / to) | 0;
    }
  }
  for (let i = 0; digits[i] === 0; i++) lowFirst.push(0);
  return lowFirst.reverse();
}
